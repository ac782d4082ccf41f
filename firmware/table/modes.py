"""A mode is a small object that the table consults. The table is always in exactly one."""

from engine.position import HOME, top
from firmware import events
from firmware.draw.art import GOLDEN, GREEN, HELD, PINK, PLACE
from firmware.saves import state as saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Mode:
    """Plain play, and what every other mode starts from."""

    style = HELD  # of the frame around held cards
    lasting = False  # whether it outlives a visit to the menu
    waiting = False  # whether the player is waiting for it
    suggestion = (-1, -1, 0)  # a source, target and count that a click prefers

    def __init__(self, table: "Any") -> None:
        self.table = table
        self.play = table.play

    def handle(self, intent: int) -> bool:
        """See an intent before the table does. True if that is the end of it."""
        return False

    def click(self, card: int) -> bool:
        """The same for a click or a drag, on a sprite of the view or with -1 on the felt."""
        return False

    def allows(self, source: int, target: int, count: int) -> bool:
        """Whether the player may make this move."""
        return True

    def refuse(self, text: str) -> None:
        """Tell the player why nothing happened."""
        self.table.say(text)

    def update(self, elapsed: int) -> None:
        """Time has passed, and no card is moving."""

    def lights(self) -> list[int]:
        """What to tint, for Marks.light: the destination, and in guide mode the good moves."""
        position, cursor = self.play.game.position, self.table.cursor
        guide = self.play.settings[saved.GUIDE]
        if guide and not cursor.targets:
            from firmware.table.guide import movable

            return movable(position)
        lights = []
        for pile in cursor.targets:
            if pile == cursor.target or guide and (pile >= HOME or top(position, pile) >= 0):
                tint = PINK if pile == cursor.target else GREEN if pile >= HOME else GOLDEN
                lights.append(position[PLACE + pile] | tint << 8)
        return lights


class Finish(Mode):
    """The offer to send every card home as one move."""

    def handle(self, intent: int) -> bool:
        if intent != events.HINT:
            self.click(-1 if intent == events.A else 0)
        return intent == events.A or intent == events.HINT

    def click(self, card: int) -> bool:
        if card < 0:
            self.table.move(-1, HOME, 1)
        self.table.use()
        return card < 0
