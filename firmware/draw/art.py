"""Draws cards, empty places and marks from the pixel file. See firmware/art/README.md."""

from engine import const
from engine.position import CLOSED, FLOOR, HOME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from displayio import Bitmap

    from firmware.device import Device, PixelFile
    from firmware.draw.canvas import Canvas
    from firmware.draw.layout import Layout
    from firmware.draw.strips import Strips

PIXEL_FILE = "art/pixels%d.bin"
STRIP_FILE = "art/strips%d.bin"
STRIPS = const(670)

# Bits of a card's look.
COMPACT = const(1)
STUB = const(2)

# The tints of a card's paper.
GOLDEN = const(1)
PINK = const(2)
GREEN = const(3)

# Marks. A frame is a pair: a cap above the cards, then a cap below.
CURSOR = const(0)
HELD = const(2)
TARGET = const(4)
HINTED = const(6)
POINTER = const(8)
MARKS = const(9)

# Palettes, of three colours each. These three come again for each tint.
BLACK = const(0)
RED = const(1)
EMPTY = const(2)
_INKS = (BLACK, RED, RED, BLACK)  # by suit
FOUR_COLOURS = const(12)  # clubs, then diamonds
_FRAMES = const(14)
INDEXES = const(18)  # 1, 2 and 3, which is what displayio wants in place of colours

# The colours: two for each tone, and then the palettes.
FIRST_PALETTE = const(32)
COLOURS = const(FIRST_PALETTE + 3 * INDEXES)

# The tiles. A card is two above (its rank and suit) and a pair below.
_SUITS = const(52)
_PIPS = const(60)
_COURTS = const(68)
_STUBS = const(80)
_PLACE_TOP = const(84)
_PLACE_BOTTOM = const(86)
_PLACE_STUB = const(88)
_HOME_SUITS = const(90)
_HOME_ACE = const(94)
_CLOSED_TOP = const(95)
_CLOSED_BOTTOM = const(97)
TILES = const(99)
_JACK = const(10)


def mark_palette(mark: int) -> int:
    """A pointer has the cursor's colours."""
    return _FRAMES + mark % POINTER // 2


class Art:
    """A `card` is one of the 52, FLOOR plus a pile for its empty place, or CLOSED."""

    four_colours = False
    strips: "Strips | None" = None  # if the drive has them

    def __init__(
        self, device: "Device", layout: "Layout", file: "PixelFile", colours: "array[int]"
    ) -> None:
        self.layout = layout
        self.file = file
        self.colours = colours
        self.arrayblit = device.bitmaptools.arrayblit
        self.tile_width, self.tile_height = layout.tile_width, layout.tile_height
        self._tile_bytes = 2 * layout.tile_width * (layout.tile_height + 1)
        self._mark_bytes = 2 * layout.mark_width * layout.mark_height
        # The first has a strip's shape. A tile or a mark lies in either as one long row.
        self.pixels = device.bitmap(layout.mark_width + 1, layout.tile_height, 65536)
        self._recoloured = device.bitmap(layout.mark_width + 1, layout.mark_height, 65536)

    @property
    def file_size(self) -> int:
        return 2 * COLOURS + TILES * self._tile_bytes + MARKS * self._mark_bytes

    def palette(self, card: int, tint: int = 0) -> int:
        """A tinted card is black or red: orange would be hard to read on yellow or pink."""
        if self.four_colours and not tint and card < FLOOR and card & 3 < 2:
            return FOUR_COLOURS + (card & 3)
        return (_INKS[card & 3] if card < FLOOR else EMPTY) + 3 * tint

    def card(
        self, canvas: "Canvas", card: int, x: int, y: int, tint: int, look: int, rows: int
    ) -> None:
        """Draw only so many `rows`: the others are under the next card."""
        if self.strips:
            self.strips.card(canvas, card, x, y, tint, look, rows)
        else:
            self.tiles(canvas, card, x, y, self.palette(card, tint), look, rows)

    def tiles(
        self, canvas: "Canvas", card: int, x: int, y: int, palette: int, look: int, rows: int
    ) -> None:
        rank, suit = card >> 2, card & 3
        stored = _INKS[suit] if card < FLOOR else EMPTY
        if card < FLOOR:
            left = 13 * (2 * (look & COMPACT) + stored) + rank
            right = _SUITS + 4 * (look & COMPACT) + suit
            bottom = _PIPS + 2 * suit if rank < _JACK else _COURTS + 6 * stored + 2 * (rank - _JACK)
        elif card == CLOSED:
            left, right, bottom = _CLOSED_TOP, _CLOSED_TOP + 1, _CLOSED_BOTTOM
        elif card < FLOOR + HOME:
            left, right, bottom = _PLACE_TOP, _PLACE_TOP + 1, _PLACE_BOTTOM
        else:
            left, right, bottom = _HOME_ACE, _HOME_SUITS + suit, _PLACE_BOTTOM
        width, half, size = self.tile_width, self.tile_height, self._tile_bytes
        if look & STUB:
            bottom = _STUBS + 2 * stored if card < FLOOR else _PLACE_STUB
        elif rows == half + 1:
            half += 1  # A tile has this one row more, which saves reading the pair below for it.
        upper = rows if rows < half else half
        self._draw(canvas, left * size, right * size, x, y, width, upper, stored, palette)
        if rows > half:
            at = bottom * size
            self._draw(canvas, at, at + size, x, y + half, width, rows - half, stored, palette)

    def mark(self, canvas: "Canvas", mark: int, x: int, y: int, palette: int = -1) -> None:
        width, height = self.layout.mark_width, self.layout.mark_height
        at, stored = TILES * self._tile_bytes + mark * self._mark_bytes, mark_palette(mark)
        self._draw(canvas, at, -1, x, y, width, height, stored, stored if palette < 0 else palette)

    def _draw(
        self,
        canvas: "Canvas",
        at: int,
        next_at: int,
        x: int,
        y: int,
        width: int,
        rows: int,
        old: int,
        new: int,
    ) -> None:
        """Draw the picture `at` a place in the file, and unless `next_at` is -1 one to its right.

        Only the rows that reach the canvas are read. They change from the `old` palette to `new`.
        """
        top, left, right = canvas.top, canvas.left, canvas.right
        file, skipped = self.file, 2 * COLOURS
        if y < top:
            skipped += 2 * width * (top - y)
            rows -= top - y
            y = top
        if rows > canvas.bottom - y:
            rows = canvas.bottom - y
        while at >= 0 and rows > 0 and x < right:
            end = x + width
            if end > left:
                file.seek(at + skipped)
                pixels = self.pixels
                file.readinto(pixels, 2 * width * rows)
                if old != new:
                    pixels = self._recolour(width * rows, old, new)
                if left <= x and end <= right:
                    self.arrayblit(
                        canvas.bitmap, pixels, x - left, y - top, end - left, y - top + rows, 0
                    )
                else:
                    canvas.paste_part(pixels, x, y, width, rows)
            x, at, next_at = end, next_at, -1

    def _recolour(self, length: int, old: int, new: int) -> "Bitmap":
        """A copy that skips the old colour lets the new one show through."""
        colours, source, copy = self.colours, self.pixels, self._recoloured
        rows = -(-length // copy.width)
        for index in range(FIRST_PALETTE, FIRST_PALETTE + 3):
            was, becomes = colours[index + 3 * old], colours[index + 3 * new]
            if was != becomes:
                copy.fill(becomes)
                self.arrayblit(copy, source, 0, 0, copy.width, rows, was)
                source, copy = copy, source
        return source
