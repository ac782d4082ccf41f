"""The journey's map: a chapter at a time, with a card for each of its ten deals."""

from engine import const
from engine.position import CLOSED
from firmware import events, sound
from firmware.draw.art import GOLDEN
from firmware.draw.cards import Cards
from firmware.draw.tones import GOLD, WHITE
from firmware.paging import FOR_DEALING, FOR_PAGES
from firmware.play import book, dealing, tally
from firmware.play.words import GRADES, counted
from firmware.saves import state as saved
from firmware.screens.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.stage import Stage

_AHEAD = const(4)  # deals that are open and not yet won


class Journey(Page):
    needs = FOR_PAGES + FOR_DEALING
    items = range(tally.STAGES)  # type: ignore[assignment]

    def __init__(self, stage: "Stage") -> None:
        state = stage.play.state
        self._counts = counts = bytes(tally.star_count(state, index + 1) for index in range(100))
        title = "The journey\t* %d of %d" % (sum(counts), 3 * tally.STAGES)
        super().__init__(stage, "journey", title, "[A]: play\t[B]: back")
        self._open = min(tally.STAGES - counts.count(b"\0") + _AHEAD, tally.STAGES)
        self.focus = max(0, counts.find(b"\0"))
        if state.stage and dealing.under_way(self.play.state):
            self.focus = state.stage - 1
        self.cards = Cards(self.painter, WHITE, self.y, 2 * self.layout.card_height + 12)
        self.add(self.cards)
        self.lines = self.row("", GOLD), self.row("", WHITE)

    def place(self, index: int) -> tuple[int, int, int, int]:
        width, height = self.layout.width // 5, self.layout.card_height + 6
        if index // 10 != self.focus // 10:
            return 0, 0, 0, 0
        return index % 5 * width, self.cards.top + index % 10 // 5 * height, width, height

    def select(self, index: int) -> None:
        self.focus = index
        cards = []
        for step in range(index // 10 * 10, index // 10 * 10 + 10):
            x, y, _, _ = self.place(step)
            card = step % 10 * 4 if step < self._open else CLOSED
            cards.append((card, x + 6, y + 2, GOLDEN if self._counts[step] else 0))
        self.cards.cards, self.cards.framed, self.cards.stale = cards, index % 10, True
        entry = book.journey(index + 1)
        stars = tally.stars(self.play.state, index + 1)
        first = "%d. Deal %d\t%s" % (index + 1, entry[0], GRADES[book.grade(entry[0])])
        if entry[1] < 4:
            first += ", " + counted(entry[1], "cell")
        second = "Win %s to open it." % counted(index + 1 - self._open, "more deal")
        if index < self._open:
            marks = tuple("_*"[stars >> bit & 1] for bit in range(3))
            second = "%s Win\t%s No help\t%s Par " % marks
            second += str(entry[3 - self.play.settings[saved.AUTOPLAY]])
        self.words[1:] = [first, second]
        for label, text in zip(self.lines, (first, second)):
            label.show(text)

    def handle(self, intent: int) -> None:
        focus = self.focus
        if events.is_arrow(intent):
            self.select((focus + (-5, 5, -1, 1)[intent]) % tally.STAGES)
        elif intent != events.A:
            super().handle(intent)
        elif focus >= self._open:
            self.stage.sound.play(sound.REFUSED)
        elif focus + 1 == self.play.state.stage and dealing.under_way(self.play.state):
            self.stage.start("saved_game")
        else:
            deal, cells = book.journey(focus + 1)[:2]
            self.stage.start("saved_game", deal, cells, focus + 1)


def create(stage: "Stage") -> Page:
    return Journey(stage)
