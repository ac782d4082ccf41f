"""The panel that Start opens. What a button already does is not on it."""

from engine.history import WINNABLE
from engine.rules import can_finish
from firmware.play.words import GRADES
from firmware.saves import state as saved
from firmware.screens.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.stage import Stage
    from firmware.table.screen import Table


def _show_me(table: "Table") -> None:
    from firmware.table.modes.show_me import ShowMe

    table.use(ShowMe(table))


def _find(table: "Table") -> None:
    from firmware.table.modes.find import Find

    table.use(Find(table))


def create(stage: "Stage") -> Panel:
    play, table, go = stage.play, stage.table, stage.open
    game, activity = play.game, play.activity
    title = "Deal %d" % game.deal if game.deal else activity.title or "Position"
    if activity.grade >= 0:
        title += " ` " + GRADES[activity.grade]
    percent = stage.device.battery()
    title += "\tBattery %d%%" % percent if percent >= 0 else stage.painter.spell("\t[B]: back")
    free = not activity.guided
    playing, finishing = free and game.status == "playing", free and can_finish(game.position)
    past = free and game.history.done
    ticked = play.settings[saved.WINNABLE_MARK] and play.advisor.verdict == WINNABLE
    items = (
        activity.way_out and (activity.way_out, stage.start, "saved_game"),
        ("New game", go, "new_game"),
        activity.can_restart and ("Restart", go, "questions", "restart"),
        ("Journey", go, "journey"),
        ("Statistics", go, "statistics"),
        ("Settings", go, "settings"),
        ("Help", go, "help"),
        past and not ticked and ("Back to winnable", go, "way_back"),
        finishing and ("Finish", stage.home, table.finish),
        playing and not finishing and ("Show me", stage.home, _show_me, table),
        playing and ("Find a card", stage.home, _find, table),
        past and ("Review", go, "review"),
        ("Save", go, "save"),
        ("Device check", go, "device_check"),
    )
    return Panel(stage, "menu", title, [play.saver.status] if play.saver.status else (), items)
