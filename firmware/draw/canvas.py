"""There is no frame buffer. The screen is composed a small piece at a time, and each is sent whole.

So nothing is ever blanked and then drawn again.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from typing import Protocol

    from displayio import Bitmap

    from firmware.device import Device
    from firmware.draw.font import Font
    from firmware.draw.layout import Layout

    class Scene(Protocol):
        def paint(self, canvas: "Canvas") -> None:
            """Paint every pixel of the canvas, the lowest things first."""


class Canvas:
    """The piece from `left` and `top` to `right` and `bottom`. All places are the screen's.

    A bitmap cannot change its width, so there is a tall one for columns and a wide one for text.
    """

    left = top = right = bottom = 0

    def __init__(
        self, device: "Device", layout: "Layout", font: "Font", colours: "array[int]"
    ) -> None:
        self._lcd = device.lcd
        self._tools = device.bitmaptools
        self._font = font
        self._colours = colours
        self._screen_width = layout.width
        self._tall = self._bitmap = device.bitmap(layout.mark_width + 1, layout.tall_piece, 65536)
        self._wide = self._spare = device.bitmap(layout.wide_piece, layout.tile_height + 1, 65536)

    def send(self, scene: "Scene", left: int, top: int, right: int, bottom: int) -> None:
        """Have the scene paint an area, and perhaps a little more to its sides."""
        narrow = right - left <= self._tall.width
        self._bitmap = bitmap = self._tall if narrow else self._wide
        self._spare = self._wide if narrow else self._tall
        width = bitmap.width
        while top < bottom:
            self.top = top
            self.bottom = min(top + bitmap.height, bottom)
            rows = self.bottom - top
            pixels = memoryview(bitmap)[: width * rows]  # type: ignore[arg-type]
            self.right = left
            while self.right < right:
                self.left = min(self.right, self._screen_width - width)
                self.right = self.left + width
                scene.paint(self)
                self._lcd.show(self.left, top, width, rows, pixels)
            top = self.bottom

    def clear(self, tone: int) -> None:
        self._bitmap.fill(self._colours[2 * tone])

    def fill(self, tone: int, inked: int, left: int, top: int, right: int, bottom: int) -> None:
        """Fill a rectangle with a tone's ink, or with its paper."""
        bitmap, colour = self._bitmap, self._colours[2 * tone + inked]
        left, top = max(left, self.left) - self.left, max(top, self.top) - self.top
        right, bottom = min(right, self.right) - self.left, min(bottom, self.bottom) - self.top
        if right - left == bitmap.width and bottom - top == self.bottom - self.top:
            bitmap.fill(colour)  # ten times as quick
        elif left < right and top < bottom:
            self._tools.fill_region(bitmap, left, top, right, bottom, colour)

    def paste(self, pixels: "Bitmap", x: int, y: int, width: int, rows: int) -> None:
        """Lay down a picture in which 0 is transparent. It may overhang only at the sides."""
        tools = self._tools
        y -= self.top
        if self.left <= x and x + width <= self.right:
            x -= self.left
            tools.arrayblit(self._bitmap, pixels, x, y, x + width, y + rows, 0)
            return
        # Only the slower blit can leave out some columns.
        hidden = max(0, self.left - x)
        x += hidden - self.left
        tools.arrayblit(self._spare, pixels, 0, 0, width, rows)
        tools.blit(
            self._bitmap, self._spare, x, y, x1=hidden, y1=0, x2=width, y2=rows, skip_source_index=0
        )

    def text(self, tone: int, letters: "bytes | bytearray", x: int, y: int) -> None:
        """Write on the tone's paper, which must be there already."""
        bitmap, spare = self._bitmap, self._spare
        x -= self.left
        y -= self.top
        end = min(y + self._font.height, self.bottom - self.top)
        if end <= max(y, 0) or x >= bitmap.width:
            return
        right = min(self._font.draw(bitmap, letters, x, y), bitmap.width)
        x, y = max(x, 0), max(y, 0)
        # The font has one bit a pixel. So the ink is laid on afterwards, wherever no paper is left.
        paper = self._colours[2 * tone]
        if x < right:
            spare.fill(self._colours[2 * tone + 1])
        while x < right:
            width = min(spare.width, right - x)
            self._tools.blit(bitmap, spare, x, y, x2=width, y2=end - y, skip_dest_index=paper)
            x += width
