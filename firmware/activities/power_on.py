"""What follows power-on, when that is more than going back to a game under way."""

from firmware.activities import deal
from firmware.saves import state as saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.stage import Stage


def start(
    stage: "Stage", resumed: bool, opening: int | bytearray | None, cells: int | None, ask: bool
) -> None:
    play = stage.play
    if opening is not None:
        asking = ask and play.under_way
        deal.start(stage, opening, cells, 0, ask)
        if asking or not ask:
            return  # Save, in the menu, can still ask about a newer version's record
    elif not resumed:
        stage.open("title")
    else:
        newcomer = not play.state.statistics[saved.PLAYED] and not play.game.history.size
        stage.home(stage.table.say, deal.first_steps(stage) if newcomer else "")
    if play.saver.blocked_by_newer:
        stage.open("questions", "overwrite")
