"""The game as the player has it. Nothing here draws."""

from engine import const
from engine.game import Game
from engine.history import LOST, WINNABLE
from engine.rules import can_finish, is_won
from firmware.play.advisor import Advisor
from firmware.saves import Saver
from firmware.saves import state as saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.solver import Solver
    from firmware.device import Device

# Random deals stay short enough to read out to a friend.
_LAST_RANDOM_DEAL = const(999_999)
# A longer turn of the loop means that the computer was suspended.
_LONGEST_TURN_MS = const(3000)


class Play:
    """The game's one owner: each change is counted, told to the advisor and marked unsaved here.

    `game` is the saved one, or during practice another, which is neither counted nor saved.
    """

    def __init__(self, device: "Device", solver: "Solver") -> None:
        self._device = device
        self.state = saved.State()
        self.settings = self.state.settings
        self.saver = Saver(device.stores, self.state)
        self.advisor = Advisor(self.state, solver)
        self.game = self.state.game
        self.practice = False
        self.grade = -1
        self._ms = 0

    def seat(self, position: bytearray | None = None) -> None:
        """Go to the saved game, or set that aside to practise on a position."""
        from firmware.play import book

        self.practice = position is not None
        self.state.game.autoplay = self.settings[saved.AUTOPLAY] == 1
        self.game = game = Game(position, False) if position else self.state.game
        self.grade = book.grade(game.deal)
        self.advisor.watch(game)
        if not game.moves:
            known = not self.practice and 0 < self.state.par < saved.NO_PAR
            if known or 0 <= book.fewest_cells(game.deal or 0) <= game.cells:
                game.history.judge(0, WINNABLE)

    @property
    def under_way(self) -> bool:
        """Whether leaving the saved game would lose moves, or count as a loss."""
        state = self.state
        begun = state.game.history.size or (state.play_counted and not state.win_counted)
        position = state.game.position
        return bool(begun) and not is_won(position) and not can_finish(position)

    def begin(self, start: int | bytearray, cells: int | None = None, index: int = 0) -> None:
        """Leave the game for a position, a deal, or with 0 a random deal as the settings ask.

        A deal of the journey has its place there as `index`.
        """
        from firmware.play import book, tally

        state, settings = self.state, self.settings
        game, grade = state.game, book.grade(state.game.deal)
        counted = state.play_counted and not state.win_counted
        if counted and can_finish(game.position):
            game.finish()
            tally.count(state, grade)
        elif counted:
            tally.end(state, grade, tally.LEFT)
        state.numbered = bool(start) and isinstance(start, int) and not index
        if not start:
            cells, seed = settings[saved.CELLS], self._device.seed()
            start = seed % _LAST_RANDOM_DEAL + 1
            if settings[saved.WINNABLE_DEALS]:
                start = book.pick(min(settings[saved.GRADE], max(0, cells - 1)), cells, seed)
        game.begin(start, cells)
        state.helped = state.play_counted = state.win_counted = False
        state.seconds = self._ms = 0
        state.stage = index
        self._set_par()
        self.seat()
        self.changed(counted)

    def restart(self) -> None:
        """The same game from its start. The clock runs on, and help that was taken still counts."""
        self.state.game.restart()
        self.seat()
        self.changed()

    def move(self, source: int, target: int, count: int) -> None:
        """Make a legal move; with a negative source, send every card home."""
        game = self.game
        history = game.history
        lost = history.verdict(history.done) == LOST
        if source < 0:
            game.finish()
            self.advisor.watch(game)
        else:
            game.move(source, target, count)
            self.advisor.step(history.entry(history.step_start(history.done)))
        if lost:
            history.judge(history.done, LOST)
        self._count()

    def undo(self) -> bool:
        if not self.game.undo():
            return False
        self.advisor.step(0)
        self.changed()
        return True

    def redo(self) -> bool:
        if not self.game.redo():
            return False
        # The step may have been played under other autoplay than the line assumes.
        self.advisor.watch(self.game)
        self._count()
        return True

    def go_to(self, done: int) -> None:
        """Undo until `done` entries of the history are left."""
        while self.game.history.done > done:
            self.undo()

    def help(self) -> None:
        """The player has taken help from the solver."""
        if not self.practice and not self.state.helped:
            self.state.helped = True
            self.changed()

    def change(self, index: int, value: int) -> None:
        """Change a setting."""
        if index == saved.AUTOPLAY and value != self.settings[index]:
            self.state.game.autoplay = value == 1
            self._set_par()
            self.advisor.watch(self.game)
        self.settings[index] = value
        self.saver.changed(self._device.ticks())

    def start_autoplay(self) -> None:
        """Practice begins without it, so that the learner makes every move."""
        self.game.autoplay = True
        self.advisor.watch(self.game)

    def reset(self) -> None:
        """Forget the statistics, but not the journey."""
        state = self.state
        for index in range(saved.STATISTICS):
            state.statistics[index] = 0
        state.recent[:] = bytes(len(state.recent))
        # An unfinished game counts afresh from its next move, so wins never exceed games.
        state.play_counted = state.win_counted
        self.saver.changed(self._device.ticks())

    def changed(self, urgent: bool = False) -> None:
        if not self.practice:
            self.saver.changed(self._device.ticks(), urgent)

    def update(self, elapsed: int) -> None:
        """Time has passed at the table. A game's clock runs from its first move to its win."""
        state, game = self.state, self.game
        if is_won(game.position):
            game.history.judge(game.history.done, WINNABLE)
        elif not self.practice and elapsed < _LONGEST_TURN_MS:
            if game.history.size or state.seconds or self._ms:
                self._ms += elapsed
                state.seconds += self._ms // 1000
                self._ms %= 1000

    def _count(self) -> None:
        from firmware.play import tally

        self.changed(not self.practice and tally.count(self.state, self.grade))

    def _set_par(self) -> None:
        from firmware.play import book

        state = self.state
        state.par = state.stage and book.journey(state.stage)[3 - state.game.autoplay]
