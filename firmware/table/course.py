"""The course of a game between presses: cards land, the game ends, and news is passed on.

This code makes way while another screen is open, if that needs the room.
"""

from engine import const
from engine.history import LOST
from engine.position import HOME
from engine.rules import can_finish
from firmware import events
from firmware.paging import CONTROLS
from firmware.screen import USUAL_REST_MS
from firmware.table.modes.mode import FELT, Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.table.screen import Table

_NOTICE_MS = const(3000)


def update(table: "Table", elapsed: int) -> None:
    play, activity = table.play, table.play.activity
    activity.update(elapsed)
    if table.motion and table.motion.flying:
        table.motion.update(elapsed)
        return
    if table.busy:
        table.busy = False
        table.land(play.game.position)
        if end(table):
            return
        table.band.fit()
        table.count()
        table.mode.settled()
        if table.mode is table.plain and not table.cursor.targets:
            offer_finish(table)
        table.mark()
    table.mode.update(elapsed)
    table.waiting = table.mode.waiting
    if table.busy:
        return
    if table.mode is table.plain:
        _pass_on_news(table, elapsed)
    if play.state.par != table.par:
        table.count()
    table.judge()
    table.band.update(elapsed, activity.seconds)
    is_still = table.mode is table.plain and not table.text
    table.rest = activity.rest if is_still else min(activity.rest, USUAL_REST_MS)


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
            self.table.part(CONTROLS).finish(self.table)
        self.table.use()
        return card == FELT


def offer_finish(table: "Table") -> bool:
    offered = can_finish(table.play.game.position) and table.play.activity.allows(0, HOME, 1)
    if offered:
        table.use(Finish(table))
        how = "click the green table." if table.stage.pointing else "press [A]."
        table.say("Ready to Finish: " + how, True)
    return offered


def end(table: "Table") -> bool:
    """Open the screen of a game that has ended. True if there is one."""
    has_ended = table.play.activity.end(table.stage, not table.told_of_end)
    if has_ended:
        table.told_of_end = True
        table.count()
    return has_ended


def _pass_on_news(table: "Table", elapsed: int) -> None:
    """It waits until no other message is showing."""
    play = table.play
    can_go_back = play.game.history.done and play.activity.can_undo
    if table.text:
        # A quick player's moves wipe a notice, so it returns until there was time to read it.
        if table.notice_ms:
            table.notice_ms += elapsed
            if table.notice_ms > _NOTICE_MS:
                table.notice_ms = 0
                play.saver.notice = ""
    elif play.saver.notice:
        table.notice_ms = table.notice_ms or 1
        table.say(play.saver.notice)
    elif table.told_of_end:
        table.told_of_loss = True
        text = "No move is left." if play.activity.can_undo else "The game is over."
        table.say(text + " [B] undoes." if can_go_back else text, True)
    elif table.verdict != LOST:
        table.told_of_loss = False
    elif not table.told_of_loss:
        table.told_of_loss = True
        way_back = " {[Select] offers|The menu's Coach has} a way back." if can_go_back else ""
        table.say("No win from here." + way_back)
