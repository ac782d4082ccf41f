"""Our proportional font. firmware/art/README.md describes its files and its symbols."""

from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from displayio import Bitmap

    from firmware.device import Device

SPACE = const(32)  # the first glyph


class Font:
    """Text is drawn from its UTF-8. A suit's last byte is its glyph, and the others are blank."""

    def __init__(
        self, device: "Device", sheet: "Bitmap", starts: "array[int]", widths: bytearray
    ) -> None:
        self.blit = device.bitmaptools.blit
        self.sheet = sheet
        self.starts = starts  # of each glyph in the sheet, from SPACE
        self.widths = widths  # by code
        self.height = sheet.height

    def measure(self, text: str) -> int:
        return self.span(text.encode())

    def span(self, letters: bytes) -> int:
        widths, width = self.widths, 0
        for code in letters:
            width += widths[code]
        return width

    def draw(self, bitmap: "Bitmap", letters: bytes, x: int, y: int) -> None:
        """Set the inked pixels to 1, as far as they lie in the bitmap."""
        widths, starts, sheet = self.widths, self.starts, self.sheet
        blit, edge, height = self.blit, bitmap.width, self.height
        above = -y if y < 0 else 0
        y += above
        for code in letters:
            end = x + widths[code]
            if end > 0 and end > x and code != SPACE:
                left = starts[code - SPACE]
                right = left + end - x - 1  # A glyph's last column is blank.
                if x < 0:
                    left -= x
                    x = 0
                blit(bitmap, sheet, x, y, left, above, right, height, skip_source_index=0)
            x = end
            if x >= edge:
                break
