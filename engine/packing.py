"""A position in 39 bytes: six bits a card, card 0 in the lowest bits of the first byte.

The six bits say what the card lies on: another card (0-51), a column (52-59), a cell (60-63),
or itself when it is home. The number of open cells is not packed.
"""

from engine import const
from engine.position import CARDS, FLOOR, HOME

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
    from engine.unpacking import unpack  # A game in play never needs it in RAM.

    return unpack(packed, cells)
