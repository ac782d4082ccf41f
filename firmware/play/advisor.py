"""What is known of the position: its verdict, and a winning line while the player follows it."""

import sys
from array import array
from binascii import crc32

from engine import const
from engine.history import LOST, UNDECIDED, UNJUDGED, WINNABLE
from engine.position import CARDS, FIRST_CELL, FLOOR
from engine.rules import settled
from engine.solver_size import PROOF_SLOTS
from firmware.play.efforts import ASKED, BACKGROUND
from firmware.saves import state as saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from engine.game import Game
    from firmware.play.study import Study
    from firmware.play.thinker import Thinker
    from firmware.saves.state import State

_NO_LINE = const(-1)


class Advisor:
    """Its work is done in slices, by code that is paged.

    A `chore` of firmware.play.plans comes first; then any `study`; then the `thinker`.
    """

    def __init__(self, state: "State") -> None:
        self.state = state
        # The solver's table stays for good: late in a game, the heap has no gap that long.
        self.table = array("H", range(PROOF_SLOTS)), bytearray(PROOF_SLOTS)
        self.study: Study | None = None
        self.thinker: Thinker | None = None
        self.take_up(state.game, False, False)

    def take_up(self, game: "Game", coached: bool, has_book: bool) -> None:
        """Go to another game. `has_book` stays set until the book's line for it has been read."""
        self.coached, self.has_book = coached, has_book
        self.plan: Sequence[int] = ()  # that line
        self.keys: Sequence[int] = ()  # of the positions along it
        self.watch(game)

    def watch(self, game: "Game") -> None:
        """This game's position is a new one. What its history knows is kept."""
        self.game = game
        self.asked = False  # whether the player is waiting, which earns the larger effort
        self.moves: Sequence[int] = ()
        self.index = _NO_LINE  # of the line's next move
        self.spent = self.guess = self.job = 0
        self.chore: Iterator[None] | None = None
        self._reason = ""

    def step(self, move: int) -> None:
        """Keep the line for as long as the player follows it. A move of 0 is an undo."""
        index, self._reason = self.index, ""
        if index > 0 and not move:
            self.index -= 1
        elif 0 <= index < len(self.moves) and move == self.moves[index]:
            self.index += 1
            self.game.history.judge(self.game.history.done, WINNABLE)
        else:
            self.watch(self.game)

    def follow(self, moves: "Sequence[int]") -> None:
        """These moves win from here."""
        self.game.history.judge(self.game.history.done, WINNABLE)
        self.moves, self.index, self.spent, self._reason = moves, 0, ASKED, ""

    @property
    def verdict(self) -> int:
        """On the position now: UNJUDGED while the solver is at it, else as far as UNDECIDED."""
        history = self.game.history
        known = history.verdict(history.done)
        if known == WINNABLE or known == LOST:
            return known
        return UNJUDGED if self.searching else UNDECIDED

    @property
    def searching(self) -> int:
        """The effort of the search that the position still needs, for a verdict or a line; or 0."""
        history = self.game.history
        known = history.verdict(history.done)
        effort = ASKED if self.asked else self.state.settings[saved.WINNABLE_MARK] and BACKGROUND
        return effort if known != LOST and effort > known and effort > self.spent else 0

    @property
    def busy(self) -> bool:
        if self.chore or self.has_book:
            return True
        if self.study:
            return self.study.busy
        if self._lacks_reason():
            return True
        return "firmware.play.thinker" in sys.modules and self.needs_solver

    @property
    def needs_solver(self) -> bool:
        if self.study:
            return self.study.busy
        state = self.state
        return self.coached and bool(self.searching or (self.game is state.game and not state.par))

    def line(self) -> "Sequence[int]":
        """Winning moves from here, as far as they are known."""
        if self.index >= 0:
            return self.moves[self.index :]
        # The solver may fail on a position that it has won from a later one.
        history = self.game.history
        if not self.searching and history.done < history.size:
            if history.verdict(history.done + 1) == WINNABLE:
                return [history.entry(history.done)]
        return []

    def reason(self) -> str:
        """What the line's next move is for. An idle turn works it out before it is asked for."""
        if not self._reason:
            from firmware.play.reasons import explain

            self._reason = explain(self.game.position, self.line(), self.game.autoplay)
        return self._reason

    def key(self, position: bytearray) -> int:
        """The same for positions that differ only in safe cards, or in the order of their piles."""
        bases = settled(position)[:CARDS]
        for card in range(CARDS):
            if bases[card] >= FLOOR:
                bases[card] = FLOOR + (bases[card] >= FLOOR + FIRST_CELL)
        return crc32(bases) >> 2  # small enough to take no RAM of its own

    def place_in_plan(self, position: bytearray) -> int:
        """How far along the book's line a position lies, or -1."""
        key = self.keys and self.key(position)
        return self.keys.index(key) if key in self.keys else -1

    def hurry(self) -> None:
        """The player is waiting, and a chore is short enough to be done at once."""
        while self.chore or self.has_book:
            self.work()

    def think(self) -> "Thinker":
        if not self.thinker:
            from firmware.play.thinker import Thinker

            self.thinker, self.job = Thinker(self), 0
        return self.thinker

    def work(self) -> bool:
        """One slice of the most urgent job. True if it found something worth saving."""
        if self.has_book and not self.chore:
            from firmware.play.plans import open_book

            self.chore = open_book(self)
        chore = self.chore
        if chore:
            for _ in chore:
                return False
            self.chore = None
            return True
        if self.study:
            return self.study.work()
        if self._lacks_reason():
            self.reason()
            return False
        return self.think().work()

    def _lacks_reason(self) -> bool:
        has_move = 0 <= self.index < len(self.moves)
        return has_move and not self._reason and "firmware.play.reasons" in sys.modules
