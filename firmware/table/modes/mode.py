"""A mode is a small object that the table consults. The table is always in exactly one."""

from engine import const
from engine.position import FLOOR, HOME, top
from firmware.draw.art import GOLDEN, GREEN, HELD, PINK
from firmware.saves import state as saved
from firmware.table.marks import light

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.table.screen import Table

FELT = const(-1)  # in place of a card that was clicked


class Mode:
    """By itself, plain play."""

    style = HELD  # of the frame around held cards
    waiting = False  # whether the player is waiting for it
    suggestion = (-1, -1, 0)  # a source, target and count that a click prefers

    def __init__(self, table: "Table") -> None:
        self.table = table
        self.play = table.play

    def handle(self, intent: int) -> bool:
        """See an intent before the table does. True if that is the end of it."""
        return False

    def click(self, card: int) -> bool:
        """The same for a click on a card, an empty place or the FELT."""
        return False

    def refuse(self, text: str) -> None:
        """Tell the player why nothing happened."""
        self.table.say(text)

    def settled(self) -> None:
        """The cards have come to rest."""

    def update(self, elapsed: int) -> None:
        """Time has passed, and no card is moving."""

    def point(self) -> None:
        """Add frames and words of its own, after the table has placed the cursor's."""

    def lights(self) -> list[int]:
        """What to tint, for Marks.light: the destination, and in guide mode the good moves."""
        position, cursor = self.play.game.position, self.table.cursor
        guide = self.play.settings[saved.GUIDE]
        if guide and not cursor.targets:
            from firmware.table.guide import movable

            return movable(position)
        lights = []
        for pile in cursor.targets:
            if pile == cursor.target:
                lights.append(light(position[FLOOR + pile], PINK))
            elif guide and (pile >= HOME or top(position, pile) >= 0):
                lights.append(light(position[FLOOR + pile], GREEN if pile >= HOME else GOLDEN))
        return lights
