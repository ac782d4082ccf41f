"""Sprites of cards, empty places and marks, cut from the sheets of firmware/art/."""

import displayio

from engine import const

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
    """`tones` has five palettes for each tint: the suits', then an empty place's."""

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

    def colour(self, four: int) -> None:
        """In four colours, warm suits stay warm and cool ones cool: colour-blind eyes keep that."""
        black, red = (0x14161F, 0xB4B3B2), (0xCC1122, 0xF0B0AA)
        inks = ((0x1247C4, 0xAABDE4), (0xE05A00, 0xF7C398)) if four else (black, red)
        for suit, (ink, mid_tone) in enumerate(inks + (red, black)):
            for index in range(suit, 20, 5):
                self.tones[index][1] = mid_tone
                self.tones[index][3] = ink

    def shader(self, card: int, tone: int = 0) -> displayio.Palette:
        return self.tones[5 * tone + (card & 3 if card < PLACE else 4)]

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
            tile_width=self._marks.width // 10,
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
