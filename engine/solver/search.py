"""Best-first attempts to win, and a complete search to prove a loss, in one table.

The table is two arrays. A node is a slot of it, and slot 0 is the root. A node's board is not
kept: it is rebuilt by playing down from the nearest ancestor in a small cache.

The proof uses every slot. An attempt uses a third of them, and keeps its notes in the rest:

              0 .. _SLOTS - 1          _LINKS + slot             _QUEUES + score
    _nodes    [ 4 bits ][ parent ]     next node of its score    first node of that score

              0 .. _SLOTS - 1          _CHECKS + slot            _USES + move
    _moves    the move to it, or 0     a byte of its hash        how often it was made

The four bits above the parent are the move's bonuses and _FOLLOWED in an attempt, and three bits
of the hash and _WAITING in the proof.
"""

from array import array

from engine import const
from engine.position import CARDS, FIRST_CELL
from engine.solver.board import (
    ALL,
    AT_HOME,
    BASES,
    BOARD_SIZE,
    BONUS_SHIFT,
    COST_SHIFT,
    DEPTH,
    EMPTY_COLUMNS,
    FIRST_MOVE,
    HASH,
    HASH_RANGE,
    LAST_BASE,
    LIFTED,
    MARKS_SIZE,
    MOVE_MASK,
    NEXT,
    PILE,
    PRICES_SIZE,
    PROGRESS,
    SALT,
    TOP,
    is_legal,
    is_needed,
    list_moves,
    play,
    rate_moves,
    set_prices,
)
from engine.solver_size import PROOF_SLOTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    # It yields the work that it has done, and returns whether the game is lost.
    Job = Generator[int, None, bool]
    Table = tuple["array[int]", bytearray]

DEEPEST = const(108)
_MOST_MOVES = const(56)  # 4 home, 20 to a floor, 8 to a cell and 16 onto cards at most
_CACHED = const(6)

# Each number of slots is a prime, above its nodes plus _MOST_MOVES and every probing stride.
_PROOF_NODES = const(3020)
_NODES = const(1250)
_SLOTS = const(1327)
_LINKS = const(_SLOTS)
_CHECKS = const(_SLOTS)
_QUEUES = const(2 * _SLOTS)
_USES = const(2 * _SLOTS)
_SCORES = const(512)
_MOST_USES = const(6)
_PARENT = const(0x0FFF)
_THREE_BITS = const(0x7000)
_WAITING = const(0x8000)

_ROOT_SCORE = const(472)  # high among the _SCORES, since progress lowers a score
# Slack is how much dearer than usual a move may be, and still be tried.
_ENDLESS_SLACK = const(9999)
# So much of a bonus only brings its node's turn forward, and is not passed on to the children.
_LOAN = const(6)
_AUTOMATIC_GAIN = const(4)  # for each safe card, known only once the move is made

# An attempt that runs out of positions is followed by one with this much more slack.
_MORE_SLACK = const(12)
# If that runs out too, the proof begins. Until _EARLY, it would still fit BACKGROUND_LIMIT.
_EARLY = const(920)
_LATE = const(15600)  # The proof begins in any case: one more attempt would crowd it out.

# The attempt to rejoin the remembered path, and what its moves cost.
_REJOIN_NODES = const(300)
_FOLLOW = const(-2)
_RESTORE = const(-8)  # a card that the player has moved off the path
_STRAY = const(10)  # on top of the usual cost
_FOLLOWED = const(0x8000)

# Estimated passes, for the caller's slices.
WORK_PER_CARD = const(35)
WORK_PER_MOVE = const(40)
_WORK_PER_CHILD = const(25)
_WORK_PER_NODE = const(280)
_WORK_TO_PRICE = const(700)
_WORK_TO_CLEAR_QUEUES = const(1000)
_WORK_TO_CLEAR_SLOTS = const(1400)
_SLOTS_AT_A_TIME = const(256)
_WORK_FOR_THOSE = const(600)


class Search:
    """Finds a `_path` that wins from `_root`. A path is a row of moves that ends with a 0."""

    def __init__(self, table: "Table | None") -> None:
        self._nodes, self._moves = table or (
            array("H", range(PROOF_SLOTS)),
            bytearray(PROOF_SLOTS),
        )
        self._cache = [bytearray(BOARD_SIZE) for _ in range(_CACHED)]
        self._cached = [0] * _CACHED
        self._rated = [0] * _MOST_MOVES
        self._marks = bytearray(MARKS_SIZE)
        self._prices = array("b", bytearray(PRICES_SIZE))
        self._root = bytearray(BOARD_SIZE)
        self._board = bytearray(BOARD_SIZE)
        self._child = bytearray(BOARD_SIZE)
        self._other = bytearray(BOARD_SIZE)
        self._path = bytearray(DEEPEST + 1)
        self._known = bytearray(DEEPEST + 1)  # the last path that won
        self.line = array("H", range(DEEPEST + CARDS))
        self.positions = self._guess = 0

    def _search(self, proof: "Job") -> "Job":
        """Make attempts until one wins or the proof ends. Returns whether the game is lost.

        If the root has a place on the remembered path, `_other` is the board at that place.
        """
        nodes, board, root = self._nodes, self._board, self._root
        rejoin = root[PROGRESS] < DEEPEST
        slack = _ENDLESS_SLACK if rejoin else 0
        full_at = _REJOIN_NODES if rejoin else _EARLY
        best_score = _SCORES
        attempt = 0
        tried_proof = ran_out = False
        while True:
            set_prices(root, self._prices, attempt)
            yield _WORK_TO_PRICE
            self._clear_queues()
            yield _WORK_TO_CLEAR_QUEUES
            self._clear_slots()
            yield _WORK_TO_CLEAR_SLOTS
            node, score = 0, _ROOT_SCORE
            self.positions += 1
            # One attempt: always go on from a node of the lowest score.
            while self.positions < full_at:
                for index in range(self._trace(node, board), 0, -1):
                    yield self._follow(board, index)
                if board[EMPTY_COLUMNS] == FIRST_CELL:
                    self._keep(node)
                    return False
                if node and score < best_score and not rejoin:
                    best_score = score
                    self._guess = board[FIRST_MOVE]  # for Solver.best_guess
                count = self._rate(node, slack)
                score = lowest = self._queue_children(node, score, count, attempt, rejoin)
                while score < _SCORES and not nodes[_QUEUES + score]:
                    score += 1
                yield _WORK_PER_NODE + _WORK_PER_CHILD * count + 2 * (score - lowest)
                if score == _SCORES:
                    break
                node = nodes[_QUEUES + score]
                nodes[_QUEUES + score] = nodes[_LINKS + node]
            if rejoin:
                rejoin = False
                root[PROGRESS] = DEEPEST
                slack, full_at = 0, _EARLY
                continue
            cramped = self.positions < full_at
            if not tried_proof and ((cramped and ran_out) or self.positions >= _LATE):
                tried_proof = True
                lost = yield from proof
                if lost or self._path[0]:
                    return lost
            attempt += 1
            # Otherwise a little slack, in turn, makes the attempts differ.
            slack = slack + _MORE_SLACK if cramped else 2 * (attempt & 3)
            ran_out = cramped
            full_at = self.positions + _NODES

    def _clear_queues(self) -> None:
        nodes, moves = self._nodes, self._moves
        for index in range(_QUEUES, _QUEUES + _SCORES):
            nodes[index] = moves[index] = 0  # _USES lies beside _QUEUES

    def _clear_slots(self) -> None:
        moves = self._moves
        for index in range(_SLOTS):
            moves[index] = 0
        for index in range(_CACHED):
            self._cached[index] = 0
        self._nodes[0] = 0

    def _rate(self, node: int, slack: int) -> int:
        """Put the moves to try from a node, whose board is `_board`, in `_rated`. Says how many."""
        board, moves = self._board, self._moves
        if moves[_USES + moves[node]] < _MOST_USES:
            moves[_USES + moves[node]] += 1
        if board[DEPTH] == DEEPEST:
            return 0
        planned = self._known[board[PROGRESS]]
        if planned and self._nodes[node] & _FOLLOWED and is_legal(board, planned):
            self._rated[0] = planned
            return 1
        return rate_moves(board, self._rated, self._marks, self._prices, slack)

    def _queue_children(self, node: int, score: int, count: int, attempt: int, rejoin: bool) -> int:
        """Give each new position a slot, and queue it. Returns the lowest score that may wait."""
        # Three at a time: a longer tuple would be allocated.
        nodes, moves, rated = self._nodes, self._moves, self._rated
        board, salt = self._board, SALT
        inherited = score + _LOAN * ((nodes[node] & _THREE_BITS) >> BONUS_SHIFT)
        inherited -= _AUTOMATIC_GAIN * (board[LIFTED] - 1)
        parent_hash = board[HASH] << 8 | board[HASH + 1]
        for index in range(count):
            rating = rated[index]
            move = rating & MOVE_MASK
            card = move % CARDS
            base = BASES[move]
            if attempt:
                # Moves that were seldom made get up to three loans, and all get noise of ±7.
                loans = (_MOST_USES + 1 - moves[_USES + move]) // 2
                noise = (move * attempt * 25 % 61 >> 2) - 7
                rating += (loans << BONUS_SHIFT) + ((noise - _LOAN * loans) << COST_SHIFT)
            elif rejoin:
                if move == self._known[board[PROGRESS]]:
                    rating = _FOLLOW << COST_SHIFT | _FOLLOWED
                elif self._other[card] == base and self._root[card] != base:
                    rating = _RESTORE << COST_SHIFT
                else:
                    rating += _STRAY << COST_SHIFT
            # The move is not made yet, so the hash leaves out the safe cards that follow.
            hashed = (parent_hash + salt[card] * (salt[base] - salt[board[card]])) % HASH_RANGE
            slot, check = hashed % _SLOTS, hashed >> 8
            while moves[slot] or not slot:
                if slot and moves[_CHECKS + slot] == check:
                    break  # seen before
                slot = (slot + check + 1) % _SLOTS
            else:
                cost = inherited + (rating >> COST_SHIFT)
                if not 0 <= cost < _SCORES:
                    cost = 0 if cost < 0 else _SCORES - 1
                moves[slot] = move
                moves[_CHECKS + slot] = check
                nodes[slot] = node | rating & (_FOLLOWED | _THREE_BITS)
                nodes[_LINKS + slot] = nodes[_QUEUES + cost]
                nodes[_QUEUES + cost] = slot
                self.positions += 1
                if cost < score:
                    score = cost
        return score

    def _prove(self) -> "Job":
        """Visit every position, and return whether none wins. A win is kept in `_path`.

        Only moves of one card are made, since a run's move is a series of those.
        """
        nodes, moves, listed = self._nodes, self._moves, self._rated
        board, child, other = self._board, self._child, self._other
        for slot in range(PROOF_SLOTS):
            nodes[slot] = moves[slot] = 0
            if slot % _SLOTS_AT_A_TIME == 0:
                yield _WORK_FOR_THOSE
        for index in range(_CACHED):
            self._cached[index] = 0
        moves[0] = waiting = 1
        nodes[0] = _WAITING
        self.positions += 1
        full_at = self.positions + _PROOF_NODES
        while waiting:
            for node in range(PROOF_SLOTS):
                if node % _SLOTS_AT_A_TIME == 0:
                    yield _WORK_FOR_THOSE
                if nodes[node] < _WAITING:
                    continue
                nodes[node] -= _WAITING
                waiting -= 1
                for index in range(self._trace(node, board), 0, -1):
                    yield self._follow(board, index)
                if board[EMPTY_COLUMNS] == FIRST_CELL:
                    self._keep(node)
                    return False
                if board[DEPTH] == DEEPEST or self.positions >= full_at:
                    return False
                # The card of the last move, unless that sent any card home.
                last = moves[node] % CARDS if board[LIFTED] == 1 else 0
                if board[last] == AT_HOME:
                    last = 0
                for index in range(list_moves(board, listed, self._marks, True)):
                    move = listed[index]
                    card = move % CARDS
                    base = BASES[move]
                    old = board[card]
                    if board[TOP + board[PILE + card]] != card:
                        continue  # a run
                    if card == last:
                        continue  # It could have gone straight there.
                    # Of two moves that do not depend on each other, the lower card's comes first.
                    # They do depend if they share a card or a base, or either sends a card home.
                    if (
                        card < last
                        and base != last
                        and base != AT_HOME
                        and card != board[LAST_BASE]
                        and base != board[LAST_BASE]
                        and old != board[NEXT + (old & 3)]
                    ):
                        continue
                    child[ALL] = board
                    hashed = play(child, move)
                    yield WORK_PER_MOVE + WORK_PER_CARD * child[LIFTED]
                    slot = hashed % PROOF_SLOTS
                    mark = hashed << BONUS_SHIFT & _THREE_BITS
                    while moves[slot]:
                        if nodes[slot] & _THREE_BITS == mark:
                            for step in range(self._trace(slot, other), 0, -1):
                                yield self._follow(other, step)
                            card = 0
                            while card < CARDS and child[card] == other[card]:
                                card += 1
                            yield WORK_PER_MOVE + 3 * card
                            if card == CARDS:
                                break
                        slot = (slot + (hashed >> 5) + 1) % PROOF_SLOTS
                    else:
                        moves[slot] = move
                        nodes[slot] = node | mark | _WAITING
                        waiting += 1
                        self.positions += 1
                yield _WORK_PER_NODE
        return True

    def _trace(self, node: int, board: bytearray) -> int:
        """Copy the nearest cached ancestor. The nodes below it go in `line[1:]`, last first."""
        steps = 0
        while node and self._cached[node % _CACHED] != node:
            steps += 1
            self.line[steps] = node
            node = self._nodes[node] & _PARENT
        board[ALL] = self._cache[node % _CACHED] if node else self._root
        return steps

    def _follow(self, board: bytearray, index: int) -> int:
        """Take a board from the parent of node `line[index]` to that node. Returns the work."""
        node = self.line[index]
        move = self._moves[node]
        if not board[DEPTH]:
            board[FIRST_MOVE] = move
        board[DEPTH] += 1
        play(board, move)
        while (move := self._known[board[PROGRESS]]) and not is_needed(board, move):
            board[PROGRESS] += 1
        self._cache[node % _CACHED][ALL] = board
        self._cached[node % _CACHED] = node
        return WORK_PER_MOVE + WORK_PER_CARD * board[LIFTED]

    def _keep(self, node: int) -> None:
        """Write the path to a node, whose board is `_board`."""
        depth = self._board[DEPTH]
        self._path[depth] = 0
        while node:
            depth -= 1
            self._path[depth] = self._moves[node]
            node = self._nodes[node] & _PARENT
