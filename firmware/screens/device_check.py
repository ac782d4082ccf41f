"""Measurements of the real handheld, and its buttons, ticked as they are pressed."""

import gc

from engine import const
from firmware import VERSION, events
from firmware.draw.tones import FOCUS, PALE, PANEL, WHITE
from firmware.screens.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.device import Device
    from firmware.stage import Stage

_PASSES = const(3000)


def _time_passes(device: "Device") -> int:
    """A pass, the unit of docs/figures.md, is one turn of this loop."""
    started = device.ticks()
    x = 0
    for i in range(_PASSES):
        x = (x + i) & 1023
    return (device.ticks() - started) & events.TICKS_MASK


class Check(Page):
    def __init__(self, stage: "Stage") -> None:
        super().__init__(stage, "device_check", "Device check\tGame " + VERSION, "\t[B]: back")
        device = stage.device
        elapsed = _time_passes(device)
        gc.collect()
        (board, python), free = device.about(), device.free_heap()
        self.row(board.replace("_", " "), WHITE)  # The font has a star in its place.
        self.row(python, WHITE)
        self.skip(3)
        self.row("Free heap\t" + ("-" if free is None else "%d KB" % (free // 1024)), WHITE)
        self._redraw = self.row("Full redraw", WHITE)
        self.row("Passes a second\t%s" % (_PASSES // elapsed * 1000 if elapsed else "-"), WHITE)
        self.row("  on an emulated PyBadge\t196000", PALE)
        self.skip(3)
        self.row("Press each button to tick it:", WHITE)
        self.lines = [self.row("", PANEL) for _ in range(2)]
        self.down = self._tried = 0
        self.tick()
        self._started = device.ticks()

    @property
    def tools(self) -> int:
        return 0

    def handle(self, intent: int) -> None:
        self.update(0)
        if events.is_back(intent):
            self.draw(False)  # so that its light can be seen too
            self.stage.back()

    def update(self, elapsed: int) -> None:
        if self._started >= 0:
            # The page has just gone to the screen, whole.
            elapsed = (self.stage.device.ticks() - self._started) & events.TICKS_MASK
            self._redraw.write("\t%d ms" % elapsed)
            self._started = -1
        down = self.stage.buttons.down
        if down != self.down:
            self.down = down
            self._tried |= down
            self.tick()

    def tick(self) -> None:
        names = tuple("Up Down Left Right".split()) + self.stage.device.button_names
        for row, label in enumerate(self.lines):
            label.set_tone(FOCUS if self.down >> 4 * row & 15 else PANEL)
            label.parts = ()
        for button, name in enumerate(names):
            text = name + ("@" if self._tried >> button & 1 else "")
            self.lines[button // 4].write(text, button % 4 * self.layout.width // 4)


def create(stage: "Stage") -> Page:
    return Check(stage)
