"""A deal's number, dialled digit by digit or typed."""

from bitmaptools import fill_region

from engine import const
from engine.deals import LAST_DEAL
from firmware import events
from firmware.draw.tones import GOLD, PALE, TITLE
from firmware.play.book import fewest_cells, grade
from firmware.play.words import GRADES, counted
from firmware.saves import state as saved
from firmware.screen import FOR_DEALING
from firmware.screens.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screens import Stage

_DIGITS = const(10)


class Dial(Page):
    needs = FOR_DEALING
    takes_digits = True
    click = events.UP
    items = range(_DIGITS)
    focus = _DIGITS - 1

    def __init__(self, stage: "Stage") -> None:
        super().__init__(stage, "deal_number")
        row = self.layout.row
        self.begin("Deal by number", "[A]: deal")
        self._number = self.play.state.game.deal or 1
        self._typed = False
        self._top = self.y = 5 * row // 2
        self._digits = self.row("", TITLE, 2)
        self.y += row // 2
        self._note = self.row("", GOLD)
        self.y += row
        self.row("\tLeft and Right choose a digit.\t", PALE)
        self.row("\tUp and Down change it.\t", PALE)

    def place(self, index: int) -> tuple[int, int, int, int]:
        pitch = self.layout.width // 22 * 2
        left = (self.layout.width - _DIGITS * pitch) // 2
        return left + index * pitch, self._top, pitch, 2 * self.layout.row

    def select(self, index: int) -> None:
        self.focus = index % _DIGITS
        bitmap, number, font = self._digits, self._number, self.painter.font
        bitmap.fill(0)
        for place, digit in enumerate(("0" * _DIGITS + str(number))[-_DIGITS:].encode()):
            left, _, width, _ = self.place(place)
            # Leading zeros are dots, so that the number stands out.
            code = digit if place >= min(self.focus, _DIGITS - len(str(number))) else 96
            font.draw(bitmap, bytes((code,)), (left + width // 2 - font.widths[code]) // 2 + 1, 1)
            if place == self.focus:
                floor = bitmap.height - self.layout.scale
                fill_region(bitmap, left // 2, floor, (left + width) // 2, bitmap.height, 1)
        needed, cells = fewest_cells(number), self.play.settings[saved.CELLS]
        note = GRADES[grade(number)] if needed >= 0 else "No grade"
        if not 1 <= number <= LAST_DEAL:
            note = "Deals run from 1 to %d." % LAST_DEAL
        elif cells < needed < 5:
            note += ". No known win with " + counted(cells, "cell")
        elif cells < 4:
            note += " ` " + counted(cells, "cell")
        self.words[1:] = [str(number), note]
        self.painter.rewrite(self._note, "\t%s\t" % note)

    def handle(self, intent: int) -> None:
        focus, number = self.focus, self._number
        if intent <= events.DOWN:
            unit = 10 ** (_DIGITS - 1 - focus)
            digit = number // unit % 10
            number += ((digit + (1 if intent == events.UP else -1)) % 10 - digit) * unit
        elif intent <= events.RIGHT:
            focus += 1 if intent == events.RIGHT else -1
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
            self.stage.open("begin", number, self.play.settings[saved.CELLS])
            return
        self._number = number
        self.select(focus)


def create(stage: "Stage") -> Page:
    return Dial(stage)
