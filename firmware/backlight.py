"""Dims the screen of a handheld that is left alone, and a minute later turns it off."""

from engine import const
from firmware.saves import state as saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.device import Device

_MINUTE_MS = const(60_000)
MINUTES = (1, 2, 5, 10)  # by the setting
_PERCENT = (10, 25, 45, 70, 100)


class Backlight:
    def __init__(self, device: "Device", settings: bytearray) -> None:
        self._device = device
        self._settings = settings
        self.idle = 0  # milliseconds
        self._value = -1
        self.dark = False

    def wake(self) -> bool:
        """Note some activity. True if the screen was dark."""
        was_dark = self.dark
        self.idle = 0
        self.update(0)
        return was_dark

    def update(self, elapsed: int) -> None:
        dim = _MINUTE_MS * MINUTES[self._settings[saved.DIM]]
        self.idle = min(self.idle + elapsed, dim + _MINUTE_MS)
        self.dark = self.idle == dim + _MINUTE_MS
        percent = _PERCENT[self._settings[saved.BRIGHTNESS]]
        if self.idle >= dim:
            percent = 0 if self.dark else percent // 3
        if percent != self._value:
            self._value = percent
            self._device.light(percent)
