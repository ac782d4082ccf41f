"""Dims the screen of a handheld that is left alone, and then turns it off."""

from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Long enough to think about a move.
_DIM_MS = const(60_000)
_DARK_MS = const(120_000)
_PERCENT = b"\x0a\x19\x2d\x46\x64"  # 10, 25, 45, 70, 100


class Backlight:
    def __init__(self, device: "Any") -> None:
        self._device = device
        self._idle_ms = 0
        self._percent = -1
        self.level = 3

    @property
    def dark(self) -> bool:
        return self._idle_ms >= _DARK_MS

    def wake(self) -> bool:
        """Note some activity. True if the screen was dark."""
        was_dark = self.dark
        self._idle_ms = 0
        self.update(0)
        return was_dark

    def update(self, elapsed: int) -> None:
        self._idle_ms = min(self._idle_ms + elapsed, _DARK_MS)
        percent = _PERCENT[self.level]
        if self._idle_ms >= _DIM_MS:
            percent = 0 if self.dark else percent // 3
        if percent != self._percent:
            self._percent = percent
            self._device.light(percent)
