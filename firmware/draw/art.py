"""Sprites of cards, empty places and marks, cut from the sheets of firmware/art/."""

import displayio

from engine import const
from engine.cards import is_red

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.draw.layout import Layout

# A sprite shows a card (0-51), or from PLACE up the empty place of a pile, or a closed cell.
PLACE = const(52)
CLOSED = const(255)
_FOUNDATION = const(64)

# Bits of a sprite's look.
COMPACT = const(1)
STUB = const(2)

# The tints of a card's paper.
GOLDEN = const(1)
PINK = const(2)
GREEN = const(3)

# Tiles of the mark sheet. A frame is a pair: a cap above the cards, then a cap below.
CURSOR = const(0)
HELD = const(2)
TARGET = const(4)
HINTED = const(6)
POINTER = const(8)
MARK_TILES = const(9)

# Tiles of the card sheet; firmware/art/README.md has the map.
_SUIT = const(13)
_COMPACT_ROW = const(17)
_PIP = const(34)
_COURT = const(42)
_CARD_STUB = const(48)
_CLOSED_LEFT = const(50)
_PLACE_TOP = const(51)
_PLACE_STUB = const(55)
_PLACE_SUIT = const(57)
_PLACE_ACE = const(61)
_CLOSED_RIGHT = const(62)
CARD_TILES = const(65)
_JACK = const(10)


def palette(*colours: int) -> displayio.Palette:
    """A negative colour is transparent."""
    made = displayio.Palette(len(colours))
    for index, colour in enumerate(colours):
        if colour < 0:
            made.make_transparent(index)
        else:
            made[index] = colour
    return made


class Art:
    """`tones` has the four suits' palettes, an empty place's, and three for each tint.

    Those are black, red and a place: orange would be hard to read on yellow or pink.
    """

    def __init__(
        self,
        layout: "Layout",
        cards: displayio.Bitmap,
        marks: displayio.Bitmap,
        tones: list[displayio.Palette],
        inks: list[displayio.Palette],
    ) -> None:
        self.layout = layout
        self._cards = cards
        self._marks = marks
        self.tones = tones
        self.inks = inks  # of the frames; a pointer takes the cursor's

    def shader(self, card: int, tone: int = 0) -> displayio.Palette:
        if card >= PLACE:
            return self.tones[4 + 3 * tone]
        return self.tones[2 + 3 * tone + is_red(card) if tone else card & 3]

    def card(self, card: int, x: int = 0, y: int = 0) -> displayio.TileGrid:
        """Two by two tiles of the card sheet: few enough to need no buffer of their own."""
        sprite = displayio.TileGrid(
            self._cards,
            pixel_shader=self.shader(card),
            width=2,
            height=2,
            tile_width=self.layout.tile_width,
            tile_height=self.layout.tile_height,
            x=x,
            y=y,
        )
        dress(sprite, card, 0)
        return sprite

    def mark(self, index: int) -> displayio.TileGrid:
        return displayio.TileGrid(
            self._marks,
            pixel_shader=self.inks[index >> 1 & 3],
            tile_width=self._marks.width // MARK_TILES,
            default_tile=index,
        )


def dress(sprite: displayio.TileGrid, card: int, look: int) -> None:
    rank, suit = card >> 2, card & 3
    if card < PLACE:
        row = _COMPACT_ROW if look & COMPACT else 0
        left, right = row + rank, row + _SUIT + suit
        bottom = _PIP + 2 * suit if rank < _JACK else _COURT + 2 * (rank - _JACK)
    elif card == CLOSED:
        left, right, bottom = _CLOSED_LEFT, _CLOSED_RIGHT, _CLOSED_RIGHT + 1
    elif card < _FOUNDATION:
        left, right, bottom = _PLACE_TOP, _PLACE_TOP + 1, _PLACE_TOP + 2
    else:
        left, right, bottom = _PLACE_ACE, _PLACE_SUIT + suit, _PLACE_TOP + 2
    if look & STUB:
        bottom = _CARD_STUB if card < PLACE else _PLACE_STUB
    sprite[0] = left
    sprite[1] = right
    sprite[2] = bottom
    sprite[3] = bottom + 1
