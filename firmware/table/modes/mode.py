"""A mode is a small object that the table consults. The table is always in exactly one."""

from engine import const
from engine.history import LOST
from engine.position import FLOOR, HOME, top
from engine.rules import can_finish
from firmware import events
from firmware.draw.art import GOLDEN, GREEN, HELD, PINK
from firmware.saves import state as saved
from firmware.table.marks import light

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.table.screen import Table

FELT = const(-1)  # in place of a card that was clicked
_NOTICE_MS = const(3000)


class Mode:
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

    def picked(self) -> None:
        """The player has picked up cards."""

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


class Plain(Mode):
    """Plain play, in which the table has time to pass on news."""

    told_of_loss = False
    _notice_ms = 0

    def picked(self) -> None:
        from firmware.table.guide import advice

        self.table.say(advice(self.play, self.table.cursor), True)

    def settled(self) -> None:
        if not self.table.cursor.targets:
            offer_finish(self.table)

    def update(self, elapsed: int) -> None:
        """News waits until no other message is showing."""
        play, table = self.play, self.table
        can_go_back = play.game.history.done and play.activity.can_undo
        if table.text:
            # A quick player's moves wipe a notice, so it returns until there was time to read it.
            if self._notice_ms:
                self._notice_ms += elapsed
                if self._notice_ms > _NOTICE_MS:
                    self._notice_ms = 0
                    play.saver.notice = ""
        elif play.saver.notice:
            self._notice_ms = self._notice_ms or 1
            table.say(play.saver.notice)
        elif table.told_of_end:
            self.told_of_loss = True
            text = "No move is left." if play.activity.can_undo else "The game is over."
            table.say(text + " [B] undoes." if can_go_back else text, True)
        elif table.verdict != LOST:
            self.told_of_loss = False
        elif not self.told_of_loss:
            self.told_of_loss = True
            way_back = " {[Select] offers|The menu's Coach has} a way back." if can_go_back else ""
            table.say("No win from here." + way_back)


class Finish(Mode):
    """The offer to send every card home as one move."""

    def handle(self, intent: int) -> bool:
        if intent == events.A:
            return self.click(FELT)
        if intent != events.HINT:
            self.table.use()
        return intent == events.HINT

    def click(self, card: int) -> bool:
        if card == FELT:
            self.table.finish()
        self.table.use()
        return card == FELT


def offer_finish(table: "Table") -> bool:
    offered = can_finish(table.play.game.position) and table.play.activity.allows(0, HOME, 1)
    if offered:
        table.use(Finish(table))
        how = "click the green table." if table.stage.pointing else "press [A]."
        table.say("Ready to Finish: " + how, True)
    return offered
