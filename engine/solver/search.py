"""Best-first attempts to win, and a complete search to prove a loss, in one table.

A node is a slot of the table, and slot 0 is the root. `_moves[node]` leads to it, and is 0 in a
free slot. The low 12 bits of `_nodes[node]` are its parent. Its board is rebuilt by playing down
from the nearest ancestor in a small cache.

The proof uses every slot, and keeps _WAITING and three bits of the hash above the parent.
An attempt keeps the move's bonuses there. It uses only the first _SLOTS, and the rest of the two
arrays hold a byte of each node's hash, its link to the next of equal score, and the queues.
"""

from array import array

from engine import const
from engine.solver.board import (
    ALL,
    BASES,
    BOARD_SIZE,
    DEPTH,
    EMPTY_COLUMNS,
    FIRST_MOVE,
    HASH,
    HASH_RANGE,
    HOME,
    LAST_BASE,
    LIFTED,
    NEXT,
    PILE,
    PROGRESS,
    SALT,
    TOP,
    is_legal,
    list_moves,
    play,
    rate_moves,
    set_prices,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    Stage = Generator[int, None, bool]

DEEPEST = const(108)
_MOST_MOVES = const(56)  # 4 home, 20 to a floor, 8 to a cell and 16 onto cards at most
_CACHED = const(6)

# Each number of slots is a prime, above its nodes plus _MOST_MOVES and every probing stride.
_PROOF_NODES = const(3020)
_PROOF_SLOTS = const(3203)
_NODES = const(1250)
_SLOTS = const(1327)
_QUEUES = const(2654)  # 2 * _SLOTS
_SCORES = const(512)
_USES = const(2654)  # in `_moves`: how often the attempt has made each move, up to 6
_PARENT = const(0xFFF)
_WAITING = const(0x8000)

_ROOT_SCORE = const(472)
_ENDLESS_SLACK = const(9999)
# So much of a bonus only brings its node's turn forward, and is not passed on to the children.
_LOAN = const(6)
_AUTOMATIC_GAIN = const(4)  # for each safe card, known only once the move is made

# An attempt that runs out of positions is followed by one with this much more slack.
_MORE_SLACK = const(12)
# If that runs out too, the proof begins. Until _EARLY, it would still fit the background limit.
_EARLY = const(920)
_LATE = const(15600)  # The proof begins in any case, since one more attempt would crowd it out.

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


class Search:
    """Finds a `_path` that wins from `_root`. A path is a row of moves that ends with a 0."""

    def __init__(self) -> None:
        self._nodes = array("H", bytearray(2 * _PROOF_SLOTS))
        self._moves = bytearray(_PROOF_SLOTS)
        self._cache = [bytearray(BOARD_SIZE) for _ in range(_CACHED)]
        self._cached = [0] * _CACHED
        self._rated = [0] * _MOST_MOVES
        self._marks = bytearray(80)
        self._prices = array("b", bytearray(128))
        self._root = bytearray(BOARD_SIZE)
        self._board = bytearray(BOARD_SIZE)
        self._child = bytearray(BOARD_SIZE)
        self._other = bytearray(BOARD_SIZE)
        self._path = bytearray(DEEPEST + 1)
        self._known = bytearray(DEEPEST + 1)  # the last path that won
        self.line = array("H", bytearray(2 * (DEEPEST + 52)))
        self.positions = self._guess = 0

    def _search(self, proof: "Stage") -> "Stage":
        """Make attempts until one wins or the proof ends. Returns whether the game is lost.

        If the root has a place on the remembered path, `_other` is the board at that place.
        """
        # Three at a time: a longer tuple would be allocated.
        nodes, moves, rated = self._nodes, self._moves, self._rated
        board, root, goal = self._board, self._root, self._other
        salt = SALT
        rejoin = root[PROGRESS] < DEEPEST
        slack = _ENDLESS_SLACK if rejoin else 0
        full_at = _REJOIN_NODES if rejoin else _EARLY
        record = _SCORES
        attempt = 0
        tried_proof = ran_out = False
        while True:
            set_prices(root, self._prices, attempt)
            yield 700
            for index in range(_QUEUES, _QUEUES + _SCORES):
                nodes[index] = moves[index] = 0
            yield 1000
            for index in range(_SLOTS):
                moves[index] = 0
            for index in range(_CACHED):
                self._cached[index] = 0
            yield 1400
            node = nodes[0] = 0
            score = _ROOT_SCORE
            self.positions += 1
            while self.positions < full_at:
                for index in range(self._trace(node, board), 0, -1):
                    yield self._follow(board, index)
                if board[EMPTY_COLUMNS] == 8:
                    self._keep(node)
                    return False
                if node and score < record and not rejoin:
                    record = score
                    self._guess = board[FIRST_MOVE]
                if moves[_USES + moves[node]] < 6:
                    moves[_USES + moves[node]] += 1
                planned = self._known[board[PROGRESS]]
                if board[DEPTH] == DEEPEST:
                    count = 0
                elif planned and nodes[node] & _FOLLOWED and is_legal(board, planned):
                    count = 1
                    rated[0] = planned
                else:
                    count = rate_moves(board, rated, self._marks, self._prices, slack)
                inherited = score + _LOAN * (nodes[node] >> 12 & 7)
                inherited -= _AUTOMATIC_GAIN * (board[LIFTED] - 1)
                parent_hash = board[HASH] << 8 | board[HASH + 1]
                for index in range(count):
                    rating = rated[index]
                    move = rating & 255
                    card = move % 52
                    base = BASES[move]
                    if attempt:
                        # Moves that were seldom made get up to three loans, and all get noise.
                        loans = 3 - (moves[_USES + move] >> 1)
                        noise = (move * attempt * 25 % 61 >> 2) - 7
                        rating += (loans << 12) + ((noise - _LOAN * loans) << 16)
                    elif rejoin:
                        if move == planned:
                            rating = _FOLLOW << 16 | _FOLLOWED
                        elif root[card] != goal[card] == base:
                            rating = _RESTORE << 16
                        else:
                            rating += _STRAY << 16
                    # The move is not made yet, so the hash leaves out the safe cards that follow.
                    hashed = parent_hash + salt[card] * (salt[base] - salt[board[card]])
                    hashed %= HASH_RANGE
                    slot = hashed % _SLOTS
                    hashed >>= 8
                    while moves[slot] or not slot:
                        if slot and moves[_SLOTS + slot] == hashed:
                            break
                        slot = (slot + hashed + 1) % _SLOTS
                    else:
                        cost = inherited + (rating >> 16)
                        if not 0 <= cost < _SCORES:
                            cost = 0 if cost < 0 else _SCORES - 1
                        moves[slot] = move
                        moves[_SLOTS + slot] = hashed
                        nodes[slot] = node | rating & 0xF000
                        nodes[_SLOTS + slot] = nodes[_QUEUES + cost]
                        nodes[_QUEUES + cost] = slot
                        self.positions += 1
                        if cost < score:
                            score = cost
                first = score
                while score < _SCORES and not nodes[_QUEUES + score]:
                    score += 1
                yield _WORK_PER_NODE + _WORK_PER_CHILD * count + 2 * (score - first)
                if score == _SCORES:
                    break
                node = nodes[_QUEUES + score]
                nodes[_QUEUES + score] = nodes[_SLOTS + node]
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
            slack = slack + _MORE_SLACK if cramped else 2 * (attempt & 3)
            ran_out = cramped
            full_at = self.positions + _NODES

    def _prove(self) -> "Stage":
        """Visit every position, and return whether none wins. A win is kept in `_path`.

        Only moves of one card are made, since a run's move is a series of those.
        """
        nodes, moves, listed = self._nodes, self._moves, self._rated
        board, child, other = self._board, self._child, self._other
        for slot in range(_PROOF_SLOTS):
            nodes[slot] = moves[slot] = 0
            if not slot & 255:
                yield 600
        for index in range(_CACHED):
            self._cached[index] = 0
        moves[0] = waiting = 1
        nodes[0] = _WAITING
        self.positions += 1
        full_at = self.positions + _PROOF_NODES
        while waiting:
            for node in range(_PROOF_SLOTS):
                if not node & 255:
                    yield 600
                if nodes[node] < _WAITING:
                    continue
                nodes[node] -= _WAITING
                waiting -= 1
                for index in range(self._trace(node, board), 0, -1):
                    yield self._follow(board, index)
                if board[EMPTY_COLUMNS] == 8:
                    self._keep(node)
                    return False
                if board[DEPTH] == DEEPEST or self.positions >= full_at:
                    return False
                # The card of the last move, unless that sent any card home.
                last = moves[node] % 52 if board[LIFTED] == 1 else 0
                if board[last] == HOME:
                    last = 0
                for index in range(list_moves(board, listed, self._marks, True)):
                    move = listed[index]
                    card = move % 52
                    base = BASES[move]
                    old = board[card]
                    # The last card could have gone straight there. And two moves that have
                    # nothing to do with each other are made only with the lower card first.
                    if (
                        board[TOP + board[PILE + card]] != card
                        or card == last
                        or (
                            card < last != base != HOME
                            and card != board[LAST_BASE] != base
                            and old != board[NEXT + (old & 3)]
                        )
                    ):
                        continue
                    child[ALL] = board
                    hashed = play(child, move)
                    yield WORK_PER_MOVE + WORK_PER_CARD * child[LIFTED]
                    slot = hashed % _PROOF_SLOTS
                    mark = (hashed & 7) << 12
                    while moves[slot]:
                        if nodes[slot] & 0x7000 == mark:
                            for step in range(self._trace(slot, other), 0, -1):
                                yield self._follow(other, step)
                            card = 0
                            while card < 52 and child[card] == other[card]:
                                card += 1
                            yield WORK_PER_MOVE + 3 * card
                            if card == 52:
                                break
                        slot = (slot + (hashed >> 5) + 1) % _PROOF_SLOTS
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
        # Pass over the remembered moves whose card is home, or already there.
        while move := self._known[board[PROGRESS]]:
            if HOME != board[move % 52] != BASES[move]:
                break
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
