"""A page to read. Adafruit's libraries wrap and stack its paragraphs, and displayio draws it."""

import gc

import displayio
from adafruit_display_text import wrap_text_to_pixels
from adafruit_displayio_layout.layouts.linear_layout import LinearLayout

from firmware.draw.art import FIRST_PALETTE
from firmware.draw.tiles import Tiles, mark_palette
from firmware.draw.tones import FOCUS, FOOTER, TITLE, WHITE
from firmware.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.stage import Stage


class Ruler:
    """All that adafruit_display_text needs of a font. It is its own glyph, so none is allocated."""

    def __init__(self, widths: bytearray) -> None:
        self.widths = widths

    def get_glyph(self, code: int) -> "Ruler":
        # A suit has the width of its UTF-8's last byte.
        self.shift_x = self.widths[code if code < 128 else 128 | code & 63]
        return self


class Words:
    """All that it needs of a sentence. It splits that anew for each word, which is slow."""

    def __init__(self, text: str) -> None:
        self.words = text.split(" ")

    def split(self, mark: str) -> "list[str] | list[Words]":
        return self.words if mark == " " else [self]


class Paragraph(displayio.Group):
    """Lines of text and any pictures, with the `height` that LinearLayout stacks them by."""

    height = 0


class Sprite:
    """Stands in for the canvas, so that the art draws into a bitmap of displayio's."""

    left = top = 0

    def __init__(self, stage: "Stage", width: int, height: int) -> None:
        self.right, self.bottom = width, height
        self.bitmap = stage.device.bitmap(width, height, 4)


class Still(Screen):
    footer = True

    def __init__(self, stage: "Stage", name: str) -> None:
        super().__init__(stage, name)
        self.layout = self.painter.layout
        self.is_tight = self.painter.is_tight
        self.tiles = Tiles(stage.device, self.painter.art, self.painter.canvas.tall)

    def begin(self, title: str, keys: str = "") -> None:
        """Start the page afresh. `keys` is the footer's left half."""
        layout = self.layout
        self.close()
        self.words = [title]
        self.colours: dict[int, displayio.Palette] = {}  # which its pictures share
        self.group = group = displayio.Group()
        self.tones = [self.palette(2 * tone, 2) for tone in (WHITE, FOCUS, TITLE, FOOTER)]
        felt, yellow, title_tone, footer_tone = self.tones
        # One row of pixels, repeated.
        blank = self.stage.device.bitmap(layout.width, 1, 2)
        group.append(displayio.TileGrid(blank, pixel_shader=felt, height=layout.height))
        group.append(
            displayio.TileGrid(blank, pixel_shader=yellow, height=layout.scale, y=layout.row)
        )
        group.append(self._line(title, title_tone, 0, 0, True))
        keys = self.painter.spell(keys + "\t[B]: back")
        group.append(self._line(keys, footer_tone, 0, layout.height - layout.row, True))
        self.column = LinearLayout(0, layout.row + 3 * layout.scale, padding=4 * layout.scale)
        group.append(self.column)

    def write(self, text: str, left: int = 0, height: int = 0) -> Paragraph:
        """Add a paragraph, leaving room of this size at its left."""
        painter, layout = self.painter, self.layout
        text = painter.spell(text)
        self.words.append(text)
        room = layout.width - left - 4 * layout.scale + 1
        lines: list[str] = []
        ruler = Ruler(painter.font.widths)
        for sentence in text.replace(". ", ".\n").split("\n"):
            fits = painter.font.measure(sentence) <= room
            lines += [sentence] if fits else wrap_text_to_pixels(Words(sentence), room, ruler)
        if self.is_tight:
            gc.collect()  # Small objects then go into small gaps, and leave the long ones.
        paragraph = Paragraph()
        y = max(0, height - len(lines) * layout.row) // 2
        for line in lines:
            paragraph.append(self._line(line, self.tones[0], left, y))
            y += layout.row
        paragraph.height = max(y, height)
        self.column.add_content(paragraph)
        return paragraph

    def card(self, card: int, x: int, y: int, tint: int, height: int) -> displayio.TileGrid:
        """Only so much of its height as will show."""
        sprite = Sprite(self.stage, 2 * self.layout.tile_width, height)
        self.tiles.card(sprite, card, 0, 0, -1, 0, height)  # type: ignore[arg-type]
        return self.picture(sprite, self.tiles.palette(card, tint), x, y)

    def mark(self, mark: int, x: int, y: int) -> displayio.TileGrid:
        sprite = Sprite(self.stage, self.layout.mark_width + 1, self.layout.mark_height)
        self.tiles.mark(sprite, mark)  # type: ignore[arg-type]
        return self.picture(sprite, mark_palette(mark), x, y)

    def draw(self, whole: bool) -> None:
        display = self.stage.device.display
        if whole or display.root_group is not self.group:
            display.root_group = None  # A new root is drawn whole.
            display.root_group = self.group
            display.refresh()

    def close(self) -> None:
        self.stage.device.display.root_group = self.group = self.column = None  # type: ignore[assignment]
        if self.is_tight:
            gc.collect()

    def _line(
        self, text: str, tone: displayio.Palette, left: int, y: int, is_bar: bool = False
    ) -> displayio.TileGrid:
        """No larger than its words, since a page has the heap at its fullest; or a whole row."""
        font, layout = self.painter.font, self.layout
        width = layout.width if is_bar else font.measure(text) + 2 * layout.scale
        above = (layout.row - font.height) // 2
        bitmap = self.stage.device.bitmap(width, layout.row if is_bar else font.height, 2)
        for x, letters in self.painter.lay_out(text, 0, width):
            font.draw(bitmap, letters, x, above * is_bar)
        return displayio.TileGrid(bitmap, pixel_shader=tone, x=left, y=y if is_bar else y + above)

    def picture(self, sprite: Sprite, palette: int, x: int, y: int) -> displayio.TileGrid:
        if palette not in self.colours:
            self.colours[palette] = self.palette(FIRST_PALETTE + 3 * palette - 1, 4)
            self.colours[palette].make_transparent(0)
        return displayio.TileGrid(sprite.bitmap, pixel_shader=self.colours[palette], x=x, y=y)

    def palette(self, first: int, count: int) -> displayio.Palette:
        """Of some of the art's colours, which are RGB565 with their bytes swapped."""
        palette = displayio.Palette(count)
        for index in range(count):
            swapped = self.painter.art.colours[first + index]
            packed = (swapped & 255) << 8 | swapped >> 8
            palette[index] = packed >> 11 << 19 | (packed >> 5 & 63) << 10 | (packed & 31) << 3
        return palette
