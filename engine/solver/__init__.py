"""A resumable solver in fixed buffers. It wins, proves a loss, or says that it does not know."""

from engine import const
from engine.position import shift
from engine.rules import check, destinations, is_won
from engine.solver.board import ALL, is_legal, load, play
from engine.solver.board import is_won as is_cleared
from engine.solver.replay import game_move, safe_move
from engine.solver.search import Search, words
from engine.solver.shortening import shorten

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

SEARCHING = const(0)
WINNABLE = const(1)
LOST = const(2)
UNKNOWN = const(3)

# In positions generated. The first three attempts settle any small loss, and fit in either.
BACKGROUND_LIMIT = const(4000)
ASKED_LIMIT = const(20000)

LONGEST_LINE = const(160)  # The search's deepest path, and a move home for every card.

# A slice ends after this many estimated passes. Its last piece of work can add 1,800 more.
_SLICE = const(1000)
_WORK_PER_MOVE = const(100)

_POSITION_SIZE = const(68)
_HOME = const(12)


class Solver:
    """Call `start`, then `step` until it returns a verdict. Only `start` and `best_guess` allocate.

    After WINNABLE, the first `length` entries of `line` are the player's moves, encoded as in
    engine.history.
    """

    def __init__(self) -> None:
        self._search = Search()
        self._start = bytearray(_POSITION_SIZE)
        self._position = bytearray(_POSITION_SIZE)
        self.line = words(LONGEST_LINE)
        self._known = words(LONGEST_LINE)  # the last winning path
        self.length = self._known_length = 0
        self._verdict = UNKNOWN

    @property
    def positions(self) -> int:
        """How many positions have been generated, over all attempts."""
        return self._search.positions

    def start(self, position: bytearray, autoplay: bool, limit: int, rejoin: bool = False) -> None:
        """Abandon any search, and begin one that gives up after `limit` positions.

        With `rejoin`, first try to get back onto the last winning path.
        """
        search = self._search
        self._start[ALL] = self._position[ALL] = position
        self._limit = limit
        self._verdict = SEARCHING
        self.length = search.positions = search.guess = 0
        self._work = self._solve(
            self._rejoin(rejoin), search.run(self._start), shorten(search), autoplay
        )

    def extend(self, limit: int) -> None:
        """Raise the limit. A search that gave up at the old one goes on where it stopped."""
        self._limit = max(limit, self._limit)

    def step(self, work: int = _SLICE) -> int:
        """Do one slice, of about `work` passes, and return the verdict so far."""
        while self._verdict == SEARCHING and work > 0:
            if self._search.positions >= self._limit:
                return UNKNOWN
            work -= next(self._work)
        return self._verdict

    def best_guess(self) -> int:
        """The most promising legal move so far, encoded as in `line`; -1 if there is none."""
        if self._verdict == WINNABLE and self.length:
            return self.line[0]
        position = self._start
        move = safe_move(position) or game_move(position, self._search.guess)
        if move:
            return move
        for source in range(_HOME):
            for target in destinations(position, source):
                return source | target << 4 | check(position, source, target) << 8
        return -1

    def _rejoin(self, rejoin: bool) -> "Iterator[int]":
        search, known = self._search, self._known
        search.length = -1
        load(search.root, self._start)
        yield 1800
        board = search.board
        for first in range(self._known_length if rejoin else 0):
            board[ALL] = search.root
            length = 0
            for index in range(first, self._known_length):
                card, base = known[index] & 63, known[index] >> 6
                if 58 != board[card] != base:
                    if not is_legal(board, card, base):
                        break
                    play(board, card, base)
                    search.path[length] = known[index]
                    length += 1
                    yield _WORK_PER_MOVE
            if is_cleared(board):
                search.length = length
                return
            yield _WORK_PER_MOVE

    def _solve(
        self,
        rejoining: "Iterator[int]",
        searching: "Iterator[int]",
        shortening: "Iterator[int]",
        autoplay: bool,
    ) -> "Iterator[int]":
        yield from rejoining
        search = self._search
        if search.length < 0:
            yield from searching
        if search.length < 0:
            self._verdict = LOST
            yield 0
        yield from shortening
        # The line is written by playing the path under the game's own rules.
        position = self._position
        done = length = 0
        while True:
            planned = search.path[done] if done < search.length else 0
            # Autoplay waits for the player's first move, which may as well be the planned one.
            move = safe_move(position)
            automatic = move and autoplay and length
            if not move or (autoplay and not length and game_move(position, planned)):
                move = game_move(position, planned)
                done += 1
            if not move:
                break
            if not automatic:
                self.line[length] = move
                length += 1
            shift(position, move & 15, move >> 4 & 15, move >> 8)
            yield _WORK_PER_MOVE
        self._verdict = UNKNOWN
        if is_won(position):
            self._verdict = WINNABLE
            self.length = length
            self._known_length = search.length
            for index in range(search.length):
                self._known[index] = search.path[index]
        yield 0
