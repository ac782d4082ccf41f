"""The cursor, and the cards that it holds. It never changes the position."""

from engine.rules import check, destinations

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
