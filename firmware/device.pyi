"""The one seam: all that the app needs from a board, or from the simulator.

Types only, so it costs the handheld nothing.
"""

from collections.abc import Sequence
from typing import Any, Protocol

class Device(Protocol):
    # A displayio display: width, height, root_group, auto_refresh, refresh().
    display: Any
    # What is printed on or beside A, B, Start and Select, in that order; at most 6 characters.
    button_names: tuple[str, ...]
    # How the player restarts the board, as words for the middle of a sentence: "press Reset".
    restart: str
    # Where saves can go, best first. firmware.saves says what a store offers.
    stores: Sequence[Any]

    def poll(self) -> int:
        """The oldest input event not yet read (see firmware.events), or events.NONE."""

    def ticks(self) -> int:
        """Milliseconds from any starting point, wrapping at 2**29."""

    def sleep(self, milliseconds: int) -> None: ...
    def seed(self) -> int:
        """30 fresh random bits."""

    def tone(self, hertz: int) -> None:
        """Start a quiet tone and return at once; 0 stops it."""

    def light(self, percent: int) -> None:
        """Set the backlight. 0 also puts the panel to sleep, and anything else wakes it."""

    def battery(self) -> int:
        """The charge in per cent, or -1 if it cannot be read or the reading is implausible."""

    def about(self) -> tuple[str, str, int | None]:
        """The board's id, its Python's name and version, and the free heap in bytes if known."""
