"""Measurements of the real handheld, and its buttons, ticked as they are pressed."""

from engine import const
from firmware import VERSION, events
from firmware.draw.tones import FOCUS, PALE, PANEL, WHITE
from firmware.screen import FOR_PLAY
from firmware.screens.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.device import Device
    from firmware.screens import Stage

_PASSES = const(3000)


def _time_passes(device: "Device") -> int:
    """A pass, the unit of docs/figures.md, is one turn of this loop."""
    started = device.ticks()
    x = 0
    for i in range(_PASSES):
        x = (x + i) & 1023
    return (device.ticks() - started) & events.TICKS_MASK


class Check(Page):
    needs = FOR_PLAY[:3]  # the menu, which B goes back to

    def __init__(self, stage: "Stage") -> None:
        super().__init__(stage, "device_check")
        device = stage.device
        elapsed = _time_passes(device)
        board, python, free = device.about()
        self.begin("Device check\tGame " + VERSION, "")
        self.row(board.replace("_", " "), WHITE)  # The font has a star in its place.
        self.row(python, WHITE)
        self.y += 3 * self.layout.scale
        self.row("Free heap\t" + ("-" if free is None else "%d KB" % (free // 1024)), WHITE)
        self._redraw = self.row("Full redraw", WHITE)
        self.row("Passes a second\t%s" % (_PASSES // elapsed * 1000 if elapsed else "-"), WHITE)
        self.row("  on an emulated PyBadge\t196000", PALE)
        self.y += 3 * self.layout.scale
        self.row("Press each button to tick it:", WHITE)
        self._lines = [(self.row("", PANEL), self.sprite) for _ in range(2)]
        self._down = self._tried = 0
        self._draw()
        self._leaving = False
        self._started = device.ticks()

    @property
    def tools(self) -> int:
        return 0

    def handle(self, intent: int) -> None:
        # B leaves once it is let go, so that its light can be seen too.
        self._leaving = self._leaving or intent == events.B or intent == events.CANCEL
        self.update(0)

    def update(self, elapsed: int) -> None:
        if self._started >= 0:
            # The page has just gone to the screen, whole.
            elapsed = (self.stage.device.ticks() - self._started) & events.TICKS_MASK
            self.painter.write(self._redraw, "\t%d ms" % elapsed)
            self._started = -1
        down = self.stage.buttons.down
        if down != self._down:
            self._down = down
            self._tried |= down
            self._draw()
        if self._leaving and not down >> events.B & 1:
            self.stage.back()

    def _draw(self) -> None:
        names = tuple("Up Down Left Right".split()) + self.stage.device.button_names
        for row, (bitmap, sprite) in enumerate(self._lines):
            sprite.pixel_shader = self.painter.tones[FOCUS if self._down >> 4 * row & 15 else PANEL]
            bitmap.fill(0)
            for index in range(4):
                button = 4 * row + index
                text = names[button] + ("@" if self._tried >> button & 1 else "")
                self.painter.write(bitmap, text, index * self.layout.width // 4)


def create(stage: "Stage") -> Page:
    return Check(stage)
