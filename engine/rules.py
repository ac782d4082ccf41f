"""What may move where. Only `destinations`, `can_finish` and `settled` allocate.

The loops read the position's bytes directly (see engine.position): a call costs as much as
several turns of a loop on the device.
"""

from engine import const
from engine.cards import fits
from engine.position import FIRST_CELL, FLOOR, HOME, PILES, shift, top

_FIRST_KING = const(48)
_FIRST_THREE = const(8)

# Why `check` refuses a move.
NO_CARD = const(-1)
SAME_PILE = const(-2)
STAYS_HOME = const(-3)
CELL_FULL = const(-4)
NOT_NEXT = const(-5)
NO_FIT = const(-6)
NOT_A_RUN = const(-7)
TOO_LONG = const(-8)
ONE_AT_A_TIME = const(-9)
CELL_CLOSED = const(-10)


def check(position: bytearray, source: int, target: int, count: int = 0) -> int:
    """How many cards the move takes, or a negative reason why it is illegal.

    With no count, a move onto a card takes the run that fits it, and a move onto an empty
    column the longest run that may move. Any target from HOME up means the card's foundation.
    """
    if not (0 <= source < PILES and 0 <= target < PILES and count >= 0):
        raise ValueError("piles are numbered 0 to 15, and a count is not negative")
    if source >= HOME:
        return STAYS_HOME
    card = position[FLOOR + source]
    if card >= FLOOR:
        return NO_CARD
    if source == target:
        return SAME_PILE
    if target >= FIRST_CELL:
        if count > 1:
            return ONE_AT_A_TIME
        if target >= HOME:
            return 1 if _is_next(position, card) else NOT_NEXT
        card = position[FLOOR + target]
        return 1 if card == FLOOR + target else CELL_FULL if card < FLOOR else CELL_CLOSED
    if count > 1 and count > run_length(position, source):
        return NOT_A_RUN
    if position[FLOOR + target] >= FLOOR:
        count = count or min(run_length(position, source), capacity(position, target))
    else:
        fitting = run_onto(position, source, target)
        if not fitting or (count and count != fitting):
            return NO_FIT
        count = fitting
    return count if count == 1 or count <= capacity(position, target) else TOO_LONG


def run_length(position: bytearray, pile: int) -> int:
    """How many cards at the end of a column, or in a cell, are in sequence."""
    card = position[FLOOR + pile]
    if card >= FLOOR:
        return 0
    length = 1
    base = position[card]
    while base < FLOOR and fits(card, base):
        card = base
        base = position[card]
        length += 1
    return length


def run_onto(position: bytearray, source: int, target: int) -> int:
    """The length of the run that would fit on the target's card, whatever the limit; or 0."""
    card = position[FLOOR + source]
    base = position[FLOOR + target]
    length = (base >> 2) - (card >> 2)
    if length < 1 or base >= FLOOR:
        return 0
    for _ in range(length - 1):
        below = position[card]
        if below >= FLOOR or not fits(card, below):
            return 0
        card = below
    return length if fits(card, base) else 0


def capacity(position: bytearray, target: int = -1) -> int:
    """The longest run that may move to column `target`; with none given, onto a card."""
    limit = 1
    for pile in range(FIRST_CELL, HOME):
        if position[FLOOR + pile] == FLOOR + pile:
            limit += 1
    for pile in range(FIRST_CELL):
        if position[FLOOR + pile] >= FLOOR and pile != target:
            limit *= 2
    return limit


def destinations(position: bytearray, source: int, count: int = 0) -> list[int]:
    """Where cards from `source` may go, best first, and no two equivalent empty places.

    The order: the card's foundation, columns that it fits on, an empty column, an empty cell.
    """
    found = []
    if check(position, source, HOME, count) > 0:
        found.append(HOME + (position[FLOOR + source] & 3))
    spare_column = spare_cell = -1
    for pile in range(HOME - 1, -1, -1):
        if position[FLOOR + pile] == FLOOR + pile:
            if pile < FIRST_CELL:
                spare_column = pile
            elif source < FIRST_CELL:
                spare_cell = pile
    for pile in range(FIRST_CELL):
        if run_onto(position, source, pile) and check(position, source, pile, count) > 0:
            found.append(pile)
    for pile in (spare_column, spare_cell):
        if pile >= 0 and check(position, source, pile, count) > 0:
            found.append(pile)
    return found


def next_home(position: bytearray, safe_only: bool = True) -> int:
    """The first pile whose card can go home, or -1.

    A card is safe if it is an ace or a two, or if both cards that could lie on it are home.
    """
    for index in range(FLOOR, FLOOR + HOME):
        card = position[index]
        if card < FLOOR and (card < 4 or position[FLOOR + HOME + (card & 3)] == card - 4):
            # Flipping one suit bit gives a suit of the other colour.
            one, other = card - 4 ^ 1, card - 4 ^ 2
            if (
                not safe_only
                or card < _FIRST_THREE
                or one <= position[FLOOR + HOME + (one & 3)] < FLOOR
                and other <= position[FLOOR + HOME + (other & 3)] < FLOOR
            ):
                return index - FLOOR
    return -1


def is_won(position: bytearray) -> bool:
    for suit in range(4):
        if position[FLOOR + HOME + suit] != _FIRST_KING + suit:
            return False
    return True


def is_stuck(position: bytearray) -> bool:
    """Whether no legal move exists, in a game that is not won."""
    for pile in range(HOME):
        if position[FLOOR + pile] == FLOOR + pile:
            return False
    for source in range(HOME):
        card = position[FLOOR + source]
        for target in range(FIRST_CELL):
            if card < FLOOR and fits(card, position[FLOOR + target]):
                return False
    return next_home(position, False) < 0


def can_finish(position: bytearray) -> bool:
    """Whether moves home alone would win a game that is not yet won."""
    return next_home(position, False) >= 0 and is_won(settled(position, False))


def settled(position: bytes | bytearray, safe_only: bool = True) -> bytearray:
    """A copy, with all cards home that autoplay would send there; or all that can go at all."""
    position = bytearray(position)
    while (pile := next_home(position, safe_only)) >= 0:
        shift(position, pile, HOME + (top(position, pile) & 3), 1)
    return position


def _is_next(position: bytearray, card: int) -> bool:
    return card < 4 or position[FLOOR + HOME + (card & 3)] == card - 4
