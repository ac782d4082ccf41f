"""Play at the table: it reads an intent, asks Play for the move, and has the picture follow.

This code makes way while another screen is open, if that needs the room.
"""

from engine import const
from engine.history import LOST
from engine.position import HOME
from engine.rules import can_finish
from firmware import events, sound
from firmware.draw.art import CURSOR
from firmware.saves import state as saved
from firmware.screen import USUAL_REST_MS
from firmware.table.marks import SOURCE
from firmware.table.modes.mode import FELT, Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.table.screen import Table

_NOTICE_MS = const(3000)


def handle(table: "Table", intent: int) -> None:
    if intent == events.HELD_BRIEFLY:
        table.say("To redo, hold [Select] a little longer.")
    if intent > events.CANCEL:
        return  # The others are for lists and numbers.
    was_busy, cursor, is_arrow = table.busy, table.cursor, events.is_arrow(intent)
    if catch_up(table, is_arrow or intent == events.A or intent == events.HINT):
        return
    if table.mode.handle(intent):
        if not is_arrow:
            table.stage.buttons.stop_repeat()
    elif is_arrow:
        cursor.step(intent)
        if table.mode is table.plain and not was_busy and not cursor.targets:
            # The commonest press changes nothing else.
            table.marks.frame(SOURCE, CURSOR, cursor.pile, cursor.count)
            return
    elif intent == events.A and cursor.targets:
        move(table, cursor.pile, cursor.target, cursor.count)
    elif intent == events.A:
        pick(table)
    elif intent == events.CANCEL or (intent == events.B and cursor.targets):
        table.stage.buttons.stop_repeat()
        table.use()
    elif intent == events.B or intent == events.UNDO or intent == events.REDO:
        retrace(table, intent == events.REDO)
    elif intent == events.HINT:
        if mode := _hint(table):
            table.use(mode)
    elif intent == events.MENU or intent == events.NEW_GAME:
        table.stage.open("start_menu" if intent == events.MENU else "new_game")
        return  # Table.close places the marks.
    table.mark()


def catch_up(table: "Table", may_end: bool) -> bool:
    """Cut any animation short. True if a screen that was due opens in answer to the press."""
    if not table.busy:
        return False
    table.land(table.play.game.position)
    return may_end and end(table)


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
            _offer_finish(table)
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


def move(table: "Table", source: int, target: int, count: int, dragged: bool = False) -> bool:
    """Make a legal move, if the activity allows it. A dragged run lands in one piece."""
    if not table.play.activity.allows(source, target, count):
        return False
    game = table.play.game
    before = None if dragged or count == 1 else bytearray(game.position)
    table.play.move(source, target, count)
    table.cursor.go_to(source)
    table.stage.sound.play(sound.HOME_CUE if target >= HOME else sound.PLACED)
    _animate(table, game.history.step_start(game.history.done), before)
    return True


def finish(table: "Table") -> None:
    history = table.play.game.history
    table.play.finish()
    table.stage.sound.play(sound.HOME_CUE)
    _animate(table, history.step_start(history.done), None)


def retrace(table: "Table", forwards: bool) -> None:
    """Undo, or redo."""
    play = table.play
    history = play.game.history
    done, before = history.done, bytearray(play.game.position)
    if not (play.redo() if forwards else play.undo()):
        table.use()
        older = "No older move is kept." if play.game.moves else "Nothing to undo."
        older = older if play.activity.can_undo else "There is no undo here."
        refuse(table, "Nothing to redo." if forwards else older)
        return
    if history.done == (history.size if forwards else 0):
        table.stage.buttons.stop_repeat()
    _animate(table, done, before if forwards else play.game.position)


def refuse(table: "Table", text: str) -> None:
    table.mode.refuse(text)
    table.stage.sound.play(sound.REFUSED)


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
            finish(self.table)
        self.table.use()
        return card == FELT


def _offer_finish(table: "Table") -> bool:
    offered = can_finish(table.play.game.position) and table.play.activity.allows(0, HOME, 1)
    if offered:
        table.use(Finish(table))
        how = "click the green table." if table.stage.pointing else "press [A]."
        table.say("Ready to Finish: " + how, True)
    return offered


def pick(table: "Table") -> None:
    cursor = table.cursor
    if not cursor.pick():
        from firmware.play.refusals import nowhere

        refuse(table, nowhere(table.play.game.position, cursor.pile, cursor.count))
    elif table.mode is table.plain:
        from firmware.table.guide import advice

        table.say(advice(table.play, cursor), True)


def _hint(table: "Table") -> Mode | None:
    """The mode that gives it, unless the answer is another."""
    if _offer_finish(table):
        pass
    elif not table.play.activity.gives_hints:
        refuse(table, "There are no hints here.")
    elif table.play.game.status == "stuck":
        table.stage.open("dead_end")
    else:
        from firmware.table.modes.hint import Hint

        return Hint(table)
    return None


def _animate(table: "Table", done: int, position: bytearray | None) -> None:
    """Show the history's move from entry `done` to where it now is. See `hops_of_step`."""
    from firmware.table.motion import Motion, hops_of_step

    play = table.play
    table.busy = True
    table.told_of_end = table.has_celebrated = False
    table.cursor.go_to(table.cursor.pile)
    table.say("")
    table.marks.clear()
    table.judge()
    speed = play.settings[saved.SPEED]
    # Nonstop play would put off the save for ever, so one move goes without its animation.
    if speed and not play.saver.overdue(table.stage.device.ticks()):
        table.motion = Motion(table.view, hops_of_step(play.game.history, done, position), speed)
    else:
        table.land(play.game.position)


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
