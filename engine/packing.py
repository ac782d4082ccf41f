"""A position in 39 bytes: six bits a card, card 0 in the lowest bits of the first byte.

The six bits say what the card lies on: another card (0-51), a column (52-59), a cell (60-63),
or itself when it is home. The number of open cells is not packed.
"""

from engine import const
from engine.cards import fits
from engine.position import CARDS, FIRST_CELL, FLOOR, HOME, empty, set_cell_count

_MOST_DEALT = const(7)

PACKED_SIZE = const(39)


def pack(position: bytes | bytearray) -> bytes:
    packed = bytearray(PACKED_SIZE)
    at = bits = pending = 0
    for card in range(CARDS):
        is_home = card <= position[FLOOR + HOME + (card & 3)] < FLOOR
        pending |= (card if is_home else position[card]) << bits
        bits += 6
        if bits >= 8:
            packed[at] = pending & 255
            at += 1
            pending >>= 8
            bits -= 8
    return bytes(packed)


def unpack(packed: bytes, cells: int = 4) -> bytearray:
    """The position that `pack` made these bytes from. Raises ValueError for any other bytes."""
    if len(packed) != PACKED_SIZE:
        raise ValueError("a packed position has 39 bytes")
    position = empty()
    above = bytearray(position)  # Each card or floor holds itself until a card lies on it.
    at = bits = pending = placed = 0
    for card in range(CARDS):
        if bits < 6:
            pending |= packed[at] << bits
            at += 1
            bits += 8
        base = pending & 63
        pending >>= 6
        bits -= 6
        if base == card:
            home = FLOOR + HOME + (card & 3)
            base = position[home]
            if card < 4 or base == card - 4:
                position[home] = card
                placed += 1
        else:
            above[base] = card
        position[card] = base
    for floor in range(FLOOR, FLOOR + HOME):
        base = floor
        depth = 0
        while above[base] != base:
            card = above[base]
            in_cell = floor >= FLOOR + FIRST_CELL
            if depth and (in_cell or (depth >= _MOST_DEALT and not fits(card, base))):
                raise ValueError("these cards cannot lie on each other")
            depth += 1
            base = card
        position[floor] = base
        placed += depth
    # Loops, shared supports and gaps in a foundation all leave a card unplaced.
    if placed != CARDS:
        raise ValueError("not every card has a place")
    set_cell_count(position, cells)
    return position
