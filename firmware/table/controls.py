"""The table's controls: an intent becomes a move of Play's, and the picture follows."""

from engine.position import FIRST_CELL, HOME, cell_count, top
from engine.rules import check, run_length
from firmware import events, sound
from firmware.draw.art import CURSOR
from firmware.saves import state as saved
from firmware.table.course import end, offer_finish
from firmware.table.marks import SOURCE
from firmware.table.modes.mode import Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.table.cursor import Cursor
    from firmware.table.screen import Table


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
        step(cursor, intent)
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


def step(cursor: "Cursor", intent: int) -> None:
    """An arrow moves the frame, or aims the cards that it holds."""
    position, pile, targets = cursor.position, cursor.pile, cursor.targets
    sideways = events.is_sideways(intent)
    change = 1 if intent == events.RIGHT or intent == events.UP else -1
    count = cursor.count + change
    if targets:
        if sideways:
            cursor.aim(targets[(targets.index(cursor.target) + change) % len(targets)])
        elif count and check(position, pile, cursor.target, count) > 0:
            cursor.count = count  # only an empty column takes more than one length of run
    elif sideways and pile < FIRST_CELL:
        cursor.go_to((pile + change) % FIRST_CELL)
    elif sideways:
        _find(cursor, pile - FIRST_CELL + change, change)
    elif 0 < count <= run_length(position, pile):
        cursor.count = count
    elif pile >= FIRST_CELL:
        cursor.go_to(cursor.column)
    elif cell_count(position):
        cursor.column = pile
        _find(cursor, min(pile, cell_count(position) - 1), -1 if pile else 1)


def _find(cursor: "Cursor", start: int, step: int) -> None:
    """Go to the next cell that holds a card; after a full turn, to the first one tried."""
    cells = cell_count(cursor.position)
    for turn in range(cells + 1):
        cell = FIRST_CELL + (start + turn * step) % cells
        if top(cursor.position, cell) >= 0:
            break
    cursor.go_to(cell)


def catch_up(table: "Table", may_end: bool) -> bool:
    """Cut any animation short. True if a screen that was due opens in answer to the press."""
    if not table.busy:
        return False
    table.land(table.play.game.position)
    return may_end and end(table)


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
    if offer_finish(table):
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
    play = table.play
    # After a win the whole table must be drawn, and a flight would hold that up.
    speed = 0 if table.has_celebrated else play.settings[saved.SPEED]
    table.busy = True
    table.told_of_end = table.has_celebrated = False
    table.cursor.go_to(table.cursor.pile)
    table.say("")
    table.marks.clear()
    table.judge()
    # Nonstop play would put off the save for ever, so one move goes without its animation.
    if speed and not play.saver.overdue(table.stage.device.ticks()):
        from firmware.table.motion import Motion, hops_of_step

        table.motion = Motion(table.view, hops_of_step(play.game.history, done, position), speed)
    else:
        table.land(play.game.position)
