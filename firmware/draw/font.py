"""Our proportional font. firmware/art/README.md describes its files and its symbols."""

from collections import namedtuple

import bitmaptools
import displayio

from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

FIRST = const(32)

# What adafruit_display_text reads of a glyph in order to wrap text.
Glyph = namedtuple("Glyph", "shift_x")


class Font:
    """Text is drawn from its UTF-8. A suit's last byte is its glyph, and the others are blank."""

    def __init__(self, bitmap: displayio.Bitmap, starts: "array[int]", widths: bytearray) -> None:
        self._sheet = bitmap
        self._starts = starts  # of each glyph in the bitmap, from FIRST
        self.widths = widths  # by code
        self.height = bitmap.height

    def get_glyph(self, code: int) -> Glyph:
        return Glyph(self.widths[code if code < 128 else 128 | code & 63])

    def measure(self, text: str) -> int:
        widths, width = self.widths, 0
        for code in text.encode():
            width += widths[code]
        return width

    def draw(self, bitmap: displayio.Bitmap, data: bytes | bytearray, x: int, y: int) -> None:
        widths, starts, sheet = self.widths, self._starts, self._sheet
        height, blit = self.height, bitmaptools.blit
        for code in data:
            width = widths[code]
            if width and code != FIRST:
                left = starts[code - FIRST]
                blit(bitmap, sheet, x, y, x1=left, y1=0, x2=left + width, y2=height)
            x += width
