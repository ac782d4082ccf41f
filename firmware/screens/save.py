"""Save, from the menu: writes at once, and says how that went."""

from firmware.screens import panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.stage import Stage


def create(stage: "Stage") -> panel.Panel:
    saver = stage.play.saver
    if saver.blocked_by_newer:
        from firmware.screens import questions

        return questions.create(stage, "overwrite")
    saved = saver.flush(stage.device.ticks(), True)
    text = saver.notice or ("It is safe to switch off." if saved else "There is nowhere to save.")
    saver.notice = ""
    title = "Saved" if saved else "Not saved"
    return panel.create(stage, "save", title, text, [("Play on", stage.home)])
