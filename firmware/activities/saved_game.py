"""How the saved game is begun, taken up again and left. This code is not in RAM during play."""

from engine import const
from engine.history import LOST, WINNABLE
from engine.rules import can_finish, is_won
from firmware.loader import load
from firmware.play import book
from firmware.play.activity import ONE_TRY, SavedGame
from firmware.play.words import GRADES, counted
from firmware.saves import state as saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from firmware.play.play import Play
    from firmware.saves.state import State
    from firmware.stage import Stage

    # A deal's number, or 0 for any; a position; or a game with its moves.
    Opening = int | bytearray | Game

LEADS_TO = ("engine.deals", "firmware.play.tally", "firmware.screens.questions")

# Random deals stay short enough to read out to a friend.
_LAST_RANDOM_DEAL = const(999_999)


def start(
    stage: "Stage",
    opening: "Opening | None" = None,
    cells: int | None = None,
    step: int = 0,
    ask: bool = True,
) -> None:
    """Go back to the saved game; or to a new one, as `begin` describes it.

    With `ask`, a game that is under way is not left without a question.
    """
    play = stage.play
    if opening is None:
        resume(play)
    elif ask and load("firmware.play.tally").under_way(play.state):
        stage.open("questions", "leave", opening, cells, step, False)
        return
    else:
        begin(play, opening, cells, step)
    is_newcomer = not play.state.statistics[saved.PLAYED] and not play.game.history.size
    text = ""
    if is_newcomer and not opening and not play.state.one_try:
        text = "Press [A] to pick up a card. [Start] opens the menu, with Help."
        if stage.pointing:
            text = "Click a card to move it, or drag it. Menu has Help."
    stage.home(stage.table.reset, text)


def resume(play: "Play") -> None:
    """Go to the saved game."""
    state, game = play.state, play.state.game
    game.autoplay = state.settings[saved.AUTOPLAY] == 1
    if state.one_try:
        from firmware.activities.one_try import OneTry

        activity: SavedGame = OneTry(play, game)
    else:
        activity = SavedGame(play, game)
    fewest = book.fewest_cells(game.deal)
    activity.grade = book.grade_of(fewest)
    activity.best = book.best(game.deal, game.cells)
    if activity.best and not (state.win_counted and state.par):
        state.par = book.par(activity.best)
    if not activity.title:
        activity.title = _title(state, activity.grade)
    if fewest == book.NO_WIN:
        game.history.judge(0, LOST)
        state.par = saved.NO_PAR
    elif 0 < state.par < saved.NO_PAR or 0 <= fewest <= game.cells:
        if not game.moves:
            game.history.judge(0, WINNABLE)
    activity.update(0)
    play.take_up(activity)


def begin(play: "Play", opening: "Opening", cells: int | None = None, step: int = 0) -> None:
    """Leave the game for another. With 0 for the opening, that is a random deal or a `step`."""
    has_ended = leave(play.state)
    lay_out(play, opening, cells, step)
    play.save_soon(has_ended or play.state.one_try)


def lay_out(play: "Play", opening: "Opening", cells: int | None = None, step: int = 0) -> None:
    """The same, but nothing is counted or saved."""
    state, settings, game = play.state, play.settings, play.state.game
    state.numbered = isinstance(opening, int) and opening > 0 and not step
    state.one_try, state.stage = step == ONE_TRY, max(step, 0)
    if step > 0:
        opening, cells = book.journey(step)
    elif state.one_try:
        from firmware.activities.one_try import deal_of

        state.statistics[saved.TRIES_DEALT] += 1
        opening, cells = deal_of(state.statistics[saved.TRIES_DEALT]), 4
    elif not opening:
        cells, seed = settings[saved.CELLS], play.device.seed()
        opening = seed % _LAST_RANDOM_DEAL + 1
        if settings[saved.WINNABLE_DEALS]:
            opening = book.pick(min(settings[saved.GRADE], max(0, cells - 1)), cells, seed)
    state.helped = state.play_counted = state.win_counted = state.from_file = False
    state.seconds = state.par = state.free_moves = state.final_moves = 0
    if isinstance(opening, (int, bytearray)):
        game.begin(opening, cells)
    else:
        _borrow(state, opening)
    resume(play)


def restart(play: "Play") -> None:
    """The clock runs on, and help that was taken still counts. A game that was won is a new one."""
    state = play.state
    state.game.restart()
    state.free_moves = 0
    if state.win_counted:
        state.helped = state.play_counted = state.win_counted = False
        state.seconds = state.final_moves = 0
    resume(play)
    play.save_soon()


def leave(state: "State") -> bool:
    """Count the game's result, if it has one that is not yet counted."""
    if state.win_counted or not (state.play_counted or state.one_try):
        return False
    from firmware.play import tally

    game, grade = state.game, book.grade(state.game.deal)
    if can_finish(game.position):
        game.finish()
        state.free_moves += game.is_free(game.history.done)
        tally.win(state, grade)
    else:
        tally.lose(state, grade)
    return True


def _borrow(state: "State", other: "Game") -> None:
    """Take over a game with its moves."""
    game, history = state.game, other.history
    game.begin(bytearray(other.opening))
    game.deal, game.moves, game.position[:] = other.deal, other.moves, other.position
    for index in range(history.done):
        game.history.record(history.entry(index))
    state.from_file, state.free_moves = other.moves > 0, game.count_free()
    if is_won(game.position):
        game.history.judge(history.done, WINNABLE)
        state.win_counted, state.final_moves = True, game.moves - state.free_moves


def _title(state: "State", grade: int) -> str:
    game = state.game
    title = "Step %d" % state.stage if state.stage else "#%d" % game.deal if game.deal else ""
    if game.cells < 4:
        return (title + " ` " if title else "") + counted(game.cells, "cell")
    return title + " " + GRADES[grade] if grade >= 0 else title
