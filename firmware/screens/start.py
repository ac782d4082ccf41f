"""What follows power-on, when that is more than going back to a game under way."""

from firmware.saves import state as saved
from firmware.screens import begin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screens import Stage


def create(
    stage: "Stage", resumed: bool, start: int | bytearray | None, cells: int | None, ask: bool
) -> None:
    play = stage.play
    if start is not None:
        asking = ask and play.under_way
        begin.create(stage, start, cells, 0, ask)
        if asking or not ask:
            return  # Save, in the menu, can still ask about a newer version's record
    elif not resumed:
        stage.open("title")
    else:
        newcomer = not play.state.statistics[saved.PLAYED] and not play.game.history.size
        stage.home(stage.table.say, begin.first_steps(stage) if newcomer else "")
    if play.saver.blocked_by_newer:
        stage.open("questions", "overwrite")
