"""Quiet tones that play in the background, from a DAC with an amplifier."""

from array import array

from audiocore import RawSample
from audioio import AudioOut

from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from digitalio import DigitalInOut
    from microcontroller import Pin

_MIDDLE = const(0x8000)
_HIGH = const(0x8C00)
_LOW = const(0x7400)


class Speaker:
    def __init__(self, pin: "Pin", enable: "DigitalInOut") -> None:
        self.sample = RawSample(array("H", (_MIDDLE, _HIGH, _MIDDLE, _LOW)))
        self.enable = enable
        self.output = AudioOut(pin)

    def tone(self, hertz: int) -> None:
        self.enable.value = hertz > 0  # Left on, the amplifier hisses and drains the battery.
        self.output.stop()
        if hertz:
            self.sample.sample_rate = 4 * hertz
            self.output.play(self.sample, loop=True)
