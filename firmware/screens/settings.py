"""Settings, each with a line that says what it does."""

from firmware import events, sound
from firmware.saves import state
from firmware.screens.menu import Menu
from firmware.screens.page import MARGIN, paint
from firmware.table.layout import LINE_HEIGHT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App

# In the order of State.settings.
_SETTINGS = (
    ("Autoplay", "Cards not needed go home unasked."),
    ("Guide mode", "Marks what can move, and where."),
    ("Winnable mark", "Shows if the game can still be won."),
    ("Winnable deals", "Each random deal can be won."),
    ("Four colours", "Orange counts as red, blue as black."),
    ("Animation", "How fast the cards travel."),
    ("Show clock", "Shows the time on the table."),
    ("Brightness", "Lower saves the battery."),
    ("Sound", "A few quiet cues."),
)


class _Settings(Menu):
    def __init__(self, app: "App") -> None:
        super().__init__(app, "settings", "Settings", "change", back=("start_menu", "Settings"))
        reserved = 2 * LINE_HEIGHT + 3
        self._notes = [
            self.line(" " * self.letters, MARGIN, self.bottom - 1 - LINE_HEIGHT * row, self.pale)
            for row in (2, 1)
        ]
        self.offer(
            [(self._label(index), self._change) for index in range(len(_SETTINGS))], 0, reserved
        )

    def focus_on(self, focus: int) -> None:
        super().focus_on(focus)
        note = _SETTINGS[self.focus][1]
        lines = self.wrap(note)
        for row, sprite in enumerate(self._notes):
            paint(sprite.bitmap, lines[row] if row < len(lines) else "")
        self.text += "\n" + note

    def handle(self, intent: int) -> None:
        if intent in (events.LEFT, events.RIGHT):
            self._change(-1 if intent == events.LEFT else 1)
        else:
            super().handle(intent)

    def _label(self, index: int) -> str:
        value = self.app.state.settings[index]
        if index == state.BRIGHTNESS:
            shown = f"{value + 1} of 5"
        else:
            shown = (("None", "Slow", "Normal", "Fast") if index == state.SPEED else ("Off", "On"))[
                value
            ]
        return _SETTINGS[index][0] + "\t" + shown

    def _change(self, step: int = 1) -> None:
        app, index = self.app, self.focus
        app.state.settings[index] = (app.state.settings[index] + step) % state.SETTING_CHOICES[
            index
        ]
        app.apply_settings()
        app.changed()
        if index == state.SOUND:
            app.sound.play(sound.HOME)
        self.items[index] = (self._label(index), self._change)
        self.paint_item(index)
        self.focus_on(index)


def create(app: "App") -> Menu:
    return _Settings(app)
