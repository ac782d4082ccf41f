"""A position in 39 bytes: six bits a card, card 0 in the lowest bits of the first byte.

The six bits say what the card lies on: another card (0-51), a column (52-59), a cell (60-63),
or itself when it is home. The number of open cells is not packed.
"""

from engine import const
from engine.cards import fits
from engine.position import FIRST_CELL, HOME, cards, empty, height, put, set_cell_count

_CARDS = const(52)
_NOTHING = const(255)
_MOST_DEALT = const(7)

PACKED_SIZE = const(39)


def pack(position: bytearray) -> bytes:
    supports = position[:_CARDS]
    for pile in range(HOME, HOME + 4):
        for card in cards(position, pile):
            supports[card] = card
    packed = bytearray()
    bits = pending = 0
    for support in supports:
        pending |= support << bits
        bits += 6
        if bits >= 8:
            packed.append(pending & 255)
            pending >>= 8
            bits -= 8
    return bytes(packed)


def unpack(packed: bytes, cells: int = 4) -> bytearray:
    """The position that `pack` made these bytes from. Raises ValueError for any other bytes."""
    if len(packed) != PACKED_SIZE:
        raise ValueError("a packed position has 39 bytes")
    position = empty()
    above = bytearray([_NOTHING] * 64)
    placed = 0
    for card in range(_CARDS):
        first, shift = divmod(card * 6, 8)
        support = (packed[first] | packed[min(first + 1, PACKED_SIZE - 1)] << 8) >> shift & 63
        if support != card:
            above[support] = card
        elif height(position, HOME + (card & 3)) == card >> 2:
            put(position, card, HOME + (card & 3))
            placed += 1
    for pile in range(HOME):
        card = above[_CARDS + pile]
        depth = 0
        while card != _NOTHING:
            put(position, card, pile)
            if depth and (
                pile >= FIRST_CELL or (depth >= _MOST_DEALT and not fits(card, position[card]))
            ):
                raise ValueError("these cards cannot lie on each other")
            depth += 1
            card = above[card]
        placed += depth
    # Loops, shared supports and gaps in a foundation all leave a card unplaced.
    if placed != _CARDS:
        raise ValueError("not every card has a place")
    set_cell_count(position, cells)
    return position
