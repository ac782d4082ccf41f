"""A screen that is mounted on its side or its head.

displayio never tells the controller of a rotation: it turns the pixels. So this does the same.
"""

from ulab import numpy

from firmware.boards.lcd import Lcd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from busdisplay import BusDisplay
    from displayio import Bitmap


class TurnedLcd(Lcd):
    def __init__(self, display: "BusDisplay", column: int, row: int) -> None:
        super().__init__(display.bus, column, row)  # type: ignore[arg-type]
        self.rotation = display.rotation
        self.size = display.width, display.height

    def show(
        self, x: int, y: int, width: int, height: int, pixels: memoryview, spare: "Bitmap"
    ) -> None:
        room = memoryview(spare)  # type: ignore[arg-type]
        rows, step = _as_picture(pixels, width, height), len(room) // width
        right = self.size[0] - x - width
        for first in range(0, height, step):
            end = min(first + step, height)
            part, top, bottom = rows[first:end], y + first, self.size[1] - y - end
            if self.rotation == 90:
                left, top, part = bottom, x, part[::-1].T
            elif self.rotation == 180:
                left, top, part = right, bottom, part[::-1, ::-1]
            else:
                left, top, part = top, right, part.T[::-1]
            down, across = part.shape
            turned = room[: across * down]
            # To assign it, ulab would first make a copy, for which the heap may have no gap.
            picture = _as_picture(turned, across, down)
            spare.fill(0)
            picture += part
            super().show(left, top, across, down, turned, spare)


def _as_picture(pixels: memoryview, width: int, height: int) -> "Any":
    """The same memory, by row and column."""
    return numpy.frombuffer(pixels, dtype=numpy.uint16).reshape((height, width))  # type: ignore[attr-defined]
