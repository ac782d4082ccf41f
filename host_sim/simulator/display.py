"""A screen in memory: a panel that takes windows and pixels, and a displayio display on top.

Blinka's own BusDisplay imports `microcontroller`, which probes for hardware, prints warnings and
fails on some desktops. So this drives the root group through the same private methods instead.
"""

import struct
from typing import Any

import displayio
import numpy
from displayio._structs import TransformStruct
from PIL import Image

from host_sim.simulator.compose import compose

# Blinka's thread wakes every millisecond to refresh displays, of which it has none.
displayio._stop_background()

_COLUMNS, _ROWS, _PIXELS = 0x2A, 0x2B, 0x2C


class Panel:
    """What is at the far end of the display's bus."""

    def __init__(self, width: int, height: int) -> None:
        self.memory = numpy.zeros((height, width), ">u2")
        self.pixels_sent = 0
        self._window = {_COLUMNS: slice(0, width), _ROWS: slice(0, height)}

    def send(self, command: int, data: Any) -> None:
        """Pixels must fill their window exactly."""
        if command == _PIXELS:
            area = self.memory[self._window[_ROWS], self._window[_COLUMNS]]
            area[:] = numpy.frombuffer(data, ">u2").reshape(area.shape)
            self.pixels_sent += area.size
        elif command in self._window:
            first, last = struct.unpack(">HH", data)
            self._window[command] = slice(first, last + 1)


class Display:
    """It draws only when it has a new root group, since no page changes one that is showing."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.auto_refresh = True
        self.bus = Panel(width, height)
        self._brightness = 1.0
        self._root: Any = None
        self._root_is_new = False

    @property
    def redrawn(self) -> int:
        """How many pixels have been sent to the screen so far."""
        return self.bus.pixels_sent

    @property
    def brightness(self) -> float:
        return self._brightness

    @brightness.setter
    def brightness(self, level: float) -> None:
        if not 0 <= level <= 1:
            raise ValueError("brightness must be 0-1")
        self._brightness = level

    @property
    def root_group(self) -> Any:
        return self._root

    @root_group.setter
    def root_group(self, group: Any) -> None:
        if group is self._root:
            return
        if group is not None:
            if group._in_group:
                raise ValueError("Group already used")
            group._update_transform(TransformStruct())
        if self._root is not None:
            self._root._in_group = False
        self._root = group
        self._root_is_new = True

    def refresh(self) -> bool:
        if self._root_is_new:
            self._root_is_new = False
            picture = numpy.asarray(compose(self._root, (self.width, self.height)), numpy.uint16)
            red, green, blue = picture.transpose(2, 0, 1)
            self.bus.memory[:] = red >> 3 << 11 | green >> 2 << 5 | blue >> 3
            self.bus.pixels_sent += self.bus.memory.size
        return True

    def image(self) -> Image.Image:
        """What the screen shows, at its own size and whatever the brightness."""
        pixels = self.bus.memory.astype("<u2").tobytes()
        return Image.frombytes("RGB", (self.width, self.height), pixels, "raw", "BGR;16")
