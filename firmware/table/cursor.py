"""The cursor, and the cards that it holds. It never changes the position."""

from engine.position import FIRST_CELL, cell_count, top
from engine.rules import check, destinations, run_length
from firmware import events

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class Cursor:
    """Frames the last `count` cards of `pile`. While it holds them, `targets` is not empty."""

    def __init__(self, position: bytearray) -> None:
        self.position = position
        self.column = 0
        self.go_to(0)

    def go_to(self, pile: int) -> None:
        """Let go of any cards, and frame the last card of a pile."""
        self.pile = pile
        self.count = 1
        self.targets: Sequence[int] = ()
        self.target = -1
        self.depth = 0

    def pick(self) -> bool:
        """Hold the cards, aimed at their best destination. False if they have none.

        From the last card of a column, any part of its run may move; from higher up, that part.
        """
        self.depth = self.count if self.count > 1 else 0
        self.targets = destinations(self.position, self.pile, self.depth)
        if self.targets:
            self.aim(self.targets[0])
        return bool(self.targets)

    def aim(self, target: int) -> None:
        self.target = target
        self.count = check(self.position, self.pile, target, self.depth)

    def step(self, intent: int) -> None:
        position, pile, targets = self.position, self.pile, self.targets
        sideways = events.is_sideways(intent)
        change = 1 if intent == events.RIGHT or intent == events.UP else -1
        count = self.count + change
        if targets:
            if sideways:
                self.aim(targets[(targets.index(self.target) + change) % len(targets)])
            elif count and check(position, pile, self.target, count) > 0:
                self.count = count  # only an empty column takes more than one length of run
        elif sideways and pile < FIRST_CELL:
            self.go_to((pile + change) % FIRST_CELL)
        elif sideways:
            self._find(pile - FIRST_CELL + change, change)
        elif 0 < count <= run_length(position, pile):
            self.count = count
        elif pile >= FIRST_CELL:
            self.go_to(self.column)
        elif cell_count(position):
            self.column = pile
            self._find(min(pile, cell_count(position) - 1), -1 if pile else 1)

    def _find(self, start: int, step: int) -> None:
        """Go to the next cell that holds a card; after a full turn, to the first one tried."""
        cells = cell_count(self.position)
        for turn in range(cells + 1):
            cell = FIRST_CELL + (start + turn * step) % cells
            if top(self.position, cell) >= 0:
                break
        self.go_to(cell)
