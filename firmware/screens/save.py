"""Save, from the menu: writes at once, and says how that went."""

from firmware.screens.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screens import Stage


def create(stage: "Stage") -> Panel | None:
    saver, painter = stage.play.saver, stage.painter
    if saver.blocked_by_newer:
        stage.open("questions", "overwrite")
        return None
    saved = saver.flush(stage.device.ticks(), True)
    text = saver.notice or ("It is safe to switch off." if saved else "There is nowhere to save.")
    saver.notice = ""
    lines = painter.wrap(painter.spell(text), painter.layout.width, 5)
    return Panel(stage, "save", "Saved" if saved else "Not saved", lines, [("Play on", stage.home)])
