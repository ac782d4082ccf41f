"""The saved game's win: its figures, and what to play next."""

from engine.deals import LAST_DEAL
from firmware.play import tally
from firmware.play.activity import ONE_TRY
from firmware.play.words import clock, counted
from firmware.saves import state as saved
from firmware.screens.victory import Victory

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.stage import Stage


def remark(stage: "Stage") -> str:
    state, best = stage.play.state, stage.play.activity.best
    totals = state.statistics
    streak = totals[saved.UNAIDED_STREAK]
    if state.helped:
        return "Won with help"
    if state.final_moves <= best:
        return "You %s the best known!" % ("matched" if state.final_moves == best else "beat")
    if state.one_try:
        return "%s in a row" % counted(totals[saved.TRY_STREAK], "win")
    if not state.play_counted:
        return "It does not count in the statistics."
    if state.game.cells == 4 and totals[saved.WON_WITHOUT_HELP] > 1:
        if totals[saved.BEST_SECONDS] == state.seconds:
            return "Your best time! Streak %d" % streak
    return "%d in a row without help" % streak if streak > 1 else "Won without help"


def create(stage: "Stage") -> Victory:
    """It shows the game as it was scored, whatever was undone or played again since."""
    state, game, go = stage.play.state, stage.play.game, stage.open
    stars, best = tally.earned(state), stage.play.activity.best
    title = "You win!\t" + "".join(["_*"[stars >> bit & 1] for bit in range(3)])
    figures = counted(state.final_moves, "move")
    if 0 < state.par < saved.NO_PAR:
        figures += " ` par %d" % state.par
    if best:
        figures += " ` best %d" % best
    name = stage.play.activity.title.replace("#", "Deal ")
    following: tuple[object, ...] = ("Deal again", stage.start, "saved_game", 0)
    if state.one_try:
        name += " was deal %s" % game.deal
        following = ("Next try", stage.start, "saved_game", 0, 4, ONE_TRY)
    elif state.stage:
        following = ("Journey", go, "journey")
    elif state.numbered and game.deal and game.deal < LAST_DEAL:
        following = ("Next deal", stage.start, "saved_game", game.deal + 1, game.cells)
    items = (
        following,
        not state.one_try and ("Try again", go, "questions", "restart"),
        ("New game", go, "new_game"),
        game.history.done and ("Review", go, "review"),
        ("Statistics", go, "statistics"),
    )
    lines = name + "\t" + clock(state.seconds), figures, remark(stage)
    return Victory(stage, "won", title, lines, items)
