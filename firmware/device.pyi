"""The one seam: all that the app needs from a board, or from the simulator.

Types only, so it costs the handheld nothing.
"""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from displayio import Bitmap, Group

from firmware.boards.lcd import Lcd

class PixelFile(Protocol):
    def read(self, size: int, /) -> bytes: ...
    def seek(self, offset: int, whence: int = 0, /) -> int: ...
    def readinto(self, buffer: Bitmap | memoryview, size: int = ..., /) -> int: ...

class Display(Protocol):
    """The part of displayio's display that the game uses."""

    auto_refresh: bool
    root_group: Group | None
    width: int
    height: int

    def refresh(self) -> bool: ...

class Records(Protocol):
    slots: int  # how many it holds
    scarce: bool  # whether it wears out quickly, and a power cut can wipe it
    best: int  # the slot of its best record, which the reader sets

    def read(self, slot: int, record: bytearray) -> bool:
        """Fill the buffer, which may be shorter than a record. False if it cannot."""

class Store(Records, Protocol):
    """Where saves go. Nothing here raises.

    A cause is a number, which notices.py puts into words, or the store's own words for the player.
    """

    def claim(self) -> int | str:
        """Nothing if it can be written now, or else the cause."""

    def write(self, record: bytearray) -> int | str:
        """Nothing once the record is safe, or else the cause."""

class Device(Protocol):
    lcd: Lcd
    display: Display  # The same screen, for the pages that displayio draws.
    # displayio.Bitmap and bitmaptools. On a desktop, Blinka's would be far too slow.
    bitmap: Callable[[int, int, int], Bitmap]
    bitmaptools: Any
    has_light_switch: bool  # whether the backlight can be turned off
    # What is printed on or beside A, B, Start and any Select; at most 6 characters each.
    button_names: tuple[str, ...]
    # How the player restarts the board, as words for the middle of a sentence: "press Reset".
    restart: str
    wakes_by_button: bool  # from deep sleep. If not, it is restarted
    stores: Sequence[Store]  # the best first
    kept_back: bytearray | None  # RAM that start-up gives back: see firmware.startup

    def open_pixels(self, name: str) -> PixelFile:
        """This file of the firmware's, which `flash` makes. Raises OSError if it is missing."""

    def numbers(self, bitmap: Bitmap) -> Any:
        """The same 16-bit pixels as one row of ulab's, or NumPy's, for arithmetic."""

    def imports(self, name: str) -> Sequence[str]:
        """The paged modules that an import of this one loads, in order. It is the last."""

    def poll(self) -> int:
        """The oldest input event not yet read (see firmware.events), or events.NONE."""

    def ticks(self) -> int:
        """Milliseconds from any starting point, wrapping at 2**29."""

    def rest(self, milliseconds: int) -> None:
        """Sleep for so long, or until there is input."""

    def hibernate(self) -> None:
        """Go into deep sleep, from which the game starts anew. Returns if the board cannot."""

    def seed(self) -> int:
        """30 fresh random bits."""

    def tone(self, hertz: int) -> None:
        """Start a quiet tone and return at once; 0 stops it."""

    def light(self, percent: int) -> None:
        """Set the backlight. If it has a switch, 0 also puts the panel to sleep."""

    def battery(self) -> int:
        """The charge in per cent, or -1 if it cannot be read or the reading is implausible."""

    def about(self) -> tuple[str, str]:
        """The board's id, and its Python's name and version."""

    def free_heap(self) -> int | None:
        """In bytes, not counting garbage; None where there is no end to it."""
