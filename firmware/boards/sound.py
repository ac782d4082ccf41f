"""Quiet tones that play in the background: from a DAC with an amplifier, or from a piezo."""

from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from microcontroller import Pin

_MIDDLE = const(0x8000)
_HIGH = const(0x8C00)
_LOW = const(0x7400)
_PIEZO_DUTY = const(0x0800)  # A narrow pulse is quieter than a square wave.


class Speaker:
    def __init__(self, pin: "Pin", enable: "Pin | None" = None) -> None:
        """With `enable`, `pin` is a DAC and that switches its amplifier. Without, it is a piezo."""
        self.output: Any = None
        self.enable = None
        try:
            if enable:
                from array import array

                from audiocore import RawSample
                from audioio import AudioOut
                from digitalio import DigitalInOut

                self.sample = RawSample(array("H", (_MIDDLE, _HIGH, _MIDDLE, _LOW)))
                self.enable = DigitalInOut(enable)
                self.enable.switch_to_output()
                self.output = AudioOut(pin)
            else:
                from pwmio import PWMOut

                self.output = PWMOut(pin, variable_frequency=True)
        except (ImportError, RuntimeError, ValueError) as error:
            print("No sound:", error)  # No such module, or no free timer: no reason to stop.

    def tone(self, hertz: int) -> None:
        output = self.output
        if not output:
            return
        if self.enable:
            self.enable.value = hertz > 0  # Left on, the amplifier hisses and drains the battery.
            output.stop()
            if hertz:
                self.sample.sample_rate = 4 * hertz
                output.play(self.sample, loop=True)
        else:
            if hertz:
                output.frequency = hertz
            output.duty_cycle = _PIEZO_DUTY if hertz else 0
