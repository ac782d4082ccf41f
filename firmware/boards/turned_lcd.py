"""A screen that is mounted on its side or its head.

displayio never tells the controller of a rotation: it turns the pixels. So this does the same.
"""

from array import array

from ulab import numpy

from engine import const
from firmware.boards.lcd import Lcd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from busdisplay import BusDisplay

_MOST_PIXELS = const(900)  # that are turned at a time


class TurnedLcd(Lcd):
    def __init__(self, display: "BusDisplay", column: int, row: int) -> None:
        super().__init__(display.bus, column, row)  # type: ignore[arg-type]
        self.rotation = display.rotation
        self.size = display.width, display.height
        # It is made now: later, the heap may have no gap that long.
        self.pixels = memoryview(array("H", range(_MOST_PIXELS)))

    def show(self, x: int, y: int, width: int, height: int, pixels: memoryview) -> None:
        rows, step = _as_picture(pixels, width, height), _MOST_PIXELS // width
        right = self.size[0] - x - width
        for first in range(0, height, step):
            end = min(first + step, height)
            part, top, bottom = rows[first:end], y + first, self.size[1] - y - end
            if self.rotation == 90:
                self.put(bottom, x, part[::-1].T)
            elif self.rotation == 180:
                self.put(right, bottom, part[::-1, ::-1])
            else:
                self.put(top, right, part.T[::-1])

    def put(self, x: int, y: int, part: "Any") -> None:
        height, width = part.shape
        pixels = self.pixels[: width * height]
        _as_picture(pixels, width, height)[:, :] = part
        super().show(x, y, width, height, pixels)


def _as_picture(pixels: memoryview, width: int, height: int) -> "Any":
    """The same memory, by row and column."""
    return numpy.frombuffer(pixels, dtype=numpy.uint16).reshape((height, width))  # type: ignore[attr-defined]
