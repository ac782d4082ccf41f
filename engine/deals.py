"""Numbered deals: Microsoft's, and FreeCell Pro's above 2**31 - 1."""

from engine.position import CARDS, empty, put

LAST_DEAL = 8589934591


def deal(number: int) -> bytearray:
    """The opening position of a deal from 1 to LAST_DEAL."""
    if not 1 <= number <= LAST_DEAL:
        raise ValueError("deal numbers run from 1 to 8589934591")
    position = empty()
    deck = bytearray(range(CARDS))
    band = number >> 31
    state = number & 0xFFFFFFFF
    for left in range(CARDS, 0, -1):
        state = (214013 * state + 2531011) & 0xFFFFFFFF
        draw = state >> 16
        draw = draw + 1 if band > 1 else draw & 0x7FFF | band << 15
        slot = draw % left
        put(position, deck[slot], (CARDS - left) & 7)
        deck[slot] = deck[left - 1]
    return position
