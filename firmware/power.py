"""Spares the battery. A handheld that is left alone dims, goes dark, and at last falls asleep."""

from engine import const
from firmware.draw.tones import BLACK
from firmware.saves import state as saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.draw.canvas import Canvas
    from firmware.stage import Stage

_MINUTE_MS = const(60_000)
_DARK_BEFORE_SLEEP_MS = const(30 * _MINUTE_MS)
MINUTES = (1, 2, 5, 10)  # until it dims, by the setting
_BRIGHTNESS = const((10, 25, 45, 70, 100))

_BATTERY_CHECK_MS = const(30_000)
# In per cent.
_LOW = const(10)
_NEARLY_EMPTY = const(3)


class Power:
    def __init__(self, stage: "Stage") -> None:
        self.stage = stage
        self.device = stage.device
        self.settings = stage.play.settings
        self.idle = 0  # milliseconds
        self.dark = self._warned = False
        self.light = -1  # in per cent
        self._unchecked_ms = _BATTERY_CHECK_MS

    def wake(self) -> bool:
        """Note some activity. True if the screen was dark."""
        was_dark = self.dark
        self.idle = 0
        self.update(0)
        return was_dark

    def update(self, elapsed: int) -> None:
        dim = _MINUTE_MS * MINUTES[self.settings[saved.DIM]]
        dark = dim + _MINUTE_MS
        self.idle = min(self.idle + elapsed, dark + _DARK_BEFORE_SLEEP_MS)
        self._unchecked_ms += elapsed
        if self.dark != (self.idle >= dark):
            self.dark = not self.dark
            if self.dark:
                self._go_dark()
        light = _BRIGHTNESS[self.settings[saved.BRIGHTNESS]]
        if self.idle >= dim:
            light = 0 if self.dark else light // 3
        if light != self.light:
            self.light = light
            self.device.light(light)
        if self._unchecked_ms >= _BATTERY_CHECK_MS:
            self._unchecked_ms = 0
            self._check_battery(self.idle == dark + _DARK_BEFORE_SLEEP_MS)

    def paint(self, canvas: "Canvas") -> None:
        canvas.clear(BLACK)

    def _go_dark(self) -> None:
        self.save()
        self._unchecked_ms = _BATTERY_CHECK_MS
        if not self.device.has_light_switch:
            painter = self.stage.painter
            painter.canvas.send(self, 0, 0, painter.layout.width, painter.layout.height)
            self.stage.forget_picture()

    def _check_battery(self, is_long_dark: bool) -> None:
        percent = self.device.battery()
        is_low = 0 <= percent <= _LOW
        if is_low and not self._warned:
            self._warned = True
            self.save()
            saver = self.stage.play.saver
            saver.notice = saver.notice or "The battery is low. Charge it soon."
        elif percent > 2 * _LOW:
            self._warned = False
        # Falling asleep rewrites the ring's directory entry, and a brown-out must not meet that.
        # So a low battery does it early, and one that is nearly empty not at all.
        is_due = is_long_dark or (self.dark and is_low)
        if is_due and not 0 <= percent <= _NEARLY_EMPTY and self.save():
            self.device.hibernate()

    def save(self) -> bool:
        return self.stage.play.saver.secure(self.device.ticks())
