"""The solver's own form of a position, laid out so that moves are cheap to find, rate and make.

    0 ...... 51 | 52 ...... 103 | 104 ... 115 | 116 ... 127 | 128 .... 131 | 132     | 133
    what card n | card n's pile | top card of | stub of     | next card of | empty   | empty
    lies on     | (+ _FIXED)    | each pile   | each pile   | each suit    | columns | cells

A card lies on another card or on FLOOR, CELL or HOME, which do not say which column or cell.
So positions that differ only in the order of their piles agree in the first 52 bytes.
A pile's stub is what its final run lies on. Cards that are buried or home are _FIXED.
A closed cell looks empty but is not counted, so nothing goes there.

A move is one byte: card `move % 52`, with all that lies on it, goes onto `BASES[move]`.
Safe cards always go home, whatever the player's setting, since that never loses a game.
So no move names an ace, and 0 stands for none.
"""

from array import array

from engine import const
from engine.rules import next_home

PILE = const(52)
TOP = const(104)
_STUB = const(116)
NEXT = const(128)
EMPTY_COLUMNS = const(132)
EMPTY_CELLS = const(133)
# Notes about the way to the board. The search keeps the last three, and `play` the others.
LIFTED = const(134)  # cards that the last move lifted, the safe ones included
HASH = const(135)  # two bytes
LAST_BASE = const(137)  # what the last move uncovered
LAST_SOURCE = const(138)
DEPTH = const(139)
FIRST_MOVE = const(140)
PROGRESS = const(141)  # along the remembered path
BOARD_SIZE = const(142)

FLOOR = const(56)
CELL = const(57)
HOME = const(58)
_FIXED = const(16)

# A move is its card plus one of these, or plus 0 for a floor.
_TO_CELL = const(52)
_TO_HOME = const(104)
# Plus 52 * flip. Flipping one suit bit gives the other colour, and no king goes onto a card.
_TO_CARD = const(104)

_EMPTY_COUNTS = const(76)  # plus FLOOR or CELL
_FIRST_THREE = const(8)
_RANK_BITS = const(60)

# The layout of engine.position.
_GAME_TOP = const(52)
_GAME_HOME = const(64)

# What a move adds to a position's score. No verdict depends on these numbers. They were fitted
# on deals above 100,000, for many wins, few passes and short lines together.
_MOVE = const(3)
_GO_HOME = const(-5)
_TAKE_CELL = const(9)
_TAKE_COLUMN = const(13)
_SPLIT_RUN = const(13)
_FREE_CELL = const(8)
_FREE_COLUMN = const(6)
_UNCOVER = const(11)
_HARMLESS_CARD = const(44)  # To cover only cards from this one up costs nothing.
_CRAMP = const(126)  # divided by the empty places, plus two
_BONUS = const(8)
_WANDER = const(20)  # for leaving a card unused that the last move uncovered
_CUTOFF = const(8)
_NOISE = const(40)
_MEAN_NOISE = const(14)

# `prices[stub]` rewards uncovering it, and `prices[_BURDEN + stub]` is paid per card laid above it.
_BURDEN = const(64)
_WANDERING = const(63)  # where `prices` has this attempt's share of _WANDER
# `marks[card]`: it would fit a column. `marks[_PILE_MARK + pile]`: reasons to move from there.
_PILE_MARK = const(64)
_NO_MARKS = bytes(80)


class _Slicer:
    def __getitem__(self, index: slice) -> slice:
        return index


# `a[ALL] = b` copies without the slice that `a[:]` would allocate. The device has no slice().
ALL = _Slicer()[:]
del _Slicer

BASES = bytes([FLOOR + n // 52 if n < 156 else (n % 52 + 4) ^ (n // 52 - 2) for n in range(256)])

# A position's hash is the sum, over the cards, of SALT[card] * SALT[what it lies on].
SALT = array("H", [(n + 7) ** 4 % 4093 for n in range(HOME + 1)])
HASH_RANGE = const(65521)


def load(board: bytearray, position: bytearray) -> None:
    """Fill a board from a position of the game, and send its safe cards home."""
    for card in range(52):
        board[card] = HOME
        board[PILE + card] = _FIXED
    for suit in range(4):
        card = position[_GAME_HOME + suit]
        board[NEXT + suit] = card + 4 if card < 52 else suit
    board[EMPTY_COLUMNS] = board[EMPTY_CELLS] = 0
    for pile in range(12):
        floor = FLOOR if pile < 8 else CELL
        above = TOP + pile
        card = position[_GAME_TOP + pile]
        if card == _GAME_TOP + pile:
            board[_EMPTY_COUNTS + floor] += 1
        board[_STUB + pile] = floor
        fixed = 0
        while card < 52:
            if not fixed and above < 52 and not 0 < (card - 4) ^ above < 3:
                fixed = _FIXED
                board[_STUB + pile] = card
            board[above] = card
            board[PILE + card] = pile + fixed
            above = card
            card = position[card]
        board[above] = floor
    pile = next_home(position)
    if pile >= 0:
        play(board, _TO_HOME + board[TOP + pile])
    board[LIFTED] = board[HASH] = board[HASH + 1] = 0
    board[LAST_SOURCE] = 15


def is_legal(board: bytearray, move: int) -> bool:
    """Whether a move that was listed for another board can be made on this one."""
    card = move % 52
    base = BASES[move]
    source = board[PILE + card]
    if source >= _FIXED:
        return False
    carried = (card >> 2) - (board[TOP + source] >> 2)
    limit = (board[EMPTY_CELLS] + 1) << board[EMPTY_COLUMNS]
    if base < FLOOR:
        target = board[PILE + base]
        return target < 8 and board[TOP + target] == base and carried < limit
    if base == HOME:
        return not carried and card == board[NEXT + (card & 3)]
    return board[_EMPTY_COUNTS + base] > 0 and carried < (limit >> 1 if base == FLOOR else 1)


def play(board: bytearray, move: int) -> int:
    """Make a legal move, and send safe cards home. Returns the new hash."""
    card = move % 52
    base = BASES[move]
    salt = SALT
    hashed = board[HASH] << 8 | board[HASH + 1]
    lifted = 0
    board[LAST_BASE] = board[card]
    board[LAST_SOURCE] = board[PILE + card]
    while True:
        source = board[PILE + card]
        old = board[card]
        hashed = (hashed + salt[card] * (salt[base] - salt[old])) % HASH_RANGE
        lifted += 1
        board[card] = base
        if base == HOME:
            board[PILE + card] = _FIXED
            board[NEXT + (card & 3)] = card + 4
        else:
            if base < FLOOR:
                target = board[PILE + base]
            else:
                board[_EMPTY_COUNTS + base] -= 1
                target = 0 if base == FLOOR else 8
                while board[TOP + target] != base:
                    target += 1
            moved = board[TOP + target] = board[TOP + source]
            while moved != base:
                board[PILE + moved] = target
                moved = board[moved]
        board[TOP + source] = old
        if old == board[_STUB + source]:
            if old >= FLOOR:
                board[_EMPTY_COUNTS + old] += 1
            else:
                # Free the run that is now on top. Cards fit if this flips one suit bit.
                card = old
                flip = 1
                while 0 < flip < 3:
                    board[PILE + card] = source
                    flip = (board[card] - 4) ^ card
                    card = board[card]
                board[_STUB + source] = card
        if base != HOME and old != board[NEXT + (old & 3)]:
            break
        base = HOME
        for suit in (0, 1, 2, 3):
            card = board[NEXT + suit]
            source = board[PILE + card]
            if source < _FIXED and board[TOP + source] == card and card < 52:
                rank = card & _RANK_BITS
                if rank < _FIRST_THREE or (
                    board[NEXT + (suit ^ 1)] >= rank <= board[NEXT + (suit ^ 2)]
                ):
                    break
        else:
            break
    board[LIFTED] = lifted
    board[HASH] = hashed >> 8
    board[HASH + 1] = hashed & 255
    return hashed


def list_moves(board: bytearray, moves: list[int], marks: bytearray, every: bool) -> int:
    """Fill `moves`, and return how many there are. Marks each card that would fit a column.

    With `every`, each move of one card is listed unless it only reorders the piles.
    Without, no card is taken off a run for an empty place.
    """
    found = 0
    cells = board[EMPTY_CELLS]
    columns = board[EMPTY_COLUMNS]
    limit = (cells + 1) << columns
    for pile in range(12):
        top = board[TOP + pile]
        if top >= FLOOR:
            continue
        if top == board[NEXT + (top & 3)]:
            moves[found] = _TO_HOME + top
            found += 1
        stub = board[_STUB + pile]
        card = board[top]
        single = card == stub or every
        if columns and card != FLOOR:
            if single:
                moves[found] = top
                found += 1
            if card != stub != FLOOR:
                while board[card] != stub:
                    card = board[card]
                if (card >> 2) - (top >> 2) < limit >> 1:
                    moves[found] = card
                    found += 1
        if pile < 8:
            if cells and single:
                moves[found] = _TO_CELL + top
                found += 1
            for flip in (1, 2):
                card = (top - 4) ^ flip  # An ace is never left on top.
                marks[card] = 1
                source = board[PILE + card]
                if source < _FIXED and (card >> 2) - (board[TOP + source] >> 2) < limit:
                    moves[found] = _TO_CARD + 52 * flip + card
                    found += 1
    return found


def set_prices(board: bytearray, prices: "array[int]", attempt: int) -> None:
    """Price each card as a stub. Every attempt after the first has its own noise."""
    prices[FLOOR] = _FREE_COLUMN
    prices[CELL] = _FREE_CELL
    prices[_WANDERING] = _WANDER - _WANDER // 4 * (attempt % 5)
    for stub in range(52):
        lowest = card = stub
        reward = _UNCOVER
        while card < FLOOR:
            if card < lowest:
                lowest = card
            reward -= 1
            card = board[card]
        if attempt:
            reward += (stub + 1) * (stub + attempt) * attempt % 101 * _NOISE // 101 - _MEAN_NOISE
        prices[stub] = reward
        prices[_BURDEN + stub] = (_HARMLESS_CARD - lowest) >> 3


def rate_moves(
    board: bytearray, moves: list[int], marks: bytearray, prices: "array[int]", slack: int
) -> int:
    """Fill `moves` with rated moves and return how many. The more `slack`, the dearer they may be.

    A rated move is `move | bonuses << 12 | cost << 16`, and the cost may be negative.
    """
    marks[ALL] = _NO_MARKS
    for index in range(NEXT, NEXT + 4):
        card = board[index]
        if card < 52:
            marks[_PILE_MARK + (board[PILE + card] & 15)] = 1
    # Staying with one pile follows a plan through, and saves the player's cursor a journey.
    marks[_PILE_MARK + board[LAST_SOURCE]] += 1
    room = board[EMPTY_COLUMNS] + board[EMPTY_CELLS] + 2
    usual = _MOVE - _CRAMP // room
    cutoff = _CUTOFF + slack
    uncovered = board[LAST_BASE] if board[LIFTED] == 1 else HOME
    kept = 0
    for index in range(list_moves(board, moves, marks, slack > 0)):
        move = moves[index]
        card = move % 52
        base = BASES[move]
        source = board[PILE + card]
        old = board[card]
        stub = board[_STUB + source]
        bonuses = marks[_PILE_MARK + source] + marks[old]
        if old == board[NEXT + (old & 3)]:
            bonuses += 1
        cost = usual - prices[stub] if old == stub else usual + _SPLIT_RUN
        burden = -prices[_BURDEN + stub]
        left = room if old < FLOOR else room + 1
        if base < FLOOR:
            burden += prices[_BURDEN + board[_STUB + board[PILE + base]]]
        elif base == HOME:
            cost += _GO_HOME
        else:
            left -= 1
            # High cards do well on a floor, and are hard to get out of a cell.
            cost += _TAKE_COLUMN - card // 5 if base == FLOOR else _TAKE_CELL + card // 10
        count = (card >> 2) - (board[TOP + source] >> 2) + 1
        cost += burden * count + _CRAMP // left - _BONUS * bonuses
        if base != uncovered < FLOOR and source != board[LAST_SOURCE]:
            cost += prices[_WANDERING]
        if cost <= cutoff:
            moves[kept] = move | bonuses << 12 | cost << 16
            kept += 1
    return kept
