"""The way into every new game."""

from firmware.saves import state as saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.stage import Stage


def start(
    stage: "Stage",
    deal: int | bytearray,
    cells: int | None = None,
    index: int = 0,
    ask: bool = True,
) -> None:
    """Go to a new game, as Play.begin describes; but ask before leaving one that is under way."""
    play = stage.play
    if ask and play.under_way:
        stage.open("questions", "leave", deal, cells, index, False)
        return
    play.begin(deal, cells, index)
    newcomer = not deal and not play.state.statistics[saved.PLAYED]
    stage.home(stage.table.reset, first_steps(stage) if newcomer else "")


def first_steps(stage: "Stage") -> str:
    if stage.pointing:
        return "Click a card to move it, or drag it. Menu has Help."
    return "Press [A] to pick up a card. [Start] opens the menu, with Help."
