"""There is no frame buffer. The screen is composed a small piece at a time, and each is sent whole.

So nothing is ever blanked and then drawn again.
"""

from firmware.draw.tones import WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    from displayio import Bitmap

    from firmware.device import Device
    from firmware.draw.art import Art
    from firmware.draw.font import Font

    Parts = tuple[tuple[int, bytes], ...]  # letters, and where they begin

    class Scene(Protocol):
        def paint(self, canvas: "Canvas") -> None:
            """Paint every pixel of the canvas, the lowest things first."""


class Canvas:
    """The piece from `left` and `top` to `right` and `bottom`. All places are the screen's.

    A bitmap cannot change its width, so there is a tall one for columns and a wide one for text.
    """

    left = top = right = bottom = 0
    is_tall = True
    pixels: memoryview  # of the bitmap

    def __init__(self, device: "Device", art: "Art", font: "Font", width: int, height: int) -> None:
        """The wide bitmap has this `width`, and the tall one this `height`."""
        layout = art.layout
        self.lcd = device.lcd
        self.tools = device.bitmaptools
        self.font = font
        self.colours = art.colours
        self._screen_width = layout.width
        self.tall = self.bitmap = device.bitmap(layout.mark_width + 1, height, 65536)
        self.wide = self.spare = device.bitmap(width, layout.tile_height + 1, 65536)
        self.numbers = device.numbers(self.wide), device.numbers(self.tall)
        # One number for ulab, which would turn a plain one into a float, and leave garbage.
        self.value = device.bitmap(2, 1, 65536)
        self.number = device.numbers(self.value)[:1]

    def send(
        self, scene: "Scene", left: int, top: int, right: int, bottom: int, bitmap: "Any" = None
    ) -> None:
        """Have the scene paint an area, and perhaps a little more to its sides.

        A scene with no text may bring a bitmap of its own.
        """
        if bitmap is None:
            bitmap = self.tall if right - left <= self.tall.width else self.wide
        self.bitmap = bitmap
        self.is_tall = is_tall = bitmap is self.tall
        self.spare = self.wide if is_tall else self.tall
        self.pixels = pixels = memoryview(bitmap)  # type: ignore[arg-type]
        width, rows = bitmap.width, bitmap.height
        last = self._screen_width - width
        while top < bottom:
            if rows > bottom - top:
                rows = bottom - top
                pixels = pixels[: width * rows]
            self.top, self.bottom, x = top, top + rows, left
            while x < right:
                self.left = x = x if x < last else last
                self.right = x + width
                scene.paint(self)
                self.lcd.show(x, top, width, rows, pixels, self.spare)
                x += width
            top += rows

    def clear(self, tone: int) -> None:
        self.bitmap.fill(self.colours[2 * tone])

    def fill(self, tone: int, inked: int, left: int, top: int, right: int, bottom: int) -> None:
        """Fill a rectangle with a tone's ink, or with its paper."""
        colour, x, y = self.colours[2 * tone + inked], self.left, self.top
        if left <= x and top <= y and right >= self.right and bottom >= self.bottom:
            self.bitmap.fill(colour)  # ten times as quick
        elif right > x and left < self.right and bottom > y and top < self.bottom:
            left, top = max(left, x) - x, max(top, y) - y
            right, bottom = min(right, self.right) - x, min(bottom, self.bottom) - y
            if left < right and top < bottom:
                self.tools.fill_region(self.bitmap, left, top, right, bottom, colour)

    def paste(
        self, source: "Bitmap", x: int, y: int, left: int, right: int, rows: int, clear: int
    ) -> None:
        """Lay down some columns of a bitmap, but for the `clear` colour. It may overhang a side."""
        x -= self.left
        y -= self.top
        if right - left == source.width == self.bitmap.width and not x:
            self.tools.arrayblit(self.bitmap, source, 0, y, right, y + rows, clear)  # quicker
            return
        if x < 0:
            left -= x
            x = 0
        self.tools.blit(self.bitmap, source, x, y, left, 0, right, rows, skip_source_index=clear)

    def text(self, tone: int, parts: "Parts", y: int, top: int, bottom: int) -> None:
        """Fill these rows, across the whole canvas, with letters on their paper.

        The font only gives 1. So the paper is first laid as far below its colour as that is
        below the ink, and one sum then brings both right. If it has other rows, it must be felt.
        """
        bitmap, first, left = self.bitmap, self.top, self.left
        paper, rise = self.colours[2 * tone], self.colours[2 * tone + 1] - 1
        start, end = max(top, first) - first, min(bottom, self.bottom) - first
        pixels, is_part = self.numbers[self.is_tall], start or bottom < self.bottom
        if is_part or self.is_tall:
            pixels = pixels[start * bitmap.width : end * bitmap.width]
        if is_part:
            self.add(pixels, paper - rise - self.colours[2 * WHITE])
        else:
            bitmap.fill(paper - rise & 0xFFFF)
        if y < self.bottom and y + self.font.height > first:
            for x, letters in parts:
                if x < self.right:
                    self.font.draw(bitmap, letters, x - left, y - first)
        self.add(pixels, rise)

    def add(self, pixels: "Any", amount: int) -> None:
        self.value.fill(amount & 0xFFFF)
        pixels += self.number
