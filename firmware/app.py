"""The main loop's turn: input, then drawing, then spare time for saving and the solver."""

import gc

from engine import const
from firmware import events
from firmware.buttons import Buttons
from firmware.loader import load
from firmware.screen import Stage
from firmware.sound import Sound

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.backlight import Backlight
    from firmware.device import Device
    from firmware.draw import Painter
    from firmware.play.play import Play
    from firmware.screen import Screen

_FRAME_MS = const(5)
_DARK_SLEEP_MS = const(100)
_BATTERY_MS = const(30_000)
_LOW_PERCENT = const(10)


class App:
    """firmware.startup makes one, and gives it its table."""

    backlight: "Backlight"

    def __init__(self, device: "Device", play: "Play", painter: "Painter") -> None:
        self.device = device
        self.play = play
        self.stage = Stage(device, play, painter, Buttons(device), Sound(device, play.settings))
        self._pointer: Any = None
        self._littered = self._thought = self._warned = False
        self.now = self._owed = 0
        self._ms = _BATTERY_MS

    @property
    def screen(self) -> "Screen":
        return self.stage.screen

    @property
    def animating(self) -> bool:
        return self.stage.screen.busy

    @property
    def thinking(self) -> bool:
        """Whether there is work in hand, or a result that the screen has yet to act on."""
        working = self.stage.wanted or self._thought or self.play.advisor.busy
        return bool(working) and not self.backlight.dark

    def close(self) -> None:
        self.play.saver.secure(self.device.ticks())

    def drop_screen(self) -> None:
        """After a crash: free what can be made again."""
        stage = self.stage
        self.play.advisor.study = self._pointer = self.device.display.root_group = None
        stage.screen = stage.table = None  # type: ignore[assignment]
        while len(stage.group):
            stage.group.pop()
        stage.unload(())

    def step(self) -> int:
        """One turn. Returns for how many milliseconds the caller may sleep."""
        stage, play, backlight = self.stage, self.play, self.backlight
        now = self.device.ticks()
        elapsed = (now - self.now) & events.TICKS_MASK
        self.now = now
        was_dark = backlight.dark
        backlight.update(elapsed)
        stage.sound.update(elapsed)
        intent = self._read(elapsed)
        if intent != events.NONE:
            self._owed += elapsed  # A moving mouse must not stop the cards or the clock.
            while intent != events.NONE:
                self._handle(intent)
                stage.switch()
                intent = self._read(0)
            self.device.display.refresh()
            return 0
        self._watch_battery(elapsed)
        if backlight.dark:
            if not was_dark:
                self.close()
            play.saver.tick(now, False)
            return _DARK_SLEEP_MS
        self.draw(elapsed + self._owed)
        self._owed = 0
        screen = stage.screen
        if screen.waiting:
            backlight.wake()
        # A win is saved before its cards fly. Any other save waits for the cards to land.
        play.saver.tick(now, screen.busy and screen is stage.table, backlight.idle)
        self._thought = False
        if screen.busy:
            self._littered = True
            return 1
        if self._littered:
            # Now, so that the heap does not fill up between a press and its pixels.
            self._littered = False
            gc.collect()
        elif stage.wanted:
            load(stage.wanted.pop(0))
        elif play.advisor.busy:
            self._thought = True
            if play.advisor.work():
                play.saver.learned(now)
        else:
            return _FRAME_MS
        return 0

    def draw(self, elapsed: int) -> None:
        self.stage.switch()
        self.stage.screen.update(elapsed)
        if self.stage.next:
            self._littered = True
            self.stage.switch()
        self.device.display.refresh()

    def _read(self, elapsed: int) -> int:
        history = self.play.game.history
        return self.stage.buttons.read(elapsed, history.done < history.size)

    def _handle(self, intent: int) -> None:
        stage = self.stage
        woken = self.backlight.wake()
        if events.RIGHT < intent & 31 != events.POINTER_MOVE or stage.screen is not stage.table:
            self._littered = True
        if events.POINTER_DOWN <= intent & 31 <= events.POINTER_UP:
            if not woken:
                self._pointer = self._pointer or load("firmware.pointer").Pointer(stage)
                self._pointer.handle(intent)
            return
        if intent <= events.SELECT and not woken:
            stage.pointing = False
        elif intent >= events.SCROLL_UP:
            intent = events.PREVIOUS if intent == events.SCROLL_UP else events.NEXT
        dropped_drag = self._pointer and self._pointer.interrupt()
        if woken or (dropped_drag and intent in (events.CANCEL, events.B)):
            stage.buttons.stop_repeat()
        elif intent < events.NEXT or stage.screen is not stage.table:
            stage.screen.handle(intent)

    def _watch_battery(self, elapsed: int) -> None:
        self._ms += elapsed
        if self._ms >= _BATTERY_MS:
            self._ms = 0
            percent = self.device.battery()
            if 0 <= percent <= _LOW_PERCENT and not self._warned:
                self._warned = True
                self.close()
                saver = self.play.saver
                saver.notice = saver.notice or "The battery is low. Charge it soon."
            elif percent > 2 * _LOW_PERCENT:
                self._warned = False
