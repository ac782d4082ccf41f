"""The quick way to draw cards: from halves in every tint, each as wide as the tall canvas.

A small drive has no room for them, and then Tiles draws the same pixels.
firmware/art/README.md describes the file.
"""

from engine import const
from engine.position import CLOSED, FLOOR, HOME
from firmware.draw.art import COMPACT, FIRST_PALETTE, STUB

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.device import PixelFile
    from firmware.draw.art import Art
    from firmware.draw.canvas import Canvas
    from firmware.table.view import View

# A deck's strips. A card is a head and a foot.
_HEADS = const(1)
_COMPACT_HEADS = const(53)
_FEET = const(105)  # by suit: of the pips, the jacks, the queens and the kings
_STUBS = const(121)
_PLACE_HEADS = const(125)  # an empty place, the four foundations and a closed cell
_PLACE_FEET = const(131)  # a place, a closed cell and a stub
_DECK = const(134)
_FOUR_COLOURS = const(4)  # the deck after those of the four tints
_TEN = const(9)
_FELT = const(0)  # among the art's colours
_TINT = const(9)  # colours, of which a card's paper is the second


class Strips:
    def __init__(self, art: "Art", file: "PixelFile") -> None:
        self.art, self.file, self.layout = art, file, art.layout
        self.width = art.pixels.width
        self.pixels = memoryview(art.pixels)  # type: ignore[arg-type]

    def column(self, canvas: "Canvas", view: "View", pile: int, card: int, look: int) -> None:
        """Read a column, from this card up, straight into its lane's canvas, which is all felt."""
        shown, tops, tints = view.shown, view.tops, view.tints
        layout, pixels, first = self.layout, canvas.pixels, canvas.top
        width, half = self.width, layout.tile_height
        left = view.lefts[pile] - canvas.left
        # In the last lane a card lies further right, so reading begins in the felt before its row.
        shift = left - layout.mark_left
        end = tops[card] + (layout.stub_height if look & STUB else layout.card_height)
        if end > canvas.bottom:
            end = canvas.bottom
        heads = _COMPACT_HEADS if look & COMPACT else _HEADS
        heads += _DECK * _FOUR_COLOURS * self.art.four_colours
        while card < FLOOR and end > first:
            y, under = tops[card], shown[card]
            if y < end:
                is_head = end <= y + half
                if not is_head:
                    y += half
                start = y if y > first else first
                skipped = width * (start - y) - shift
                if is_head and not tints[card]:  # Most are, and this spares them a call.
                    self.file.seek((heads + card) * layout.strip_bytes + 2 * skipped)
                else:
                    self.seek(card, tints[card], look, is_head, skipped)
                self.file.readinto(pixels[width * (start - first) : width * (end - first)])
                if is_head and (under >= FLOOR or tints[under]):
                    colour = FIRST_PALETTE + _TINT * tints[under] + 1 if under < FLOOR else _FELT
                    self.corners(pixels, left, y - first, end - first, colour)
                end = y
            else:
                card = under

    def card(
        self, canvas: "Canvas", card: int, x: int, y: int, tint: int, look: int, rows: int
    ) -> None:
        """Lay a card over whatever the canvas has."""
        art, layout, width = self.art, self.layout, self.width
        left, right = layout.mark_left, layout.mark_left + layout.card_width
        art.held = -1
        if look & STUB and rows > layout.stub_height:
            rows = layout.stub_height
        end = y + rows if y + rows < canvas.bottom else canvas.bottom
        for is_head in (True, False):
            start, stop = y if y > canvas.top else canvas.top, y + layout.tile_height
            rows = (stop if stop < end else end) - start
            if rows > 0:
                self.seek(card, tint, look, is_head, width * (start - y))
                self.file.readinto(art.pixels, 2 * width * rows)
                if is_head and card < FLOOR:
                    self.corners(self.pixels, left, y - start, rows, _FELT)
                canvas.paste(art.pixels, x, start, left, right, rows, art.colours[_FELT])
            y = stop

    def seek(self, card: int, tint: int, look: int, is_head: bool, skipped: int) -> None:
        strip = _DECK * (tint or _FOUR_COLOURS * self.art.four_colours)
        if card >= FLOOR and is_head:
            strip += _PLACE_HEADS + (5 if card == CLOSED else max(0, card + 1 - FLOOR - HOME))
        elif card >= FLOOR:
            strip += _PLACE_FEET + (2 if look & STUB else card == CLOSED)
        elif is_head:
            strip += card + (_COMPACT_HEADS if look & COMPACT else _HEADS)
        else:
            strip += card % 4 + (_STUBS if look & STUB else _FEET + 4 * max(0, card // 4 - _TEN))
        self.file.seek(strip * self.layout.strip_bytes + 2 * skipped)

    def corners(self, pixels: memoryview, x: int, y: int, rows: int, colour: int) -> None:
        """A head's corners show plain paper. Give another colour to those within `rows`."""
        for row, column in self.layout.corners:
            if 0 <= y + row < rows:
                pixels[self.width * (y + row) + x + column] = self.art.colours[colour]
