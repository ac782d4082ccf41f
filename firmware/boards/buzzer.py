"""Quiet tones that play in the background, from a piezo."""

from pwmio import PWMOut

from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

_DUTY = const(0x0800)  # A narrow pulse is quieter than a square wave.


class Buzzer:
    def __init__(self, pin: "Pin") -> None:
        self.output = PWMOut(pin, variable_frequency=True)

    def tone(self, hertz: int) -> None:
        if hertz:
            self.output.frequency = hertz
        self.output.duty_cycle = _DUTY if hertz else 0
