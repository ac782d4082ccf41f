"""Settings: switches and dials in three groups, with a line that says what the chosen one does."""

from bitmaptools import fill_region

from firmware import events, sound
from firmware.backlight import MINUTES
from firmware.loader import load
from firmware.saves import state as saved
from firmware.screens.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screens import Stage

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
)
_GROUPS = 1 << saved.FOUR_COLOURS | 1 << saved.BRIGHTNESS


class Settings(Page):
    footer = False
    needs = ("firmware.draw.assets",)

    def show(self, index: int, text: str) -> None:
        value, unit = self.play.settings[index], self.layout.scale
        choices = saved.SETTING_CHOICES[index]
        word = "Off On".split()[value > 0] if choices == 2 else "%d" % (value + 1)
        if index == saved.SPEED:
            word = "None Slow Normal Fast".split()[value]
        elif index == saved.DIM:
            word = "%d min" % MINUTES[value]
        bitmap = self.lines[index]
        label = text.split("\t")[0]
        self.items[index] = (label + "\t" + word,) + self.items[index][1:]
        x, middle = bitmap.width - 18 * unit, bitmap.height // 2
        self.painter.rewrite(bitmap, label + "\t" + word, 0, x - unit)
        if choices > 2:
            # Rising bars, filled as far as the value.
            for bar in range(choices):
                left, floor = x + bar * 16 // choices * unit, middle + 3 * unit
                rise = 2 + bar if bar <= value else 1
                fill_region(bitmap, left, floor - rise * unit, left + 2 * unit, floor, 1)
            return
        # A switch. Its knob is solid and at the right when on, and hollow when off.
        top, floor, left = middle - 3 * unit, middle + 3 * unit, x + 9 * unit * value
        fill_region(bitmap, x + unit, middle - unit, x + 14 * unit, middle + unit * value, 1)
        fill_region(bitmap, left + unit, top, left + 5 * unit, floor, 1)
        fill_region(bitmap, left, top + unit, left + 6 * unit, floor - unit, 1)
        fill_region(bitmap, left + unit, top + unit, left + 5 * unit, floor - unit, value)

    def select(self, index: int) -> None:
        super().select(index)
        note = _SETTINGS[index].split("|")[1]
        self.words[1:] = [note]
        self.painter.rewrite(self.foot, note)

    def handle(self, intent: int) -> None:
        if intent == events.LEFT or intent == events.RIGHT:
            self.change(1 if intent == events.RIGHT else -1)
        else:
            super().handle(intent)

    def change(self, step: int) -> None:
        play, index = self.play, self.focus
        play.change(index, (play.settings[index] + step) % saved.SETTING_CHOICES[index])
        if index == saved.FOUR_COLOURS:
            load("firmware.draw.assets").colour(self.painter.art, play.settings[index])
        elif index == saved.SOUND:
            self.stage.sound.play(sound.HOME)
        self.show(index, self.items[index][0])


def create(stage: "Stage") -> Page:
    page = Settings(stage, "settings")
    page.begin(stage.painter.spell("Settings\t[A]: change  [B]: back"), "\t")
    page.offer([(line.split("|")[0], page.change, 1) for line in _SETTINGS], _GROUPS)
    return page
