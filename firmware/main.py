"""Runs the app behind a crash screen."""

import gc

from firmware.loader import load, release

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.activities.saved_game import Opening
    from firmware.app import App
    from firmware.boards.handheld import Handheld
    from firmware.crash import Crash
    from firmware.device import Device
    from firmware.screen import Screen


class Session:
    def __init__(
        self,
        device: "Device",
        start: "Opening | None" = None,
        ask: bool = False,
        cells: "int | None" = None,
        puzzle: int = 0,
    ) -> None:
        self.device = device
        self.app: App | None = None
        self._start = start, ask, cells, puzzle
        self.error: BaseException | None = None
        self.crash: Crash | None = None
        try:
            self._open()
        except Exception as error:
            self.error = error

    @property
    def crashed(self) -> bool:
        """Whether the app has stopped for the crash screen."""
        return self.error is not None

    @property
    def screen(self) -> "Screen | Crash":
        return self.app.screen if self.app and not self.error else self._show_crash()

    def step(self) -> int:
        """One turn. Returns for how many milliseconds the caller may rest.

        The crash screen opens in the turn after the fault, when no stale frame holds memory.
        """
        # Outside the `try`, because a crash screen that fails is left to code.py.
        crash = self.error and self._show_crash()
        try:
            if not crash:
                return self._open().step()
            new_game = crash.poll()
            if new_game is None:
                return 50
            crash = self.error = self.crash = self.device.display.root_group = None
            release("firmware.crash")
            if self.app or new_game:
                self._recover(new_game)
            self._open()
        except BaseException as error:
            # A reload or Ctrl+C can land in the middle of a move too, so `close` must know.
            self.error, self.crash = error, None
            if not isinstance(error, Exception):
                raise
        return 0

    def close(self) -> None:
        """Save at once: after a fault, the last good state."""
        if self.app:
            if self.error:
                self.app.drop_screen()
                self._recover(False)
            self.app.close()

    def _open(self) -> "App":
        if not self.app:
            self.app = load("firmware.startup").create(self.device, *self._start)
            release("firmware.startup")
        return self.app

    def _recover(self, new_game: bool) -> None:
        load("firmware.startup").recover(self._open(), new_game)
        release("firmware.startup")

    def _show_crash(self) -> "Crash":
        if not self.crash:
            # The crash screen may need the memory.
            self.device.display.root_group = None
            if self.app:
                self.app.drop_screen()
            gc.collect()
            from firmware.crash import Crash

            self.crash = Crash(self.device, self.error)
        return self.crash


def run(device: "Handheld") -> None:
    from firmware.saves.stores import board_stores

    device.stores = board_stores(*device.memory)
    session = Session(device)
    try:
        while True:
            pause = session.step()
            if pause:
                device.rest(pause)
    finally:
        # A reload or Ctrl+C. Whatever runs next would not wake the panel, or end a tone.
        device.tone(0)
        session.close()
        device.light(100)
