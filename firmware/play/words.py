"""What the game says about cards, moves and deals."""

from engine import const
from engine.cards import RANKS, SUITS
from engine.position import FIRST_CELL, HOME, top

_TEN = const(9)
GRADES = "Easy Medium Hard Expert Impossible".split()
GRADE_CARDS = b"\x26\x28\x2d\x33"  # A ten, jack, queen and king stand for them.


def counted(count: int, name: str) -> str:
    return "%d %s%s" % (count, name, "" if count == 1 else "s")


def clock(seconds: int) -> str:
    return "%d:%02d" % divmod(seconds, 60)


def rank_name(card: int) -> str:
    return "10" if card >> 2 == _TEN else RANKS[card >> 2]


def card_name(card: int) -> str:
    return rank_name(card) + "♣♦♥♠"[card & 3]


def card_named(name: bytes) -> int:
    """As the game's own data files name it, such as TS."""
    return 4 * RANKS.encode().find(name[:1]) + SUITS.encode().find(name[1:2])


def move_name(position: bytearray, source: int, target: int, count: int) -> str:
    base = top(position, target)
    name = card_name(top(position, source, count))
    if target >= FIRST_CELL:
        return name + (" home" if target >= HOME else " to a cell")
    return name + (" to an empty column" if base < 0 else " onto " + card_name(base))
