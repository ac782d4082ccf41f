"""The game as the player has it. Nothing here draws."""

from engine.history import LOST, WINNABLE
from engine.rules import is_won
from firmware.play.activity import Activity
from firmware.play.advisor import Advisor
from firmware.saves import state as saved
from firmware.saves.saver import Saver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.device import Device


class Play:
    """The game's one owner: each change is made here, and told to the advisor and the activity."""

    def __init__(self, device: "Device") -> None:
        self.device = device
        self.state = saved.State()
        self.settings = self.state.settings
        self.saver = Saver(device.stores, self.state)
        self.advisor = Advisor(self.state)
        self.take_up(Activity(self, self.state.game))

    def take_up(self, activity: Activity) -> None:
        self.activity = activity
        self.game = activity.game
        self.advisor.take_up(
            activity.game, activity.coached, activity.coached and activity.best > 0
        )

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
        game = self.game
        if not (game.history.done and self.activity.can_undo):
            return False
        was_free = game.is_free(game.history.done)
        game.undo()
        self.advisor.step(0)
        self.activity.went_back(was_free)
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
        while self.game.history.done > done and self.undo():
            pass

    def set(self, setting: int, value: int) -> None:
        if setting == saved.AUTOPLAY and value != self.settings[setting]:
            self.state.game.autoplay = value == 1
            self.advisor.watch(self.game)
        self.settings[setting] = value
        self.save_soon()

    def save_soon(self, urgent: bool = False) -> None:
        # Where there is no undo, a power cut must not be one.
        self.saver.changed(self.device.ticks(), urgent, not self.activity.can_undo)

    def _moved(self) -> None:
        history = self.game.history
        if is_won(self.game.position):
            history.judge(history.done, WINNABLE)
        self.activity.moved()
