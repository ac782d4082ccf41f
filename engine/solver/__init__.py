"""A resumable solver in fixed buffers. It wins, proves a loss, or says that it does not know."""

from engine import const
from engine.history import LOST, UNDECIDED, UNJUDGED, WINNABLE, apply, encode
from engine.position import CARDS, FIRST_CELL, FLOOR, HOME, SIZE, pile_of, top
from engine.rules import check, destinations, is_won, next_home
from engine.solver.board import (
    ALL,
    AT_HOME,
    BASES,
    BOARD_SIZE,
    EMPTY_CELLS,
    EMPTY_COLUMNS,
    LIFTED,
    ON_FLOOR,
    PROGRESS,
    is_legal,
    is_needed,
    load,
    play,
)
from engine.solver.search import DEEPEST, WORK_PER_CARD, WORK_PER_MOVE, Search

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.solver.search import Job, Table

# The other two verdicts are the history's WINNABLE and LOST.
SEARCHING = UNJUDGED
UNKNOWN = UNDECIDED

# In positions generated.
BACKGROUND_LIMIT = const(4000)
ASKED_LIMIT = const(20000)

LONGEST_LINE = const(160)  # The search's deepest path, and a move home for every card.

# A slice ends after this many estimated passes. Its last piece of work can add 1,800 more.
_SLICE = const(1000)
_WORK_PER_CHECK = const(100)
_FAR = const(10)  # With so many cards out of place, the remembered path is no guide.


class Solver(Search):
    """Call `start`, then `step` until it returns a verdict. Only `start` and `best_guess` allocate.

    After WINNABLE, the first `length` entries of `line` are the player's moves, encoded as in
    engine.history. `positions` counts those generated, over all attempts.
    """

    def __init__(self, table: "Table | None" = None) -> None:
        """It makes its own `table`, unless it is lent one."""
        super().__init__(table)
        self._start = bytearray(SIZE)
        self._position = bytearray(SIZE)
        self._origin = bytearray(BOARD_SIZE)  # where the remembered path begins
        self._work: Iterator[int] | None = None
        self.length = 0
        self._verdict = UNKNOWN

    def start(self, position: bytearray, autoplay: bool, limit: int, rejoin: bool = False) -> None:
        """Abandon any search, and begin one that gives up after `limit` positions.

        With `rejoin`, it first tries to get back onto the last winning path that it found.
        Without, the result does not depend on earlier searches.
        """
        self._start[ALL] = self._position[ALL] = position
        self._limit = limit
        self._verdict = SEARCHING
        self.length = self.positions = self._guess = self._path[0] = 0
        self._work = None  # The old frames make room for the new ones.
        self._work = self._solve(self._search(self._prove()), self._shorten(), autoplay, rejoin)

    def extend(self, limit: int) -> None:
        """Raise the limit. A search that gave up at the old one goes on where it stopped."""
        self._limit = max(limit, self._limit)

    def step(self, work: int = _SLICE) -> int:
        """Do one slice, of about `work` passes, and return the verdict so far."""
        while self._work and self._verdict == SEARCHING and work > 0:
            if self.positions >= self._limit:
                return UNKNOWN
            work -= next(self._work)
        if self._verdict != SEARCHING:
            self._work = None
        return self._verdict

    def best_guess(self) -> int:
        """The most promising legal move so far, encoded as in `line`; -1 if there is none."""
        if self.length:
            return self.line[0]
        position = self._start
        move = _safe_move(position) or _game_move(position, self._guess)
        if move:
            return move
        for source in range(HOME):
            for target in destinations(position, source):
                return encode(source, target, check(position, source, target))
        return -1

    def _solve(
        self, search: "Job", shorten: "Iterator[int]", autoplay: bool, rejoin: bool
    ) -> "Iterator[int]":
        root, board, position = self._root, self._board, self._position
        path, known = self._path, self._known
        load(root, position)
        root[PROGRESS] = DEEPEST
        yield WORK_PER_CARD * CARDS

        # Find the place on the remembered path that has the fewest cards lying otherwise.
        nearest = _FAR
        board[ALL] = self._origin
        done = 0
        while rejoin and nearest and known[done]:
            distance = int(board[EMPTY_CELLS] != root[EMPTY_CELLS])
            for card in range(CARDS):
                if board[card] != root[card]:
                    distance += 1
            if distance <= nearest:
                nearest = distance
                root[PROGRESS] = done
                self._other[ALL] = board
            elif distance > _FAR and 3 * nearest < _FAR:  # It came close, and has gone on.
                break
            play(board, known[done])
            done += 1
            yield 2 * _WORK_PER_CHECK + WORK_PER_CARD * board[LIFTED]
        if nearest:
            if (yield from search):
                self._verdict = LOST
                yield 0
            yield from shorten
        else:
            for index in range(done - 1, DEEPEST + 1):
                path[index - done + 1] = known[index]

        # The line is written by playing the path under the game's own rules.
        done = length = 0
        while True:
            # Autoplay waits for the player's first move, which may as well be the planned one.
            move = _safe_move(position)
            automatic = move and autoplay and length
            if not move or (autoplay and not length and _game_move(position, path[done])):
                move = _game_move(position, path[done])
                done += 1
            if not move:
                break
            if not automatic:
                self.line[length] = move
                length += 1
            apply(position, move)
            yield _WORK_PER_CHECK
        self._verdict = UNKNOWN
        if is_won(position):
            self._verdict = WINNABLE
            self.length = length
            if nearest and path[0]:  # A part of the remembered path does not replace it.
                known[ALL] = path
                self._origin[ALL] = root
        yield 0

    def _shorten(self) -> "Iterator[int]":
        """Go on until no move can be dropped, and no card can skip a stop by going straight on.

        A move names its card and what that lands on, so later moves keep their meaning when an
        earlier one goes. Each change is tried by playing on to the end.
        """
        path, board, trial = self._path, self._board, self._child
        kept = 0
        while path[kept]:
            kept += 1
        # A change can make an earlier move needless, so the moves before it are tried again.
        doubtful = kept
        while doubtful:
            board[ALL] = self._root
            length, stop = kept, doubtful
            kept = doubtful = 0
            for index in range(length):
                if index == stop:
                    return
                move = path[index]
                card = move % CARDS
                while move and is_needed(board, move):
                    later = index + 1
                    while later < length and path[later] % CARDS != card:
                        later += 1
                    # First try without the move, and then with the card's next in its place.
                    second = path[later]
                    path[index] = 0
                    while True:
                        trial[ALL] = board
                        for step in range(index, length):
                            tried = path[step]
                            if tried and is_needed(trial, tried):
                                if not is_legal(trial, tried):
                                    break
                                play(trial, tried)
                                yield WORK_PER_MOVE + WORK_PER_CARD * trial[LIFTED]
                        won = trial[EMPTY_COLUMNS] == FIRST_CELL
                        if won or path[index] == second:
                            break
                        path[index] = second
                        path[later] = 0
                    if won:
                        move = path[index]
                        doubtful, stop = kept, length
                    else:
                        path[later] = second
                        path[kept] = move
                        kept += 1
                        play(board, move)
                        move = 0
                    yield 3 * WORK_PER_MOVE + WORK_PER_CARD * board[LIFTED]
            path[kept] = 0


def _safe_move(position: bytearray) -> int:
    """The move that safe autoplay would make next, or 0."""
    source = next_home(position)
    if source < 0:
        return 0
    return encode(source, HOME + (position[FLOOR + source] & 3), 1)


def _game_move(position: bytearray, move: int) -> int:
    """The search's move if the rules allow it, or 0. It takes the leftmost empty place."""
    card = move % CARDS
    base = BASES[move]
    source = pile_of(position, card)
    count = (card >> 2) - (position[FLOOR + source] >> 2) + 1
    if not move or top(position, source, count) != card:
        return 0
    if base < ON_FLOOR:
        target = pile_of(position, base)
        if position[FLOOR + target] != base:
            return 0
    elif base == AT_HOME:
        target = HOME + (card & 3)
    else:
        target = 0 if base == ON_FLOOR else FIRST_CELL
        end = FIRST_CELL if base == ON_FLOOR else HOME
        while position[FLOOR + target] < FLOOR:
            target += 1
            if target == end:
                return 0
    if check(position, source, target, count) != count:
        return 0
    return encode(source, target, count)
