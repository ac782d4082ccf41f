"""The saved game's win: its figures, and what to play next."""

from engine.deals import LAST_DEAL
from firmware.play import tally
from firmware.play.words import clock, counted
from firmware.saves import state as saved
from firmware.screens.victory import Victory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.stage import Stage


def _remark(stage: "Stage") -> str:
    state = stage.play.state
    totals = state.statistics
    streak = totals[saved.UNAIDED_STREAK]
    if state.helped:
        return "Won with help"
    text = "%d in a row without help" % streak if streak > 1 else "Won without help"
    if state.game.deal and state.game.cells == 4 and totals[saved.WON_WITHOUT_HELP] > 1:
        if totals[saved.BEST_SECONDS] == state.seconds:
            return "Your best time! Streak %d" % streak
        if totals[saved.FEWEST_MOVES] == state.game.moves:
            return "Your fewest moves! Streak %d" % streak
    return text


def create(stage: "Stage") -> Victory:
    state, game, go = stage.play.state, stage.play.game, stage.open
    stars = tally.earned(state)
    title = "You win!\t" + "".join(["_*"[stars >> bit & 1] for bit in range(3)])
    figures = counted(game.moves, "move")
    if 0 < state.par < saved.NO_PAR:
        figures += " ` par %d" % state.par
    figures += " ` " + clock(state.seconds)
    following: tuple[object, ...] = ("Deal again", stage.start, "saved_game", 0)
    if state.stage:
        following = ("Journey", go, "journey")
    elif state.numbered and game.deal and game.deal < LAST_DEAL:
        following = ("Next deal", stage.start, "saved_game", game.deal + 1, game.cells)
    items = (
        following,
        ("New game", go, "new_game"),
        game.history.done and ("Review", go, "review"),
        ("Statistics", go, "statistics"),
    )
    return Victory(stage, "won", title, (figures, _remark(stage)), items)
