"""A victory: the cards cascade across the table, and then a panel says what it was worth."""

from array import array

from engine import const
from engine.cards import rank
from engine.position import CARDS, FLOOR, HOME, top
from firmware import events, sound
from firmware.draw.large import LargeLabel
from firmware.draw.tones import TITLE
from firmware.saves import state as saved
from firmware.screens.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from firmware.draw.canvas import Canvas
    from firmware.stage import Stage

_CARD_MS = const(60)
_DEAF_MS = const(500)  # to one A too many from the winning move
# A cascade that is cut short shows one card of each rank: the pack is slow to draw at once.
_ONE_A_RANK = const(4)


class Victory(Panel):
    title_rows = 2

    def __init__(
        self,
        stage: "Stage",
        name: str,
        title: str,
        lines: "Sequence[str]",
        items: "Sequence[object]",
    ) -> None:
        super().__init__(stage, name, title, lines, items)
        table = self.table = stage.table
        self._panel_top = self.top
        self._thrown = array("H")  # for each card: itself, its left and its top
        self.next = CARDS - 1
        self._ms = _DEAF_MS if table.has_celebrated else 0
        table.marks.clear()
        table.picture.above = self
        if not table.has_celebrated:
            stage.sound.play(sound.WON)
        if table.has_celebrated or not self.play.settings[saved.SPEED]:
            self.throw(0, _ONE_A_RANK)
        else:
            self.busy, self.top = True, self.layout.height
        table.has_celebrated = True

    def add_title(self, title: str) -> None:
        self.add(LargeLabel(self.painter, TITLE, self.y, 2), title)

    @property
    def tools(self) -> int:
        return self.table.tools & ~(1 << events.HINT)

    def handle(self, intent: int) -> None:
        if self.busy:
            self.throw(0, _ONE_A_RANK)
        elif intent == events.MENU:
            self.stage.open("start_menu")
        elif intent == events.B:
            super().handle(events.UNDO)
        elif intent != events.CANCEL and (intent != events.A or self._ms >= _DEAF_MS):
            super().handle(intent)

    def update(self, elapsed: int) -> None:
        self._ms = min(self._ms + elapsed, CARDS * _CARD_MS)
        if self.busy:
            self.throw(max(0, CARDS - 1 - self._ms // _CARD_MS), 1)

    def draw(self, whole: bool) -> None:
        if not self.busy:
            super().draw(whole)

    def close(self) -> None:
        picture = self.table.picture
        picture.above, picture.damage.drawn_until = None, 0
        picture.view.shown[:] = self.play.game.position  # Only the foundations differ.
        for pile in range(HOME, HOME + 4):
            picture.view.lay(pile)

    def paint(self, canvas: "Canvas") -> None:
        art, layout, thrown = self.painter.art, self.layout, self._thrown
        for at in range(0, len(thrown), 3):
            card, x, y = thrown[at], thrown[at + 1], thrown[at + 2]
            if canvas.left < x + layout.card_width and x < canvas.right:
                if canvas.top < y + layout.card_height and y < canvas.bottom:
                    art.card(canvas, card, x, y, 0, 0, layout.card_height)

    def throw(self, last: int, stride: int) -> None:
        """Take the cards down to `last` off the foundations, and lay every so many on the way."""
        layout, picture, view = self.layout, self.table.picture, self.table.view
        for card in range(self.next, last - 1, -1):
            pile = HOME + (card & 3)
            if top(view.shown, pile) == card:
                view.shown[FLOOR + pile] = view.shown[card]
            if card % stride == rank(card) % stride:
                x, y = self._way(CARDS - card)
                self._thrown.extend(array("H", (card, x, y)))
                picture.damage.add(x, y, x + layout.card_width, y + layout.card_height)
        for pile in range(HOME, HOME + 4):
            view.lay(pile)
        self.next = min(self.next, last - 1)
        if not last:
            self.busy, self.top = False, self._panel_top

    def _way(self, step: int) -> tuple[int, int]:
        """The cards fall from the foundations, and bounce away to the left."""
        layout = self.layout
        # In hundredths of a fall: it lands at 100 and 290, and rises a little less each time.
        time = step * 380 // CARDS
        peak, rise = (0, 100) if time < 100 else (195, 95) if time < 290 else (380, 90)
        floor = layout.height - layout.card_height
        x = layout.left(HOME + 3) * (CARDS - step) // CARDS
        return x, floor - floor * (rise * rise - (time - peak) ** 2) // 10_000


def create(stage: "Stage", *args: "Any") -> Panel:
    return Victory(stage, *args)
