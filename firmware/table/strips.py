"""The quick way to paint a column: its cards are read straight into the canvas, felt and all.

A small drive has no room for the strips, and then Art paints the same pixels from its tiles.
firmware/art/README.md describes the file.
"""

from engine import const
from engine.position import FLOOR
from firmware.draw.art import COMPACT, FIRST_PALETTE, STUB

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.draw.canvas import Canvas
    from firmware.table.view import View

# A deck's strips. A card is a head and a foot.
_HEADS = const(1)
_COMPACT_HEADS = const(53)
_FEET = const(105)  # by suit: of the pips, the jacks, the queens and the kings
_STUBS = const(121)
_DECK = const(125)
_FOUR_COLOURS = const(4)  # the deck after those of the four tints
_TEN = const(9)
_PAPER = FIRST_PALETTE + 1  # of a card with no tint. Each tint has nine colours


def paint(view: "View", canvas: "Canvas", pile: int, card: int, look: int) -> None:
    """Paint a column from this card up. The canvas must be its lane, with only felt on it."""
    art, layout, shown, tops, tints = view.art, view.layout, view.shown, view.tops, view.tints
    file, size, half = art.strips, layout.strip_bytes, layout.tile_height
    assert file
    pixels, first, width = canvas.pixels, canvas.top, canvas.right - canvas.left
    left = view.lefts[pile] - canvas.left
    # In the last lane a card lies further right, so reading begins in the felt of the row before.
    shift = left - layout.mark_left
    end = tops[card] + (layout.stub_height if look & STUB else layout.card_height)
    if end > canvas.bottom:
        end = canvas.bottom
    while card < FLOOR and end > first:
        y, under = tops[card], shown[card]
        if y >= end:
            card = under
            continue
        strip = _DECK * (tints[card] or _FOUR_COLOURS * art.four_colours)
        is_head = end <= y + half
        if is_head:
            strip += card + (_COMPACT_HEADS if look & COMPACT else _HEADS)
        else:
            y += half
            strip += card % 4 + (_STUBS if look & STUB else _FEET + 4 * max(0, card // 4 - _TEN))
        start = y if y > first else first
        file.seek(strip * size + 2 * (width * (start - y) - shift))
        file.readinto(pixels[width * (start - first) : width * (end - first)])
        if is_head and (under >= FLOOR or tints[under]):  # Its corners show plain paper.
            colour = art.colours[_PAPER + 9 * tints[under] if under < FLOOR else 0]
            for row, column in layout.corners:
                if first <= y + row < end:
                    pixels[width * (y + row - first) + left + column] = colour
        end = y
