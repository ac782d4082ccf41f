"""Draws cards, empty places and marks from the pixel file, which firmware/art/README.md describes."""

from engine import const
from engine.cards import is_red
from engine.position import CLOSED, FLOOR, HOME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from firmware.device import Device, PixelFile
    from firmware.draw.canvas import Canvas
    from firmware.draw.layout import Layout

PIXEL_FILE = "art/pixels%d.bin"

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
_FOUR_COLOURS = const(12)  # clubs, then diamonds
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


def _stored_palette(card: int) -> int:
    return is_red(card) if card < FLOOR else EMPTY


class Art:
    """A `card` is one of the 52, FLOOR plus a pile for its empty place, or CLOSED."""

    four_colours = False

    def __init__(
        self, device: "Device", layout: "Layout", file: "PixelFile", colours: "array[int]"
    ) -> None:
        self._layout = layout
        self._file = file
        self.colours = colours
        self._arrayblit = device.bitmaptools.arrayblit
        self._tile_bytes = 2 * layout.tile_width * (layout.tile_height + 1)
        self._mark_bytes = 2 * layout.mark_width * layout.mark_height
        # Each is one long row, so that it can hold a picture of any width.
        length = max(self._tile_bytes, self._mark_bytes) // 2
        self._pixels = device.bitmap(length, 1, 65536)
        self._recoloured = device.bitmap(length, 1, 65536)

    @property
    def file_size(self) -> int:
        return 2 * COLOURS + TILES * self._tile_bytes + MARKS * self._mark_bytes

    def palette(self, card: int, tint: int = 0) -> int:
        """A tinted card is black or red: orange would be hard to read on yellow or pink."""
        if self.four_colours and not tint and card < FLOOR and card & 3 < 2:
            return _FOUR_COLOURS + (card & 3)
        return _stored_palette(card) + 3 * tint

    def card(
        self, canvas: "Canvas", card: int, x: int, y: int, palette: int, look: int, rows: int
    ) -> None:
        """Draw only so many `rows`: the others are under the next card."""
        stored = _stored_palette(card)
        rank, suit = card >> 2, card & 3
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
        if look & STUB:
            bottom = _STUBS + 2 * stored if card < FLOOR else _PLACE_STUB
        width, half, size = self._layout.tile_width, self._layout.tile_height, self._tile_bytes
        # A tile has one row more than half a card, which saves reading the pair below for it.
        upper = rows if rows <= half + (not look & STUB) else half
        self._draw(canvas, left * size, x, y, width, upper, stored, palette)
        self._draw(canvas, right * size, x + width, y, width, upper, stored, palette)
        if rows > upper:
            y += half
            rows -= half
            self._draw(canvas, bottom * size, x, y, width, rows, stored, palette)
            self._draw(canvas, (bottom + 1) * size, x + width, y, width, rows, stored, palette)

    def mark(self, canvas: "Canvas", mark: int, x: int, y: int, palette: int = -1) -> None:
        width, height = self._layout.mark_width, self._layout.mark_height
        at, stored = TILES * self._tile_bytes + mark * self._mark_bytes, mark_palette(mark)
        self._draw(canvas, at, x, y, width, height, stored, stored if palette < 0 else palette)

    def _draw(
        self, canvas: "Canvas", at: int, x: int, y: int, width: int, rows: int, old: int, new: int
    ) -> None:
        """Read the rows of a picture that reach the canvas, and change its palette if need be."""
        above = canvas.top - y
        if above > 0:
            at += 2 * width * above
            y += above
            rows -= above
        if rows > canvas.bottom - y:
            rows = canvas.bottom - y
        if rows > 0 and x < canvas.right and canvas.left < x + width:
            self._file.seek(2 * COLOURS + at)
            self._file.readinto(self._pixels, 2 * width * rows)
            if old != new:
                self._recolour(width * rows, FIRST_PALETTE + 3 * old, FIRST_PALETTE + 3 * new)
            canvas.paste(self._pixels, x, y, width, rows)

    def _recolour(self, length: int, old: int, new: int) -> None:
        """A copy that skips the old colour lets the new one show through."""
        colours = self.colours
        for index in range(3):
            if colours[old + index] != colours[new + index]:
                source, copy = self._pixels, self._recoloured
                copy.fill(colours[new + index])
                self._arrayblit(copy, source, 0, 0, length, 1, colours[old + index])
                self._pixels, self._recoloured = copy, source
