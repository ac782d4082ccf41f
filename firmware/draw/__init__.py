"""The painter: it measures, wraps and draws all text. It knows no game.

Text goes into strips: bitmaps of one bit a pixel, a row high and the screen wide, that are made
once and lent to whichever screen is open. A strip takes its two colours from a tone.
"""

import displayio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.draw.art import Art
    from firmware.draw.font import Font


class Painter:
    def __init__(
        self,
        art: "Art",
        font: "Font",
        strips: list[displayio.Bitmap],
        tones: list[displayio.Palette],
        names: tuple[str, ...],
    ) -> None:
        """`names` are the board's words for A, B, Start and Select, and for how to restart it."""
        self.layout = layout = art.layout
        self.art = art
        self.font = font
        self.strips = strips
        self.tones = tones
        self._blank = displayio.Bitmap(layout.width, 1, 2)
        self._names = names

    def spell(self, text: str) -> str:
        """Put the board's own words in place of [A], [B], [Start], [Select] and [Restart]."""
        if "[" in text:
            for index, name in enumerate(("[A]", "[B]", "[Start]", "[Select]", "[Restart]")):
                text = text.replace(name, self._names[index])
        return text

    def sprite(self, bitmap: displayio.Bitmap, tone: int, y: int) -> displayio.TileGrid:
        return displayio.TileGrid(bitmap, pixel_shader=self.tones[tone], y=y)

    def block(self, tone: int, y: int, height: int) -> displayio.TileGrid:
        """A plain band across the screen, from one row of pixels repeated."""
        return displayio.TileGrid(self._blank, pixel_shader=self.tones[tone], height=height, y=y)

    def write(self, bitmap: displayio.Bitmap, text: str, left: int = 0, right: int = 0) -> None:
        """Add a line between two edges, by default the bitmap's.

        Tabs divide it: the first part goes left, the last right, and others are centred between.
        """
        font, margin = self.font, 2 * self.layout.scale
        room = (right or bitmap.width) - left - 2 * margin + 1  # a letter ends in a blank pixel
        y = (bitmap.height - font.height + 1) // 2
        parts = text.split("\t")
        for index, part in enumerate(parts):
            if part:
                x = index and (room - font.measure(part)) * index // (len(parts) - 1)
                font.draw(bitmap, part.encode(), left + margin + x, y)

    def rewrite(self, bitmap: displayio.Bitmap, text: str, left: int = 0, right: int = 0) -> None:
        bitmap.fill(0)
        self.write(bitmap, text, left, right)

    def wrap(self, text: str, width: int, count: int) -> list[str]:
        """Lines for `write`, broken between sentences if that needs no more than `count`."""
        measure = self.font.measure
        width -= 4 * self.layout.scale - 1
        if measure(text) <= width:
            return [text]
        lines = [""]
        used, space = 0, measure(" ")
        for sentence in text.replace(". ", ".\n").replace(": ", ":\n").split("\n"):
            size = measure(sentence)
            for part in (sentence,) if count and size <= width else sentence.split():
                size = measure(part)
                if used and used + space + size > width:
                    lines.append("")
                    used = 0
                lines[-1] += " " + part if used else part
                used += space + size if used else size
        if count and len(lines) > count:
            return self.wrap(text, width + 4 * self.layout.scale - 1, 0)
        return lines
