"""The device of firmware/device.pyi, on a desktop."""

import platform
import random
from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from firmware import events
from firmware.boards.lcd import Lcd
from host_sim.boards import BOARDS, DEFAULT_BOARD
from host_sim.build.pixels import pixel_files
from host_sim.simulator import bitmaps
from host_sim.simulator.display import Display

if TYPE_CHECKING:
    from firmware.device import Store

_TICKS_PERIOD = 1 << 29
# CircuitPython's clock first wraps about this long after power-on, so this one does too.
_FIRST_WRAP = 65_000


class SimulatedDevice:
    """Its clock moves only when it sleeps. With a seed, its randomness repeats."""

    def __init__(
        self, board: str = DEFAULT_BOARD, stores: "Sequence[Store]" = (), seed: int | None = None
    ) -> None:
        self.board = board
        self.display: Any = Display(*BOARDS[board].size)
        self.lcd = Lcd(self.display.bus)  # type: ignore[arg-type]
        self.bitmap: Any = bitmaps.Bitmap
        self.bitmaptools: Any = bitmaps
        self.has_light_switch = True
        self.button_names = BOARDS[board].button_names
        self.restart = BOARDS[board].restart
        self.wakes_by_button = BOARDS[board].wakes_by_button
        self.stores = stores
        self.kept_back: bytearray | None = None
        self.charge = -1  # what `battery` gives
        self.now = 0  # milliseconds since power-on
        self.hertz = 0  # the tone that is sounding
        self._events: deque[int] = deque()
        self._random = random.Random(seed)

    @property
    def has_input(self) -> bool:
        return bool(self._events)

    def send(self, event: int) -> None:
        """Queue an event of firmware.events."""
        self._events.append(event)

    def point(self, code: int, x: int, y: int) -> None:
        """Queue a pointer event. A point beyond the screen counts as the nearest one on it."""
        x = min(max(x, 0), self.display.width - 1)
        y = min(max(y, 0), self.display.height - 1)
        self.send(code | x << 8 | y << 18)

    def poll(self) -> int:
        return self._events.popleft() if self._events else events.NONE

    def ticks(self) -> int:
        return (self.now - _FIRST_WRAP) % _TICKS_PERIOD

    def sleep(self, milliseconds: int) -> None:
        self.now += milliseconds

    def rest(self, milliseconds: int) -> None:
        self.sleep(0 if self.has_input else milliseconds)

    def hibernate(self) -> None:
        """A desktop has no battery to spare."""

    def open_pixels(self, name: str) -> Any:
        return bitmaps.PixelFile(pixel_files(BOARDS[self.board].size)["firmware/" + name])

    def numbers(self, bitmap: Any) -> Any:
        return bitmap.rows.reshape(-1)

    def imports(self, name: str) -> tuple[str]:
        """On a desktop, they may as well be loaded all at once."""
        return (name,)

    def seed(self) -> int:
        return self._random.getrandbits(30)

    def tone(self, hertz: int) -> None:
        self.hertz = hertz

    def light(self, percent: int) -> None:
        self.display.brightness = percent / 100 if BOARDS[self.board].dims else min(percent, 1)

    def battery(self) -> int:
        return self.charge

    def about(self) -> tuple[str, str]:
        return self.board, f"{platform.python_implementation()} {platform.python_version()}"

    def free_heap(self) -> int | None:
        return None
