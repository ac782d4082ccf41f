"""Why a card cannot move. A message names the cards and the place that it means."""

from engine import const
from engine.cards import is_red
from engine.position import FIRST_CELL, HOME, cell_count, top
from engine.rules import TOO_LONG, capacity, check, run_onto
from firmware.play.words import card_name, move_name, rank_name

_TEN = const(9)
_KING = const(12)


def needs(card: int) -> str:
    """What the card can lie on in a column."""
    if card >> 2 == _KING:
        return card_name(card) + " needs an empty column"
    colour = " needs a black " if is_red(card) else " needs a red "
    higher = "jack queen king".split()[(card >> 2) - _TEN] if card >> 2 >= _TEN else ""
    return card_name(card) + colour + (higher or rank_name(card + 4))


def too_long(position: bytearray, source: int, target: int, count: int) -> str:
    parked = any(top(position, cell) >= 0 for cell in range(FIRST_CELL, HOME))
    return "%s moves %d cards, but the limit is %d: %s" % (
        move_name(position, source, target, count),
        count,
        capacity(position, target),
        "free a cell first." if parked else "empty a column.",
    )


def nowhere(position: bytearray, source: int, count: int) -> str:
    """Why the card at this depth in a pile has no destination."""
    card = top(position, source, count)
    if card < 0:
        return "There is no card here."
    for target in range(FIRST_CELL):
        if check(position, source, target, count if count > 1 else 0) == TOO_LONG:
            return too_long(position, source, target, run_onto(position, source, target) or count)
    parks = count == 1 and source < FIRST_CELL and cell_count(position)
    return needs(card) + (" or a free cell." if parks else ".")
