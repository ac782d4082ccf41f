"""Draws cards from the pixel file's tiles, and tints them itself. See firmware/art/README.md.

It serves a drive with no room for the strips, and the pages that displayio draws.
"""

from engine import const
from engine.position import CLOSED, FLOOR, HOME
from firmware.draw.art import (
    BLACK,
    COLOURS,
    COMPACT,
    EMPTY,
    FIRST_PALETTE,
    FOUR_COLOURS,
    FRAMES,
    INDEXES,
    POINTER,
    RED,
    STUB,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from displayio import Bitmap

    from firmware.device import Device
    from firmware.draw.art import Art
    from firmware.draw.canvas import Canvas

_INKS = (BLACK, RED, RED, BLACK)  # by suit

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
_JACK = const(10)


def mark_palette(mark: int) -> int:
    """A pointer has the cursor's colours."""
    return FRAMES + mark % POINTER // 2


class Tiles:
    def __init__(self, device: "Device", art: "Art", spare: "Bitmap") -> None:
        """`spare` is as wide as the art's own bitmap, and at least as high as a mark."""
        self.art, self.layout = art, art.layout
        self.arrayblit = device.bitmaptools.arrayblit
        self.spare = spare

    def palette(self, card: int, tint: int) -> int:
        """A tinted card is black or red: orange would be hard to read on yellow or pink."""
        if self.art.four_colours and not tint and card < FLOOR and card & 3 < 2:
            return FOUR_COLOURS + (card & 3)
        return (_INKS[card & 3] if card < FLOOR else EMPTY) + 3 * tint

    def card(
        self, canvas: "Canvas", card: int, x: int, y: int, tint: int, look: int, rows: int
    ) -> None:
        """With a tint of -1, it draws the indexes of the colours."""
        palette = INDEXES if tint < 0 else self.palette(card, tint)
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
        width, half = self.layout.tile_width, self.layout.tile_height
        start, size = 2 * COLOURS, 2 * width * (half + 1)
        if look & STUB:
            bottom = _STUBS + 2 * stored if card < FLOOR else _PLACE_STUB
        elif rows == half + 1:
            half += 1  # A tile has this one row more, which saves reading the pair below for it.
        upper = rows if rows < half else half
        left, right = start + left * size, start + right * size
        self.draw(canvas, left, right, x, y, width, upper, stored, palette)
        if rows > half:
            at = start + bottom * size
            self.draw(canvas, at, at + size, x, y + half, width, rows - half, stored, palette)

    def mark(self, canvas: "Canvas", mark: int) -> None:
        """Draw the indexes of its colours, in the canvas's corner."""
        at, width, rows = self.art.place(mark), self.art.pixels.width, self.layout.mark_height
        self.draw(canvas, at, -1, 0, 0, width, rows, mark_palette(mark), INDEXES)

    def draw(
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
        file, skipped, self.art.held = self.art.file, 0, -1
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
                pixels = self.art.pixels
                file.readinto(pixels, 2 * width * rows)
                if old != new:
                    pixels = self._recolour(width * rows, old, new)
                if left <= x and end <= right:
                    self.arrayblit(
                        canvas.bitmap, pixels, x - left, y - top, end - left, y - top + rows, 0
                    )
                else:
                    # Only the slower blit can leave out columns, and it needs rows.
                    self.arrayblit(canvas.spare, pixels, 0, 0, width, rows)
                    canvas.paste(canvas.spare, x, y, 0, width, rows, 0)
            x, at, next_at = end, next_at, -1

    def _recolour(self, length: int, old: int, new: int) -> "Bitmap":
        """A copy that skips the old colour lets the new one show through."""
        colours, source, copy = self.art.colours, self.art.pixels, self.spare
        rows = -(-length // copy.width)
        for index in range(FIRST_PALETTE, FIRST_PALETTE + 3):
            was, becomes = colours[index + 3 * old], colours[index + 3 * new]
            if was != becomes:
                copy.fill(becomes)
                self.arrayblit(copy, source, 0, 0, copy.width, rows, was)
                source, copy = copy, source
        return source
