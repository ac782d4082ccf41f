"""The main loop's turn: input, then drawing, then spare time for saving and the solver.

One screen is open at a time. A screen has a `name`, a displayio `group`, the `text` that it shows,
`handle(intent)` and `update(elapsed_ms)`. The table's code stays in memory. Each other screen is
made by `create(app, ...)` in a module of firmware.screens, loaded on entry and released on exit.
A `create` may instead just act, open another screen and return None.
"""

import gc

from engine import const
from engine.rules import is_won
from engine.solver import Solver
from firmware import events
from firmware.advisor import Advisor
from firmware.backlight import Backlight
from firmware.buttons import Buttons
from firmware.loader import load, release
from firmware.saves import Saver, state
from firmware.sound import Sound
from firmware.table.art import Art
from firmware.table.screen import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.game import Game
    from firmware.device import Device

_FRAME_MS = const(10)
_DARK_SLEEP_MS = const(100)


class App:
    def __init__(
        self,
        device: "Device",
        start: int | bytearray | None = None,
        ask: bool = False,
        cells: int | None = None,
    ) -> None:
        """Resume, or begin `start`; with `ask`, a game under way is not left without asking."""
        self.device = device
        self.state = state.State()
        self.advisor = Advisor(Solver(), device, self.state.game)
        self.art = Art(device.display.width, device.display.height)
        self.saver = Saver(device.stores, self.state)
        resumed = self.saver.load()
        self.buttons = Buttons(device)
        self.sound = Sound(device)
        self.backlight = Backlight(device)
        self.now = device.ticks()
        device.display.auto_refresh = False
        self._pointer: Any = None
        self._just_thought = False
        self._clock_ms = 0
        self.screen: Any = None
        self.reseat()
        self.open("startup", resumed, start, ask)
        self._switch()
        self._draw(0)

    def reseat(self, table: Table | None = None) -> None:
        """Go to this table, or by default to a new one with the real game on it."""
        self.table = table or Table(self, self.state.game)
        self.table.reset()
        self.apply_settings()
        self.open()

    @property
    def game(self) -> "Game":
        return self.table.game

    @property
    def message(self) -> str:
        return self.screen.text

    @property
    def animating(self) -> bool:
        return self.screen is self.table and (
            self.table.unsettled or self.table.view.captions.stale
        )

    @property
    def thinking(self) -> bool:
        """Whether the solver has work, or has a result that the screen has yet to act on."""
        return (self._just_thought or self.advisor.busy) and not self.backlight.dark

    def open(self, *screen: "Any") -> None:
        """Go to a screen (its module's name, then its arguments), or with none to the table.

        It opens after the present handler returns, so that the old screen is freed first.
        """
        self._next: tuple[Any, ...] | None = screen

    def open_table(self, action: "Any", *arguments: "Any") -> None:
        """Go to the table, and there call one of its methods."""
        self.open(None, action, arguments)

    def begin(self, start: int | bytearray) -> None:
        """Leave the real game, and any practice, for a new one."""
        self.changed(self.state.under_way)
        self.state.begin(start)
        self.reseat()

    def changed(self, urgent: bool = False) -> None:
        """Something in the state must be saved."""
        self.saver.changed(self.now, urgent)

    def apply_settings(self) -> None:
        settings = self.state.settings
        autoplay = settings[state.AUTOPLAY] == 1
        if self.state.game.autoplay != autoplay:
            self.state.game.autoplay = autoplay
            self.advisor.watch(self.game)
        self.advisor.judges_unasked = settings[state.WINNABLE_MARK] == 1
        self.advisor.finds_deals = settings[state.WINNABLE_DEALS] == 1
        self.sound.enabled = settings[state.SOUND] == 1
        self.backlight.level = settings[state.BRIGHTNESS]
        self.backlight.wake()
        self.art.colour_suits(settings[state.FOUR_COLOURS] == 1)

    def drop_screen(self) -> None:
        self.screen = self.table = None  # type: ignore[assignment]
        release("firmware.screens.")

    def recover(self, new_game: bool) -> None:
        kept = self.saver.recover()
        self.backlight = Backlight(self.device)
        self.now = self.device.ticks()
        self.reseat()
        if new_game or not kept:
            self.open("new_game")
        self._switch()

    def close(self) -> None:
        self.saver.flush(self.now)

    def step(self) -> int:
        """One turn. Returns for how many milliseconds the caller may sleep."""
        self._switch()
        now = self.device.ticks()
        elapsed = (now - self.now) & events.TICKS_MASK
        self.now = now
        backlight = self.backlight
        was_dark = backlight.dark
        if not was_dark:
            self._run_clock(elapsed)
        backlight.update(elapsed)
        self.sound.update(elapsed)

        intent = self.buttons.read(elapsed)
        if intent != events.NONE:
            while intent != events.NONE:
                self._handle(intent)
                self._switch()
                intent = self.buttons.read(0)
            if self.screen is self.table and self.table.marks_stale:
                self.table.draw_marks()
            # The answer to a press goes out first. Slower work, such as text, gets the next turn.
            self.device.display.refresh()
            return 0
        if backlight.dark:
            if not was_dark:
                self.saver.flush(now)
            self.saver.tick(now, False)
            return _DARK_SLEEP_MS
        self._draw(elapsed)
        animating = self.animating
        self.saver.tick(now, animating)
        self._just_thought = self.advisor.busy and not animating
        if not self._just_thought:
            return _FRAME_MS
        self.advisor.work()
        return 0

    def _run_clock(self, elapsed: int) -> None:
        """A game's time runs while it is on the screen, from its first move to its win."""
        game = self.state.game
        on_screen = self.screen is self.table and self.game is game
        if on_screen and game.history.size and not is_won(game.position):
            self._clock_ms += elapsed
            self.state.seconds += self._clock_ms // 1000
            self._clock_ms %= 1000

    def _draw(self, elapsed: int) -> None:
        self.screen.update(elapsed)
        self._switch()
        self.device.display.refresh()

    def _handle(self, intent: int) -> None:
        woken = self.backlight.wake()
        if intent >= events.POINTER_DOWN and not woken:
            self._pointer = self._pointer or load("firmware.pointer").Pointer(self)
            self._pointer.handle(intent)
            return
        dropped_drag = self._pointer and self._pointer.interrupt()
        if woken or (dropped_drag and intent in (events.CANCEL, events.B)):
            self.buttons.stop_repeat()
        else:
            self.screen.handle(intent)

    def _switch(self) -> None:
        # A screen may pass straight on to another as it is created.
        while self._next is not None:
            request, self._next = self._next, None
            self.buttons.stop_repeat()
            self.advisor.deal_awaited = False
            if self._pointer:
                self._pointer.interrupt()
            if self.screen is self.table:
                self.table.disappear()
            self.screen = self.device.display.root_group = None
            release("firmware.screens.")
            release("adafruit_displayio_layout")
            gc.collect()
            if request and request[0]:
                self.screen = load("firmware.screens." + request[0]).create(self, *request[1:])
            else:
                self.screen = self.table
                self.table.appear()
                if request:
                    request[1](*request[2])
            if self.screen:
                self.device.display.root_group = self.screen.group
