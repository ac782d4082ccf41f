"""A deal's number, dialled digit by digit or typed."""

from engine import const
from engine.deals import LAST_DEAL
from firmware import events
from firmware.draw.large import LargeLabel
from firmware.draw.tones import GOLD, PALE, TITLE
from firmware.paging import DEALING
from firmware.play.book import fewest_cells, grade_of
from firmware.play.words import GRADES, counted
from firmware.saves import state as saved
from firmware.screens.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.stage import Stage

_DIGITS = const(10)


class Dial(Page):
    needs = (DEALING,)
    takes_digits = True
    click = events.UP
    items = range(_DIGITS)  # type: ignore[assignment]
    focus = _DIGITS - 1

    def __init__(self, stage: "Stage") -> None:
        super().__init__(stage, "deal_number", "Deal by number", "[A]: deal\t[B]: back")
        row = self.layout.row
        state = self.play.state
        self.number = 1 if saved.is_secret(state) else state.game.deal or 1
        self._typed = False
        self.gap(PALE, 5 * row // 2 - self.y)
        self._digits = self.add(LargeLabel(self.painter, TITLE, self.y, 2))
        self.gap(PALE, row // 2)
        self.note = self.row("", GOLD)
        self.gap(PALE, row)
        self.row("\tLeft and Right choose a digit.\t", PALE)
        self.row("\tUp and Down change it.\t", PALE)

    def place(self, index: int) -> tuple[int, int, int, int]:
        pitch = self.layout.width // 22 * 2
        left = (self.layout.width - _DIGITS * pitch) // 2
        return left + index * pitch, self._digits.top, pitch, 2 * self.layout.row

    def select(self, index: int) -> None:
        self.focus = index % _DIGITS
        number = self.number
        self._show_digits()
        needed, cells = fewest_cells(number), self.play.settings[saved.CELLS]
        note = GRADES[grade_of(needed)] if needed >= 0 else "No grade"
        if not 1 <= number <= LAST_DEAL:
            note = "Deals run from 1 to %d." % LAST_DEAL
        elif cells < needed < 5:
            note += ". No known win with " + counted(cells, "cell")
        elif cells < 4:
            note += " ` " + counted(cells, "cell")
        self.words[1:] = [str(number), note]
        self.note.show("\t%s\t" % note)

    def _show_digits(self) -> None:
        label, digits, widths = self._digits, str(self.number), self.painter.font.widths
        # Leading zeros are dots, so that the number stands out.
        dots = min(self.focus, _DIGITS - len(digits))
        text = "`" * dots + ("0" * _DIGITS + digits)[dots - _DIGITS :]
        label.parts, label.stale = (), True
        for index, code in enumerate(text.encode()):
            left, _, width, _ = self.place(index)
            label.parts += (((left + width // 2 - widths[code]) // 2 + 1, bytes((code,))),)
        left, _, width, _ = self.place(self.focus)
        line = label.bottom - 2 * self.layout.scale
        label.boxes = ((1, left, line, left + width, label.bottom),)

    def handle(self, intent: int) -> None:
        focus, number = self.focus, self.number
        if intent == events.UP or intent == events.DOWN:
            unit = 10 ** (_DIGITS - 1 - focus)
            digit = number // unit % 10
            number += ((digit - events.step(intent)) % 10 - digit) * unit
        elif events.is_sideways(intent):
            focus += events.step(intent)
        elif events.ERASE <= intent < events.DIGIT + 10:
            if intent == events.ERASE:
                number //= 10
            elif number < 10 ** (_DIGITS - 1) or not self._typed:
                # The first digit typed replaces the number that was offered.
                number = number * 10 * self._typed + intent - events.DIGIT
            self._typed, focus = True, -1
        elif intent != events.A:
            super().handle(intent)
            return
        elif 1 <= number <= LAST_DEAL:
            self.stage.start("saved_game", number, self.play.settings[saved.CELLS])
            return
        self.number = number
        self.select(focus)


def create(stage: "Stage") -> Page:
    return Dial(stage)
