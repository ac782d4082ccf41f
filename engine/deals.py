"""Numbered deals: Microsoft's, and FreeCell Pro's above 2**31 - 1."""

from engine.position import CARDS, FLOOR, empty

LAST_DEAL = 8589934591


def deal(number: int) -> bytearray:
    """The opening position of a deal from 1 to LAST_DEAL."""
    if not 1 <= number <= LAST_DEAL:
        raise ValueError("deal numbers run from 1 to 8589934591")
    position = empty()
    deck = bytearray(range(CARDS))
    band = number >> 31
    # The generator's 32 bits are kept in three parts, of 11, 11 and 10. In one piece they would be
    # long integers on the handheld, and leave 6 KB of garbage.
    low, middle, high = number & 2047, number >> 11 & 2047, number >> 22 & 1023
    for left in range(CARDS, 0, -1):
        low = 214013 * low + 2531011
        middle = 214013 * middle + (low >> 11)
        high = 214013 * high + (middle >> 11)
        low, middle, high = low & 2047, middle & 2047, high & 1023
        draw = high << 6 | middle >> 5  # the upper 16
        draw = draw + 1 if band > 1 else draw & 0x7FFF | band << 15
        slot = draw % left
        card, column = deck[slot], FLOOR + (CARDS - left & 7)
        position[card], position[column] = position[column], card  # as `put`, without 52 calls
        deck[slot] = deck[left - 1]
    return position
