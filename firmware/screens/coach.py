"""The coach's panel: what the solver can do for the player."""

from engine.history import WINNABLE
from engine.rules import can_finish
from firmware.screens.menu import item
from firmware.screens.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.stage import Stage
    from firmware.table.screen import Table


def show_me(table: "Table") -> None:
    from firmware.table.modes.show_me import ShowMe

    table.use(ShowMe(table))


def _find(table: "Table") -> None:
    from firmware.table.modes.find import Find

    table.use(Find(table))


def create(stage: "Stage") -> Panel:
    play, table, go = stage.play, stage.table, stage.open
    game, activity = play.game, play.activity
    playing = activity.can_undo and not activity.mode and game.status == "playing"
    past = game.history.done
    may_be_lost = activity.can_undo and table.verdict != WINNABLE
    items = (
        item(playing and not can_finish(game.position), "Show me", stage.home, show_me, table),
        item(past and may_be_lost, "Back to winnable", go, "way_back"),
        item(past, "Review", go, "review"),
        item(playing, "Find a card", stage.home, _find, table),
    )
    costs = game is play.state.game and not play.state.win_counted
    lines = ["Counts as help, except Find a card."] if costs else []
    panel = Panel(stage, "coach", stage.painter.spell("Coach\t[B]: back"), lines, items)
    panel.needs = ("firmware.table.modes.find", "firmware.table.modes.show_me") + table.needs
    return panel
