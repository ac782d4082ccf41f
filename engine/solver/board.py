"""The solver's own form of a position, laid out so that moves are cheap to find and to make.

    0 ...... 51 | 52 ...... 103 | 104 ... 115 | 116 ... 127 | 128 .... 131 | 132     | 133
    what card n | card n's pile | top card of | stub of     | next card of | empty   | empty
    lies on     | (+ _FIXED)    | each pile   | each pile   | each suit    | columns | cells

Byte 134 counts the cards that the last `play` lifted, and the search keeps notes in the rest.

A card lies on another card or on _FLOOR, _CELL or _HOME, which do not say which column or
cell. So positions that differ only in the order of their piles agree in the first 52 bytes.
A pile's stub is what its final run lies on. Cards that are buried or home are _FIXED.

A move is `card | base << 6`: the card, with all that lies on it, goes onto `base`.
Safe cards always go home, whatever the player's setting, since that never loses a game.
"""

from array import array

from engine import const
from engine.rules import next_home

# The other modules of this package repeat what they need of these, so that it is inlined.
_PILE = const(52)
_TOP = const(104)
_STUB = const(116)
_NEXT = const(128)
_EMPTY_COLUMNS = const(132)
_EMPTY_CELLS = const(133)
_LIFTED = const(134)
_FLOOR = const(56)
_CELL = const(57)
_HOME = const(58)
_FIXED = const(16)

_EMPTY_COUNTS = const(_EMPTY_COLUMNS - _FLOOR)  # plus _FLOOR or _CELL
_CARDS = const(52)
_FIRST_THREE = const(8)
_RANK_BITS = const(60)

# The layout of engine.position.
_GAME_TOP = const(52)
_GAME_HOME = const(64)


class _Slicer:
    def __getitem__(self, part: slice) -> slice:
        return part


# `a[ALL] = b` copies without the slice that `a[:]` would allocate. The device has no slice().
ALL = _Slicer()[:]
del _Slicer

# A position's hash is the sum, over the cards, of SALT[card] * SALT[what it lies on].
SALT = array("H", [(n + 7) ** 4 % 4093 for n in range(_HOME + 1)])


def load(board: bytearray, position: bytearray) -> None:
    """Fill a board from a position of the game, and send its safe cards home."""
    board[_EMPTY_COLUMNS] = board[_EMPTY_CELLS] = 0
    for card in range(_CARDS):
        board[card] = _HOME
        board[_PILE + card] = _FIXED
    for suit in range(4):
        card = position[_GAME_HOME + suit]
        board[_NEXT + suit] = card + 4 if card < _CARDS else suit
    for pile in range(12):
        floor = _FLOOR if pile < 8 else _CELL
        above = _TOP + pile
        card = position[_GAME_TOP + pile]
        if card == _GAME_TOP + pile:  # not a closed cell
            board[_EMPTY_COUNTS + floor] += 1
        board[_STUB + pile] = floor
        fixed = 0
        while card < _CARDS:
            if not fixed and above < _CARDS and not 0 < (card - 4) ^ above < 3:
                fixed = _FIXED
                board[_STUB + pile] = card
            board[above] = card
            board[_PILE + card] = pile + fixed
            above = card
            card = position[card]
        board[above] = floor
    pile = next_home(position)
    if pile >= 0:
        play(board, board[_TOP + pile], _HOME)
    board[_LIFTED] = 0


def is_won(board: bytearray) -> bool:
    return board[_EMPTY_COLUMNS] == 8  # The cells' cards are then safe, and so home.


def list_moves(board: bytearray, moves: list[int], marks: bytearray, every: bool) -> int:
    """Fill `moves`, and return how many there are. Marks each card that would fit a column.

    With `every`, each move of one card is listed unless it only reorders the piles. That is all
    that a complete search needs, since a run's move is a series of those. Without `every`, no
    card is taken off a run for an empty place.
    """
    found = 0
    cells = board[_EMPTY_CELLS]
    columns = board[_EMPTY_COLUMNS]
    limit = (cells + 1) << columns
    for pile in range(12):
        top = board[_TOP + pile]
        if top >= _FLOOR:
            continue
        if top == board[_NEXT + (top & 3)]:
            moves[found] = top | _HOME << 6
            found += 1
        stub = board[_STUB + pile]
        card = board[top]
        single = card == stub or every
        if columns and card != _FLOOR:
            if single:
                moves[found] = top | _FLOOR << 6
                found += 1
            if card != stub != _FLOOR:
                while board[card] != stub:
                    card = board[card]
                if (card >> 2) - (top >> 2) < limit >> 1:
                    moves[found] = card | _FLOOR << 6
                    found += 1
        if pile < 8:
            if cells and single:
                moves[found] = top | _CELL << 6
                found += 1
            # Flipping one suit bit gives the other colour. An ace is never left on top.
            for flip in (1, 2):
                card = (top - 4) ^ flip
                marks[card] = 1
                source = board[_PILE + card]
                if source < _FIXED and (card >> 2) - (board[_TOP + source] >> 2) < limit:
                    moves[found] = card | top << 6
                    found += 1
    return found


def is_legal(board: bytearray, card: int, base: int) -> bool:
    """Whether a move that was listed for another board can be made on this one."""
    source = board[_PILE + card]
    if source >= _FIXED:
        return False
    carried = (card >> 2) - (board[_TOP + source] >> 2)
    limit = (board[_EMPTY_CELLS] + 1) << board[_EMPTY_COLUMNS]
    if base < _FLOOR:
        target = board[_PILE + base]
        return target < 8 and board[_TOP + target] == base and carried < limit
    if base == _HOME:
        return not carried and card == board[_NEXT + (card & 3)]
    return board[_EMPTY_COUNTS + base] > 0 and carried < (limit >> 1 if base == _FLOOR else 1)


def play(board: bytearray, card: int, base: int) -> int:
    """Make a legal move, and send safe cards home. Returns what that adds to the hash."""
    salt = SALT
    change = lifted = 0
    while True:
        source = board[_PILE + card]
        old = board[card]
        change += salt[card] * (salt[base] - salt[old])
        lifted += 1
        board[card] = base
        if base == _HOME:
            board[_PILE + card] = _FIXED
            board[_NEXT + (card & 3)] = card + 4
        else:
            if base < _FLOOR:
                target = board[_PILE + base]
            else:
                board[_EMPTY_COUNTS + base] -= 1
                target = 0 if base == _FLOOR else 8
                while board[_TOP + target] != base:
                    target += 1
            moved = board[_TOP + target] = board[_TOP + source]
            while moved != base:
                board[_PILE + moved] = target
                moved = board[moved]
        board[_TOP + source] = old
        if old == board[_STUB + source]:
            if old >= _FLOOR:
                board[_EMPTY_COUNTS + old] += 1
            else:
                # Free the run that is now on top. Cards fit if this flips one suit bit.
                card = old
                flip = 1
                while 0 < flip < 3:
                    board[_PILE + card] = source
                    flip = (board[card] - 4) ^ card
                    card = board[card]
                board[_STUB + source] = card
        if base != _HOME and old != board[_NEXT + (old & 3)]:
            break
        base = _HOME
        for suit in (0, 1, 2, 3):
            card = board[_NEXT + suit]
            source = board[_PILE + card]
            if source < _FIXED and board[_TOP + source] == card and card < _CARDS:
                rank = card & _RANK_BITS
                if rank < _FIRST_THREE or (
                    board[_NEXT + (suit ^ 1)] >= rank <= board[_NEXT + (suit ^ 2)]
                ):
                    break
        else:
            break
    board[_LIFTED] = lifted
    return change
