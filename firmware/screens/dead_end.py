"""The ways out of a game that is stuck, or proved lost."""

from engine.history import LOST
from firmware import events
from firmware.screens.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.stage import Stage


class DeadEnd(Panel):
    @property
    def tools(self) -> int:
        # A hint would only lead back here.
        return self.stage.table.tools & ~(1 << events.HINT)

    def handle(self, intent: int) -> None:
        if intent == events.MENU:
            self.stage.open("start_menu")
        else:
            undoes = intent == events.B and self.name == "stuck" and self.play.game.history.done
            super().handle(events.UNDO if undoes else intent)


def create(stage: "Stage") -> Panel:
    play, go = stage.play, stage.open
    stuck, past = play.game.status == "stuck", play.game.history.done
    play.game.history.judge(past, LOST)  # The solver's code may have made way for this panel's.
    items = (
        past and ("Back to winnable", go, "way_back"),
        past and ("Review", go, "review"),
        past and ("Undo", stage.home, stage.table.handle, events.UNDO),
        play.activity.way_out and (play.activity.way_out, stage.start, "saved_game"),
        play.game.moves and ("Restart", play.activity.restart, stage),
        ("New game", go, "new_game"),
        ("See the table", stage.home),
    )
    title = "No moves left" if stuck else "No win from here"
    costs = past and play.game is play.state.game and not play.state.win_counted
    lines = ["The first two count as help."] if costs else []
    return DeadEnd(stage, "stuck" if stuck else "lost", title, lines, items)
