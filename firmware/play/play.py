"""The game as the player has it. Nothing here draws."""

from engine import const
from engine.history import LOST, WINNABLE
from engine.rules import can_finish, is_won
from firmware.play.activity import Activity, SavedGame
from firmware.play.advisor import Advisor
from firmware.saves import state as saved
from firmware.saves.saver import Saver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.solver import Solver
    from firmware.device import Device

# Random deals stay short enough to read out to a friend.
_LAST_RANDOM_DEAL = const(999_999)


class Play:
    """The game's one owner: each change is made here, and told to the advisor and the activity."""

    def __init__(self, device: "Device", solver: "Solver") -> None:
        self._device = device
        self.state = saved.State()
        self.settings = self.state.settings
        self.saver = Saver(device.stores, self.state)
        self.advisor = Advisor(self.state, solver)
        self.take_up(Activity(self, self.state.game))

    def take_up(self, activity: Activity) -> None:
        self.activity = activity
        self.game = activity.game
        self.advisor.watch(activity.game)

    def resume(self) -> None:
        """Go to the saved game."""
        self.take_up(SavedGame(self))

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
        state.seconds = 0
        state.stage = index
        self._set_par()
        self.resume()
        self.save_soon(counted)

    def restart(self) -> None:
        """The same game from its start. The clock runs on, and help that was taken still counts."""
        self.state.game.restart()
        self.resume()
        self.activity.went_back()

    def move(self, source: int, target: int, count: int) -> None:
        """Make a legal move."""
        history = self.game.history
        was_lost = history.verdict(history.done) == LOST
        self.game.move(source, target, count)
        self.advisor.step(history.entry(history.step_start(history.done)))
        if was_lost:
            history.judge(history.done, LOST)
        self._moved()

    def finish(self) -> None:
        """Send every card home."""
        self.game.finish()
        self.advisor.watch(self.game)
        self._moved()

    def undo(self) -> bool:
        if not self.game.undo():
            return False
        self.advisor.step(0)
        self.activity.went_back()
        return True

    def redo(self) -> bool:
        if not self.game.redo():
            return False
        # The step may have been played under other autoplay than the line assumes.
        self.advisor.watch(self.game)
        self._moved()
        return True

    def go_to(self, done: int) -> None:
        """Undo until `done` entries of the history are left."""
        while self.game.history.done > done:
            self.undo()

    def set(self, setting: int, value: int) -> None:
        if setting == saved.AUTOPLAY and value != self.settings[setting]:
            self.state.game.autoplay = value == 1
            self._set_par()
            self.advisor.watch(self.game)
        self.settings[setting] = value
        self.save_soon()

    def reset_statistics(self) -> None:
        """The journey keeps its stars."""
        state = self.state
        for index in range(saved.STATISTICS):
            state.statistics[index] = 0
        state.recent[:] = bytes(len(state.recent))
        # An unfinished game counts afresh from its next move, so wins never exceed games.
        state.play_counted = state.win_counted
        self.save_soon()

    def save_soon(self, urgent: bool = False) -> None:
        self.saver.changed(self._device.ticks(), urgent)

    def _moved(self) -> None:
        history = self.game.history
        if is_won(self.game.position):
            history.judge(history.done, WINNABLE)
        self.activity.moved()

    def _set_par(self) -> None:
        from firmware.play import book

        state = self.state
        state.par = state.stage and book.journey(state.stage)[3 - state.game.autoplay]
