"""What the game says about cards, moves and deals."""

from engine import const
from engine.cards import RANKS, is_red
from engine.position import FIRST_CELL, HOME, cell_count, top
from engine.rules import TOO_LONG, capacity, check, run_onto

_TEN = const(9)
_KING = const(12)
GRADES = "Easy Medium Hard Expert Impossible".split()


def counted(count: int, name: str) -> str:
    return "%d %s%s" % (count, name, "" if count == 1 else "s")


def clock(seconds: int) -> str:
    return "%d:%02d" % divmod(seconds, 60)


def rank_name(card: int) -> str:
    return "10" if card >> 2 == _TEN else RANKS[card >> 2]


def card_name(card: int) -> str:
    return rank_name(card) + "♣♦♥♠"[card & 3]


def move_name(position: bytearray, source: int, target: int, count: int) -> str:
    base = top(position, target)
    name = card_name(top(position, source, count))
    if target >= FIRST_CELL:
        return name + (" home" if target >= HOME else " to a cell")
    return name + (" to an empty column" if base < 0 else " onto " + card_name(base))


def needs(card: int) -> str:
    """What the card can lie on in a column."""
    if card >> 2 == _KING:
        return card_name(card) + " needs an empty column"
    colour = " needs a black " if is_red(card) else " needs a red "
    return card_name(card) + colour + rank_name(card + 4)


def too_long(position: bytearray, source: int, target: int, count: int) -> str:
    parked = any(top(position, cell) >= 0 for cell in range(FIRST_CELL, HOME))
    return "%s is a run of %d. Only %d may move: %s" % (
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
