"""The panel that Start opens. Its eight items never change places."""

from engine import const
from engine.rules import can_finish
from firmware import events
from firmware.paging import CONTROLS
from firmware.screens.menu import item
from firmware.screens.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.stage import Stage
    from firmware.table.screen import Table

_LONG_TITLE = const(20)  # letters
ROOM = 9 * 1024  # It opens in fewer free bytes than other screens.


def finish(table: "Table") -> None:
    table.part(CONTROLS).finish(table)


def create(stage: "Stage") -> Panel:
    play, table, go = stage.play, stage.table, stage.open
    activity, status = play.activity, play.saver.status
    title = activity.title.replace("#", "Deal ") or "Position"
    percent = stage.device.battery()
    aside = "Battery %d%%" % percent if percent >= 0 else stage.painter.spell("[B]: back")
    if len(title) > _LONG_TITLE:
        aside = "%d%%" % percent if percent >= 0 else ""
    title += "\t" + aside
    restart = ("Restart", activity.restart, stage)
    if not activity.can_undo:
        restart = item(not play.state.win_counted, "Give up", go, "questions", "leave")
    finishing = not activity.guided and can_finish(play.game.position)
    items = [
        ("New game", go, "new_game"),
        restart,
        ("Journey", go, "journey"),
        ("Puzzles", stage.start, "puzzle"),
        item(activity.coached and not activity.guided, "Coach", go, "coach"),
        ("Statistics", go, "statistics"),
        ("Settings", go, "settings"),
        ("Help", go, "help"),
        finishing and activity.allows(0, 0, 0) and ("Finish", stage.home, finish, table),
        activity.way_out and (activity.way_out, stage.start, "saved_game"),
        status and ("Save", go, "save"),
    ]
    first = []
    if len(stage.device.button_names) < 4:  # There is no Select.
        for label, intent in (("Hint", events.HINT), ("Redo", events.REDO)):
            first.append(item(table.tools >> intent & 1, label, stage.home, table.handle, intent))
    panel = Panel(stage, "menu", title, [status] if status else (), first + items, (len(first), 8))
    panel.needs = table.needs
    panel.room = 17 * 1024  # Its screens then open with no collection.
    return panel
