"""Questions asked before something is lost. The focus starts on the answer that loses nothing."""

from firmware.saves import state as saved
from firmware.screen import FOR_DEALING
from firmware.screens.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.screens import Stage


def create(stage: "Stage", name: str, *args: "Any") -> Panel | None:
    """The question "leave" takes the arguments of the screen "begin"."""
    play = stage.play
    state = play.state

    def agree() -> None:
        if name == "leave":
            stage.open("begin", *args)
        elif name == "restart":
            play.restart()
            stage.home(stage.table.reset)
        elif name == "reset":
            play.reset()
            stage.back()
        else:
            play.saver.allow_overwrite()
            stage.home(stage.table.reset)

    if name == "leave":
        counts = state.play_counted and not state.win_counted
        text = "Leave this game?|A game is under way.%s|Keep playing|New game" % (
            " Leaving it counts as a loss." if counts else ""
        )
        if counts and state.statistics[saved.UNAIDED_STREAK] > 1:
            text = text.replace("loss.", "loss, and ends your streak.")
    elif name == "restart":
        if play.game.status == "won" or not play.game.history.size:
            agree()
            return None
        text = "Restart?|Your moves are lost. The clock runs on.|Keep playing|Restart"
    elif name == "reset":
        text = "Reset statistics?|Every count goes back to zero. The journey keeps its stars."
        text += "|Keep them|Reset"
    else:
        text = "Newer save found|A newer version saved here. Saving will erase that."
        text += "|Do not save|Erase and save"
    title, text, no, yes = text.split("|")
    refuse = (no, stage.back) if name == "reset" else (no, stage.home)
    lines = stage.painter.wrap(text, stage.painter.layout.width, 3)
    panel = Panel(stage, "confirm", title, lines, (refuse, (yes, agree)))
    panel.needs = () if name == "reset" else FOR_DEALING
    return panel
