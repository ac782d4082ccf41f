"""The body of engine.packing.unpack, which checks every card."""

from engine import const
from engine.cards import fits
from engine.packing import PACKED_SIZE
from engine.position import CARDS, FIRST_CELL, FLOOR, HOME, empty, set_cell_count

_MOST_DEALT = const(7)


def unpack(packed: bytes, cells: int = 4) -> bytearray:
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
