"""Our proportional font. firmware/art/README.md describes its files and its symbols."""

from array import array
from collections import namedtuple

import bitmaptools
import displayio

from engine import const
from firmware.draw.art import read_sheet
from firmware.loader import data_path

_FIRST = const(32)
_COUNT = const(135)

# What adafruit_display_text reads of a glyph in order to wrap text.
Glyph = namedtuple("Glyph", "shift_x")


class Font:
    """Text is drawn from its UTF-8. A suit's last byte is its glyph, and the others are blank."""

    def __init__(self, large: bool) -> None:
        name = "art/font240.txt" if large else "art/font160.txt"
        self.height = 14 if large else 8
        self._starts = starts = array("H", bytearray(2 * _COUNT))
        self.widths = widths = bytearray(256)
        x = 0
        with open(data_path(name), "rb") as file:
            for index, digit in enumerate(file.read(_COUNT)):
                starts[index] = x
                widths[_FIRST + index] = digit - 48
                x += digit - 48
        self._sheet = read_sheet(name, x, self.height, 2, _COUNT + 1)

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
            if width and code != _FIRST:
                left = starts[code - _FIRST]
                blit(bitmap, sheet, x, y, x1=left, y1=0, x2=left + width, y2=height)
            x += width
