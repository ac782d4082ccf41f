"""A position: one bytearray of 68 bytes, in which each card records what it lies on.

    index  0 ........ 51 | 52 ..... 59 | 60 ... 63 | 64 ....... 67
           what card n   | top card of | card in   | top card of each
           lies on       | each column | each cell | foundation

Piles are numbered 0-7 (columns), 8-11 (cells) and 12-15 (foundations, by suit). The value
FLOOR + pile stands for the pile's floor: its lowest card lies on it, and it is the top of the
pile while that is empty. So any move, of a whole run too, rewrites three bytes.

A closed cell has CLOSED for its top, so whoever has the position knows the number of cells.
"""

from engine import const

CARDS = const(52)
FLOOR = const(CARDS)  # plus a pile
FIRST_CELL = const(8)
HOME = const(12)  # plus a suit
PILES = const(16)
SIZE = const(FLOOR + PILES)
CLOSED = const(255)


def empty() -> bytearray:
    """A table with no cards on it, to be filled with `put`."""
    return bytearray(range(SIZE))


def cell_count(position: bytes | bytearray) -> int:
    """How many cells are open. They are the first ones."""
    count = 4
    while count and position[FLOOR + FIRST_CELL + count - 1] == CLOSED:
        count -= 1
    return count


def set_cell_count(position: bytearray, count: int) -> None:
    """Open the first `count` cells and close the rest, which must be empty."""
    if not 0 <= count <= 4:
        raise ValueError("a game has 0 to 4 cells")
    for cell in range(4):
        floor = FLOOR + FIRST_CELL + cell
        if position[floor] >= FLOOR:
            position[floor] = floor if cell < count else CLOSED
        elif cell >= count:
            raise ValueError("a closed cell holds a card")


def is_free(position: bytearray, pile: int) -> bool:
    """Whether a pile is empty and open."""
    return position[FLOOR + pile] == FLOOR + pile


def put(position: bytearray, card: int, pile: int) -> None:
    """Lay a card that is not yet on the table onto a pile, unchecked."""
    position[card] = position[FLOOR + pile]
    position[FLOOR + pile] = card


def shift(position: bytearray, source: int, target: int, count: int) -> None:
    """Move `count` cards between two piles, unchecked. Swapping the piles reverts it."""
    source += FLOOR
    target += FLOOR
    base = card = position[source]
    while count > 1:
        base = position[base]
        count -= 1
    position[source] = position[base]
    position[base] = position[target]
    position[target] = card


def top(position: bytearray, pile: int, depth: int = 1) -> int:
    """The top card of a pile, or the card at that depth in it; -1 if there is none."""
    card = position[FLOOR + pile]
    while depth > 1 and card < FLOOR:
        card = position[card]
        depth -= 1
    return card if card < FLOOR else -1


def height(position: bytearray, pile: int) -> int:
    """How many cards a pile holds."""
    count = 0
    card = position[FLOOR + pile]
    while card < FLOOR:
        card = position[card]
        count += 1
    return count


def cards(position: bytearray, pile: int) -> list[int]:
    """The cards of a pile, the buried one first."""
    found = []
    card = position[FLOOR + pile]
    while card < FLOOR:
        found.append(card)
        card = position[card]
    found.reverse()
    return found


def pile_of(position: bytearray, card: int) -> int:
    """The pile that holds a card."""
    while card < FLOOR:
        card = position[card]
    return card - FLOOR
