"""Settings: switches and dials in three groups, with a line that says what the chosen one does."""

from engine import const
from firmware import events, sound
from firmware.power import MINUTES
from firmware.saves import state as saved
from firmware.screens.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.stage import Stage

# In the order of State.settings: the label, and what it does.
_SETTINGS = (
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
_NAMES = [line[: line.find("|")] for line in _SETTINGS]
_SWITCH = "Off On".split()
_SPEEDS = "None Slow Normal Fast".split()
_OTHERS = const(2)  # at the end, which are no settings
_GROUPS = 1 << saved.FOUR_COLOURS | 1 << saved.BRIGHTNESS | 1 << saved.DIM + 1


class Settings(Page):
    footer = False

    def show(self, index: int, text: str) -> None:
        if index >= len(_SETTINGS) - _OTHERS:
            super().show(index, text)
            return
        value, unit = self.play.settings[index], self.layout.scale
        choices = saved.SETTING_CHOICES[index]
        word = _SWITCH[value > 0] if choices == 2 else "%d" % (value + 1)
        if index == saved.SPEED:
            word = _SPEEDS[value]
        elif index == saved.DIM:
            word = "%d min" % MINUTES[value]
        row = self.rows[index]
        text = "%s\t%s" % (_NAMES[index], word)
        self.items[index] = (text,) + self.items[index][1:]
        x, middle = row.right - 18 * unit, (row.top + row.bottom) // 2
        row.show(text, 0, x - unit)
        # Each box is 1 for ink or 0, and its edges in units from the dial's left and middle.
        if choices > 2:  # Rising bars, filled as far as the value.
            lefts = [bar * 16 // choices for bar in range(choices)]
            rises = [2 + bar if bar <= value else 1 for bar in range(choices)]
            boxes = [(1, left, 3 - rise, left + 2, 3) for left, rise in zip(lefts, rises)]
        else:  # A switch. Its knob is solid and at the right when on, and hollow when off.
            knob = 9 * value
            boxes = [(1, 1, -1, 14, value), (1, knob + 1, -3, knob + 5, 3)]
            boxes += [(1, knob, -2, knob + 6, 2), (value, knob + 1, -2, knob + 5, 2)]
        row.boxes = tuple(
            (inked, x + left * unit, middle + top * unit, x + right * unit, middle + bottom * unit)
            for inked, left, top, right, bottom in boxes
        )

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
