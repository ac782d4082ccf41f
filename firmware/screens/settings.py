"""Settings: switches and dials in three groups, with a line that says what the chosen one does."""

from engine import const
from firmware import events, sound
from firmware.draw.label import Label
from firmware.power import MINUTES
from firmware.saves import state as saved
from firmware.screens.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.draw.canvas import Canvas
    from firmware.stage import Stage

# In the order of State.settings: the label, and what it does.
_SETTINGS = const(
    (
        "Autoplay|Sends spare cards home for you.",
        "Guide mode|Lights the cards that can move.",
        "Winnable mark|Shows if you can still win.",
        "Winnable deals|Each random deal can be won.",
        "Four colours|Orange counts as red, blue as black.",
        "Animation|How fast the cards travel.",
        "Show clock|Shows the time on the table.",
        "Brightness|Lower saves the battery.",
        "Sound|A few quiet cues.",
        "Dim after|It goes dark a minute later.",
        "Save|Saves now. It also saves by itself.",
        "Device check|Tests the buttons and the screen.",
    )
)
_NAMES = [line[: line.find("|")] for line in _SETTINGS]
_WORDS = "Off On None Slow Normal Fast".split()  # for a switch, and then for the speed
_DIAL_WIDTH = const(18)  # in units of the layout's scale
_OTHERS = const(2)  # at the end, which are no settings
_GROUPS = 1 << saved.FOUR_COLOURS | 1 << saved.BRIGHTNESS | 1 << saved.DIM + 1


class Dial(Label):
    """A row with a picture of its value at the right, if it has `choices`."""

    value = choices = 0

    def paint(self, canvas: "Canvas") -> None:
        super().paint(canvas)
        if not self.choices or canvas.right < self.right:
            return
        value, choices = self.value, self.choices
        if choices > 2:  # Rising bars, filled as far as the value.
            for bar in range(choices):
                left = bar * 16 // choices
                self.fill(canvas, 1, left, 1 - bar if bar <= value else 2, left + 2, 3)
        else:  # A switch. Its knob is solid and at the right when on, and hollow when off.
            knob = 9 * value
            self.fill(canvas, 1, 1, -1, 14, value)
            self.fill(canvas, 1, knob + 1, -3, knob + 5, 3)
            self.fill(canvas, 1, knob, -2, knob + 6, 2)
            self.fill(canvas, value, knob + 1, -2, knob + 5, 2)

    def fill(
        self, canvas: "Canvas", inked: int, left: int, top: int, right: int, bottom: int
    ) -> None:
        """The edges are in units from the dial's left and middle."""
        unit = self.painter.layout.scale
        x, y = self.right - _DIAL_WIDTH * unit, (self.top + self.bottom) // 2
        canvas.fill(
            self.tone, inked, x + left * unit, y + top * unit, x + right * unit, y + bottom * unit
        )


class Settings(Page):
    footer = False
    label = Dial

    def show(self, index: int, text: str) -> None:
        if index >= len(_SETTINGS) - _OTHERS:
            super().show(index, text)
            return
        value, choices = self.play.settings[index], saved.SETTING_CHOICES[index]
        word = _WORDS[value > 0] if choices == 2 else "%d" % (value + 1)
        if index == saved.SPEED:
            word = _WORDS[2 + value]
        elif index == saved.DIM:
            word = "%d min" % MINUTES[value]
        row: Dial = self.rows[index]  # type: ignore[assignment]
        text = "%s\t%s" % (_NAMES[index], word)
        self.items[index] = (text,) + self.items[index][1:]
        row.value, row.choices = value, choices
        row.show(text, 0, row.right - (_DIAL_WIDTH + 1) * self.layout.scale)

    def select(self, index: int) -> None:
        super().select(index)
        note = _SETTINGS[index][len(_NAMES[index]) + 1 :]
        self.words[1:] = [note]
        self.foot.show(note)

    def handle(self, intent: int) -> None:
        if events.is_sideways(intent) and self.focus < len(_SETTINGS) - _OTHERS:
            self.change(events.step(intent))
        else:
            super().handle(intent)

    def change(self, step: int) -> None:
        play, index = self.play, self.focus
        play.set(index, (play.settings[index] + step) % saved.SETTING_CHOICES[index])
        if index == saved.FOUR_COLOURS:
            self.painter.art.four_colours = play.settings[index] == 1
        elif index == saved.SOUND:
            self.stage.sound.play(sound.HOME_CUE)
        self.show(index, self.items[index][0])


def create(stage: "Stage") -> Page:
    page = Settings(stage, "settings", stage.painter.spell("Settings\t[A]: change  [B]: back"), "")
    items: list[object] = [(name, page.change, 1) for name in _NAMES[:-_OTHERS]]
    items += [("Save", stage.open, "save"), ("Device check", stage.open, "device_check")]
    page.offer(items, _GROUPS, True)
    return page
