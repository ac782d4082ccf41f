"""How the saved game is begun, taken up again and left. This code is not in RAM during play."""

from engine import const
from engine.history import WINNABLE
from engine.rules import can_finish, is_won
from firmware.play import book, words
from firmware.play.activity import SavedGame
from firmware.saves import state as saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.play.play import Play
    from firmware.saves.state import State

# Random deals stay short enough to read out to a friend.
_LAST_RANDOM_DEAL = const(999_999)


def under_way(state: "State") -> bool:
    """Whether leaving the saved game would lose moves, or count as a loss."""
    begun = state.game.history.size or (state.play_counted and not state.win_counted)
    position = state.game.position
    return bool(begun) and not is_won(position) and not can_finish(position)


def resume(play: "Play") -> None:
    """Go to the saved game."""
    state, game = play.state, play.state.game
    game.autoplay = state.settings[saved.AUTOPLAY] == 1
    activity = SavedGame(play, game)
    activity.grade = book.grade(game.deal)
    if game.deal:
        activity.title = "#%d" % game.deal
    if activity.grade >= 0:
        activity.title += " " + words.GRADES[activity.grade]
    if not game.moves:
        if 0 < state.par < saved.NO_PAR or 0 <= book.fewest_cells(game.deal or 0) <= game.cells:
            game.history.judge(0, WINNABLE)
    play.take_up(activity)


def begin(play: "Play", start: int | bytearray, cells: int | None = None, index: int = 0) -> None:
    """Leave the game for a position, a deal, or with 0 a random deal as the settings ask.

    A deal of the journey has its place there as `index`.
    """
    from firmware.play import tally

    state, settings = play.state, play.settings
    game, grade = state.game, book.grade(state.game.deal)
    counted = state.play_counted and not state.win_counted
    if counted and can_finish(game.position):
        game.finish()
        tally.count(state, grade)
    elif counted:
        tally.end(state, grade, tally.LEFT)
    state.numbered = bool(start) and isinstance(start, int) and not index
    if not start:
        cells, seed = settings[saved.CELLS], play.device.seed()
        start = seed % _LAST_RANDOM_DEAL + 1
        if settings[saved.WINNABLE_DEALS]:
            start = book.pick(min(settings[saved.GRADE], max(0, cells - 1)), cells, seed)
    game.begin(start, cells)
    state.helped = state.play_counted = state.win_counted = False
    state.seconds = 0
    state.stage = index
    state.par = index and book.journey(index)[3 - game.autoplay]
    resume(play)
    play.save_soon(counted)


def restart(play: "Play") -> None:
    """The same game from its start. The clock runs on, and help that was taken still counts."""
    play.state.game.restart()
    resume(play)
    play.save_soon()
