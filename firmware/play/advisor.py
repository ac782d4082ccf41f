"""Gives the one solver its work: the position on the table first, and then the game's par."""

from array import array

from engine import const
from engine.history import LOST, UNDECIDED, UNJUDGED, WINNABLE
from engine.solver import ASKED_LIMIT, BACKGROUND_LIMIT
from firmware.saves import state as saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from engine.solver import Solver
    from firmware.play.study import Study
    from firmware.saves.state import State

# The effort of a search. One that fails leaves its effort in the history, as the verdict.
GLANCE = const(3)
BACKGROUND = const(4)
ASKED = const(5)
# In positions, by effort. Most wins are found at a glance.
LIMITS = (0, 0, 0, 700, BACKGROUND_LIMIT, ASKED_LIMIT)

# What the solver is working on.
_NOTHING = const(0)
_POSITION = const(1)
_PAR = const(2)
_NO_LINE = const(-1)


class Advisor:
    """While a `study` (firmware.play.study) is set, that has the solver to itself."""

    def __init__(self, state: "State", solver: "Solver") -> None:
        self.state = state
        self.solver = solver
        self._line = array("H", solver.line)
        self.study: Study | None = None
        self.watch(state.game)

    def watch(self, game: "Game") -> None:
        """This game's position is a new one. What its history knows is kept."""
        self.game = game
        self.asked = False  # whether the player is waiting, which earns the larger effort
        self._job = _NOTHING
        self.index = _NO_LINE  # of the line's next move
        self.length = self._spent = self._guess = 0

    def step(self, move: int) -> None:
        """Keep the line for as long as the player follows it. A move of 0 is an undo."""
        index = self.index
        if index > 0 and not move:
            self.index -= 1
        elif 0 <= index < self.length and move == self._line[index]:
            self.index += 1
            self.game.history.judge(self.game.history.done, WINNABLE)
        else:
            self.watch(self.game)

    @property
    def verdict(self) -> int:
        """On the position now: UNJUDGED while the solver is at it, else as far as UNDECIDED."""
        history = self.game.history
        known = history.verdict(history.done)
        if WINNABLE <= known <= LOST:
            return known
        return UNJUDGED if self.searching else UNDECIDED

    @property
    def searching(self) -> int:
        """The effort of the search that the position still needs, for a verdict or a line; or 0."""
        history = self.game.history
        known = history.verdict(history.done)
        effort = ASKED if self.asked else self.state.settings[saved.WINNABLE_MARK] and BACKGROUND
        return effort if known != LOST and effort > known and effort > self._spent else 0

    @property
    def busy(self) -> bool:
        if self.study:
            return bool(self.study.busy)
        return bool(self.searching or (not self.state.par and self.game is self.state.game))

    def line(self) -> "array[int] | list[int]":
        """Winning moves from here, as far as they are known."""
        if self.index >= 0:
            return self._line[self.index : self.length]
        # The solver may fail on a position that it has won from a later one.
        history = self.game.history
        if not self.searching and history.done < history.size:
            if history.verdict(history.done + 1) == WINNABLE:
                return [history.entry(history.done)]
        return []

    def guess(self) -> int:
        """Kept for this position, since the solver may go on to other work."""
        if not self._guess:
            if self._job != _POSITION:
                self._start(_POSITION, ASKED)
            self._guess = self.solver.best_guess()
        return self._guess

    def work(self) -> bool:
        """One slice of the most urgent job. True if it found something worth saving."""
        if self.study:
            self._job = _NOTHING
            return bool(self.study.work())
        state, game, solver = self.state, self.game, self.solver
        effort = self.searching
        job = _POSITION if effort else _PAR
        effort = effort or ASKED
        if job != self._job:
            self._start(job, effort)
            return False
        solver.extend(LIMITS[effort])
        verdict = solver.step()
        if not verdict:
            return False
        history = game.history
        if game is state.game and not state.par and (job == _PAR or not game.moves):
            if verdict != UNDECIDED or effort == ASKED:
                state.par = solver.length or saved.NO_PAR
            if verdict == WINNABLE and game.position_at(0) == game.opening:
                history.judge(0, WINNABLE)
        if job == _PAR and game.moves:
            return True
        history.judge(history.done, effort if verdict == UNDECIDED else verdict)
        self._spent = effort
        if verdict == WINNABLE:
            self._line[:] = solver.line
            self.index, self.length, self._spent = 0, solver.length, ASKED
        return True

    def _start(self, job: int, effort: int) -> None:
        game, solver = self.game, self.solver
        self._job = job
        # Par is the length of a fresh search's line, so none from the start rejoins an old one.
        position = game.position if job == _POSITION else bytearray(game.opening)
        rejoin = job == _POSITION and game.moves > 0
        solver.start(position, game.autoplay, LIMITS[effort], rejoin)
