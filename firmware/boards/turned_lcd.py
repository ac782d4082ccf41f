"""A screen that is mounted on its side or its head.

displayio never tells the controller of a rotation: it turns the pixels. So this does the same.
"""

from ulab import numpy

from firmware.boards.lcd import Lcd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busdisplay import BusDisplay


class TurnedLcd(Lcd):
    def __init__(self, display: "BusDisplay", column: int, row: int) -> None:
        super().__init__(display.bus, column, row)  # type: ignore[arg-type]
        self._rotation = display.rotation
        self.size = display.width, display.height

    def show(self, x: int, y: int, width: int, height: int, pixels: memoryview) -> None:
        rows = numpy.frombuffer(pixels, dtype=numpy.uint16).reshape((height, width))  # type: ignore[attr-defined]
        from_right, from_bottom = self.size[0] - x - width, self.size[1] - y - height
        if self._rotation == 90:
            super().show(from_bottom, x, height, width, rows[::-1].T.flatten())
        elif self._rotation == 180:
            super().show(from_right, from_bottom, width, height, rows[::-1, ::-1].flatten())
        else:
            super().show(y, from_right, height, width, rows.T[::-1].flatten())
