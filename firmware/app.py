"""The main loop's turn: input if there is any; else time, drawing, and one piece of idle work."""

from engine import const
from firmware import events
from firmware.buttons import Buttons
from firmware.loader import load
from firmware.power import Power
from firmware.sound import Sound
from firmware.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.device import Device
    from firmware.draw.painter import Painter
    from firmware.play.play import Play
    from firmware.pointer import Pointer
    from firmware.screen import Screen

# How long the loop may rest. A press always ends that.
_FRAME_MS = const(2)
_WATCHFUL_MS = const(5)  # while a button is held, or a cue sounds
_ALERT_MS = const(100)  # while a save is due, or another press is likely
_DARK_MS = const(1000)

_BURST_MS = const(1000)  # Presses come in bursts.
_TIDY_MS = const(3000)  # The clock's ticks leave garbage too.


class App:
    """firmware.startup makes one, and gives it its table."""

    def __init__(self, device: "Device", play: "Play", painter: "Painter") -> None:
        self.device = device
        self.play = play
        self.stage = Stage(device, play, painter, Buttons(device), Sound(device, play.settings))
        self.power = Power(self.stage)
        self.pointer: Pointer | None = None  # made at the first pointer event
        self.now = 0
        self.has_thought = False  # whether the last turn went to the solver
        self._has_garbage = True
        self._untidy_ms = 0  # since the last collection
        self._untold_ms = 0  # time that the screen has not been told of, since input came first

    @property
    def screen(self) -> "Screen":
        return self.stage.screen

    @property
    def animating(self) -> bool:
        return self.stage.screen.busy

    @property
    def thinking(self) -> bool:
        """Whether there is work in hand, or a result that the screen has yet to act on."""
        is_paging = self.stage.pager.busy or (self._has_garbage and not self.animating)
        return (is_paging or self.has_thought or self.play.advisor.busy) and not self.power.dark

    def close(self) -> None:
        self.play.saver.secure(self.device.ticks())

    def drop_screen(self) -> None:
        """After a crash: free what can be made again."""
        stage = self.stage
        self.play.advisor.study = self.play.activity.mode = self.pointer = None
        stage.screen = stage.table = None  # type: ignore[assignment]
        stage.pager.keep(())

    def step(self) -> int:
        """One turn. Returns for how many milliseconds the caller may rest."""
        stage, saver, power = self.stage, self.play.saver, self.power
        now = self.device.ticks()
        elapsed = (now - self.now) & events.TICKS_MASK
        self.now = now
        power.update(elapsed)
        stage.sound.update(elapsed)
        if self._answer_input(elapsed):
            self._untold_ms += elapsed
            stage.draw()
            return 0
        if power.dark:
            saver.tick(now, False)
            return _DARK_MS
        self.draw(elapsed + self._untold_ms)
        self._untidy_ms += elapsed
        self._untold_ms = 0
        screen = stage.screen
        if screen.waiting:
            power.wake()
        # A win is saved before its cards fly. Any other save waits for the cards to land.
        saver.tick(now, screen.busy and screen is stage.table, power.idle)
        self.has_thought = False
        if screen.busy:
            self._has_garbage = True
            return _FRAME_MS
        if self._do_idle_work():
            return 0
        if stage.buttons.down or stage.sound.is_playing:
            return _WATCHFUL_MS
        is_alert = saver.has_unsaved or power.idle < _BURST_MS
        return min(screen.rest, _ALERT_MS) if is_alert else screen.rest

    def draw(self, elapsed: int) -> None:
        stage = self.stage
        stage.switch()
        stage.screen.update(elapsed)
        if stage.next:
            self._has_garbage = True
            stage.switch()
        stage.draw()

    def _answer_input(self, elapsed: int) -> bool:
        """Handle all that is waiting. False if there was none."""
        answered = False
        while True:
            history = self.play.game.history
            can_redo = history.done < history.size  # Select then waits to see if it is held.
            intent = self.stage.buttons.read(elapsed, can_redo)
            if intent == events.NONE:
                return answered
            self.handle(intent)
            self.stage.switch()
            answered, elapsed = True, 0

    def handle(self, intent: int) -> None:
        stage = self.stage
        was_dark = self.power.wake()
        if events.code(intent) != events.POINTER_MOVE:
            self._has_garbage = True
            stage.pager.make_way(stage.in_use)
        if events.is_pointer(intent):
            if not was_dark:
                self.pointer = self.pointer or load("firmware.pointer").Pointer(stage)
                self.pointer.handle(intent)
            return
        if events.is_button(intent) and not was_dark:
            stage.pointing = False
        ended_drag = self.pointer and self.pointer.interrupt()
        if was_dark or (ended_drag and events.is_back(intent)):
            stage.buttons.stop_repeat()  # That press has done its job.
        else:
            stage.screen.handle(intent)

    def _do_idle_work(self) -> bool:
        """The most urgent piece, short enough for a press to wait. False if none is left."""
        pager, advisor = self.stage.pager, self.play.advisor
        if self._has_garbage or self._untidy_ms > _TIDY_MS:
            # Now, so that the heap does not fill up between a press and its pixels.
            self._has_garbage, self._untidy_ms = False, 0
            pager.want(self.stage.in_use, self.stage.likely)
        elif pager.busy and not (advisor.chore or advisor.has_book):
            # The book's line comes first: loading would release the code that reads it.
            pager.work(self.play.saver.has_saved, self.stage.screen.room)
        elif advisor.busy:
            self.has_thought = True
            if advisor.work():
                self.play.saver.learned(self.now)
            self._has_garbage = not advisor.busy
            if self._has_garbage:
                pager.make_way(self.stage.in_use)  # for what the screen does with the result
        else:
            return False
        return True
