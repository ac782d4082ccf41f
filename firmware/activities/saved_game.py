"""The way into every new game, and back to the saved one."""

from firmware.play import dealing
from firmware.saves import state as saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.stage import Stage


def start(
    stage: "Stage",
    deal: int | bytearray | None = None,
    cells: int | None = None,
    index: int = 0,
    ask: bool = True,
) -> None:
    """Go back to the saved game; or to a new one, as `dealing.begin` describes it.

    With `ask`, a game that is under way is not left without a question.
    """
    play = stage.play
    if deal is None:
        dealing.resume(play)
    elif ask and dealing.under_way(play.state):
        stage.open("questions", "leave", deal, cells, index, False)
        return
    else:
        dealing.begin(play, deal, cells, index)
    is_newcomer = not play.state.statistics[saved.PLAYED] and not play.game.history.size
    text = ""
    if is_newcomer and not deal:
        text = "Press [A] to pick up a card. [Start] opens the menu, with Help."
        if stage.pointing:
            text = "Click a card to move it, or drag it. Menu has Help."
    stage.home(stage.table.reset, text)
