"""The way out of anything on the side, back to the saved game."""

from firmware.activities.deal import first_steps
from firmware.saves import state as saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.stage import Stage


def start(stage: "Stage") -> None:
    play = stage.play
    play.resume()
    is_newcomer = not play.game.moves and not play.state.statistics[saved.PLAYED]
    stage.home(stage.table.reset, first_steps(stage) if is_newcomer else "")
