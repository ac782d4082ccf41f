"""The panel that Start opens. What a button already does is not on it."""

from engine.history import WINNABLE
from engine.position import HOME
from engine.rules import can_finish
from firmware.play.words import GRADES
from firmware.saves import state as saved
from firmware.screen import FOR_PLAY
from firmware.screens.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screens import Stage


def create(stage: "Stage") -> Panel:
    play, table, go = stage.play, stage.table, stage.open
    game = play.game
    title = "Deal %d" % game.deal if game.deal else "Practice" if play.practice else "Position"
    if play.grade >= 0:
        title += " ` " + GRADES[play.grade]
    percent = stage.device.battery()
    title += "\tBattery %d%%" % percent if percent >= 0 else stage.painter.spell("\t[B]: back")
    free = not table.mode.lasting  # of a lesson, which allows only its own move
    playing, finishing = free and game.status == "playing", free and can_finish(game.position)
    past = free and game.history.done
    ticked = play.settings[saved.WINNABLE_MARK] and play.advisor.verdict == WINNABLE
    items = (
        play.practice and ("Leave practice", go, "lesson", False),
        ("New game", go, "new_game"),
        not play.practice and ("Restart", go, "questions", "restart"),
        ("Journey", go, "journey"),
        ("Statistics", go, "statistics"),
        ("Settings", go, "settings"),
        ("Help", go, "help"),
        past and not ticked and ("Back to winnable", go, "way_back"),
        finishing and ("Finish", stage.home, table.move, -1, HOME, 1),
        playing and not finishing and ("Show me", go, "show_me"),
        playing and ("Find a card", go, "find"),
        past and ("Review", go, "review"),
        ("Save", go, "save"),
        ("Device check", go, "device_check"),
    )
    panel = Panel(stage, "menu", title, [play.saver.status] if play.saver.status else (), items)
    panel.needs = FOR_PLAY[:2]  # Many of the screens that it leads to use these.
    return panel
