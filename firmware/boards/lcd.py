"""The screen's controller. Nothing else knows one of its commands."""

from struct import pack_into

from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Bitmap
    from fourwire import FourWire

# The ST7735, the ST7789 and the ILI9341 share these.
_SLEEP_IN = const(0x10)
_SLEEP_OUT = const(0x11)
_COLUMNS = const(0x2A)
_ROWS = const(0x2B)
_PIXELS = const(0x2C)


class Lcd:
    """An upright screen, whose glass begins at this column and row of the controller's memory."""

    def __init__(self, bus: "FourWire", column: int = 0, row: int = 0) -> None:
        self.send = bus.send
        self.column, self.row = column, row
        self.span = bytearray(4)

    def show(
        self, x: int, y: int, width: int, height: int, pixels: memoryview, spare: "Bitmap"
    ) -> None:
        """Fill a rectangle, row by row, with RGB565 whose high byte comes first.

        A screen that is turned does that in the `spare` bitmap.
        """
        send, span = self.send, self.span
        x += self.column
        y += self.row
        pack_into(">HH", span, 0, x, x + width - 1)
        send(_COLUMNS, span)
        pack_into(">HH", span, 0, y, y + height - 1)
        send(_ROWS, span)
        send(_PIXELS, pixels)

    def sleep(self, asleep: bool) -> None:
        self.send(_SLEEP_IN if asleep else _SLEEP_OUT, b"")
