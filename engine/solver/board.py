"""The solver's own form of a position, laid out so that moves are cheap to find, rate and make.

    0 ...... 51 | 52 ...... 103 | 104 ... 115 | 116 ... 127 | 128 .... 131 | 132     | 133
    what card n | card n's pile | top card of | stub of     | next card of | empty   | empty
    lies on     | (+ _FIXED)    | each pile   | each pile   | each suit    | columns | cells

A card lies on another card, or is ON_FLOOR, IN_CELL or AT_HOME, which do not say in which pile.
So positions that differ only in the order of their piles agree in the first 52 bytes.
A pile's stub is what its final run lies on. Cards that are buried or home are _FIXED.
A closed cell looks empty but is not counted, so nothing goes there.

A move is one byte: card `move % 52`, with all that lies on it, goes onto `BASES[move]`.
Safe cards always go home, whatever the player's setting, since that never loses a game.
So no move names an ace, and 0 stands for none.
"""

from array import array

from engine import const
from engine.position import CARDS, FIRST_CELL, FLOOR, HOME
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

ON_FLOOR = const(56)
IN_CELL = const(57)
AT_HOME = const(58)
_FIXED = const(16)
_NO_PILE = const(15)

# A move is its card plus one of these, or plus 0 for a floor.
_TO_CELL = const(52)
_TO_HOME = const(104)
# Plus 52 * flip. Flipping one suit bit gives the other colour, and no king goes onto a card.
_TO_CARD = const(104)

_EMPTY_COUNTS = const(76)  # plus ON_FLOOR or IN_CELL
_FIRST_THREE = const(8)
_RANK_BITS = const(60)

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
MARKS_SIZE = const(80)
PRICES_SIZE = const(128)
_NO_MARKS = bytes(MARKS_SIZE)

# The fields of a rated move, whose cost may be negative.
#  ..... 16  15 .. 12  7 ... 0
# [  cost  ][ bonuses ][ move ]
MOVE_MASK = const(0xFF)
BONUS_SHIFT = const(12)
COST_SHIFT = const(16)


class _Slicer:
    def __getitem__(self, index: slice) -> slice:
        return index


# `a[ALL] = b` copies without the slice that `a[:]` would allocate. The device has no slice().
ALL = _Slicer()[:]
del _Slicer

# By move: a floor, a cell, home, and then each of the two cards that its card fits on.
BASES = bytes(
    ON_FLOOR + move // CARDS if move < 3 * CARDS else (move % CARDS + 4) ^ (move // CARDS - 2)
    for move in range(256)
)

# A position's hash is the sum, over the cards, of SALT[card] * SALT[what it lies on].
SALT = array("H", ((n + 7) ** 4 % 4093 for n in range(AT_HOME + 1)))
HASH_RANGE = const(65521)


def load(board: bytearray, position: bytearray) -> None:
    """Fill a board from a position of the game, and send its safe cards home."""
    for card in range(CARDS):
        board[card] = AT_HOME
        board[PILE + card] = _FIXED
    for suit in range(4):
        card = position[FLOOR + HOME + suit]
        board[NEXT + suit] = card + 4 if card < CARDS else suit
    board[EMPTY_COLUMNS] = board[EMPTY_CELLS] = 0
    for pile in range(HOME):
        floor = ON_FLOOR if pile < FIRST_CELL else IN_CELL
        above = TOP + pile
        card = position[FLOOR + pile]
        if card == FLOOR + pile:
            board[_EMPTY_COUNTS + floor] += 1
        board[_STUB + pile] = floor
        fixed = 0
        while card < CARDS:
            # Cards fit if they are a rank apart, and differ in one suit bit.
            if not fixed and above < CARDS and not 0 < (card - 4) ^ above < 3:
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
    board[LAST_SOURCE] = _NO_PILE


def is_needed(board: bytearray, move: int) -> bool:
    """False if the move's card is home, or already where the move would put it."""
    base = board[move % CARDS]
    return base != AT_HOME and base != BASES[move]


def is_legal(board: bytearray, move: int) -> bool:
    """Whether a move that was listed for another board can be made on this one."""
    card = move % CARDS
    base = BASES[move]
    source = board[PILE + card]
    if source >= _FIXED:
        return False
    carried = (card >> 2) - (board[TOP + source] >> 2)
    limit = (board[EMPTY_CELLS] + 1) << board[EMPTY_COLUMNS]
    if base < ON_FLOOR:
        target = board[PILE + base]
        return target < FIRST_CELL and board[TOP + target] == base and carried < limit
    if base == AT_HOME:
        return not carried and card == board[NEXT + (card & 3)]
    return board[_EMPTY_COUNTS + base] > 0 and carried < (limit >> 1 if base == ON_FLOOR else 1)


def play(board: bytearray, move: int) -> int:
    """Make a legal move, and send safe cards home. Returns the new hash."""
    card = move % CARDS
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
        if base == AT_HOME:
            board[PILE + card] = _FIXED
            board[NEXT + (card & 3)] = card + 4
        else:
            if base < ON_FLOOR:
                target = board[PILE + base]
            else:
                board[_EMPTY_COUNTS + base] -= 1
                target = 0 if base == ON_FLOOR else FIRST_CELL
                while board[TOP + target] != base:
                    target += 1
            moved = board[TOP + target] = board[TOP + source]
            while moved != base:
                board[PILE + moved] = target
                moved = board[moved]
        board[TOP + source] = old
        if old == board[_STUB + source]:
            if old >= ON_FLOOR:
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
        if base != AT_HOME and old != board[NEXT + (old & 3)]:
            break
        base = AT_HOME
        for suit in (0, 1, 2, 3):
            card = board[NEXT + suit]
            source = board[PILE + card]
            if source < _FIXED and board[TOP + source] == card and card < CARDS:
                rank = card & _RANK_BITS
                if rank < _FIRST_THREE or (
                    rank <= board[NEXT + (suit ^ 1)] and rank <= board[NEXT + (suit ^ 2)]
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
    for pile in range(HOME):
        top = board[TOP + pile]
        if top >= ON_FLOOR:
            continue
        if top == board[NEXT + (top & 3)]:
            moves[found] = _TO_HOME + top
            found += 1
        stub = board[_STUB + pile]
        card = board[top]
        single = card == stub or every
        if columns and card != ON_FLOOR:
            if single:
                moves[found] = top
                found += 1
            if card != stub and stub != ON_FLOOR:
                while board[card] != stub:
                    card = board[card]
                if (card >> 2) - (top >> 2) < limit >> 1:
                    moves[found] = card
                    found += 1
        if pile < FIRST_CELL:
            if cells and single:
                moves[found] = _TO_CELL + top
                found += 1
            for flip in (1, 2):
                card = (top - 4) ^ flip  # An ace is never left on top.
                marks[card] = 1
                source = board[PILE + card]
                if source < _FIXED and (card >> 2) - (board[TOP + source] >> 2) < limit:
                    moves[found] = _TO_CARD + CARDS * flip + card
                    found += 1
    return found


def set_prices(board: bytearray, prices: "array[int]", attempt: int) -> None:
    """Price each card as a stub. Every attempt after the first has its own noise."""
    prices[ON_FLOOR] = _FREE_COLUMN
    prices[IN_CELL] = _FREE_CELL
    prices[_WANDERING] = _WANDER - _WANDER // 4 * (attempt % 5)
    for stub in range(CARDS):
        lowest = card = stub
        reward = _UNCOVER
        while card < ON_FLOOR:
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
    """Fill `moves` with rated moves and return how many. More `slack` admits dearer ones."""
    marks[ALL] = _NO_MARKS
    for index in range(NEXT, NEXT + 4):
        card = board[index]
        if card < CARDS:
            marks[_PILE_MARK + (board[PILE + card] & _FIXED - 1)] = 1
    # Staying with one pile follows a plan through, and saves the player's cursor a journey.
    marks[_PILE_MARK + board[LAST_SOURCE]] += 1
    room = board[EMPTY_COLUMNS] + board[EMPTY_CELLS] + 2
    usual = _MOVE - _CRAMP // room
    cutoff = _CUTOFF + slack
    uncovered = board[LAST_BASE] if board[LIFTED] == 1 else AT_HOME
    kept = 0
    for index in range(list_moves(board, moves, marks, slack > 0)):
        move = moves[index]
        card = move % CARDS
        base = BASES[move]
        source = board[PILE + card]
        old = board[card]
        stub = board[_STUB + source]
        bonuses = marks[_PILE_MARK + source] + marks[old]
        if old == board[NEXT + (old & 3)]:
            bonuses += 1
        cost = usual - prices[stub] if old == stub else usual + _SPLIT_RUN
        burden = -prices[_BURDEN + stub]
        left = room if old < ON_FLOOR else room + 1
        if base < ON_FLOOR:
            burden += prices[_BURDEN + board[_STUB + board[PILE + base]]]
        elif base == AT_HOME:
            cost += _GO_HOME
        else:
            left -= 1
            # High cards do well on a floor, and are hard to get out of a cell.
            cost += _TAKE_COLUMN - card // 5 if base == ON_FLOOR else _TAKE_CELL + card // 10
        count = (card >> 2) - (board[TOP + source] >> 2) + 1
        cost += burden * count + _CRAMP // left - _BONUS * bonuses
        if uncovered < ON_FLOOR and base != uncovered and source != board[LAST_SOURCE]:
            cost += prices[_WANDERING]
        if cost <= cutoff:
            moves[kept] = move | bonuses << BONUS_SHIFT | cost << COST_SHIFT
            kept += 1
    return kept
