"""How each emulated board connects its SAMD51, by CircuitPython's definition of that board."""

import ctypes
from dataclasses import dataclass

# The order of the shift register, and of `button_pins`.
BUTTONS = ("b", "a", "start", "select", "right", "down", "up", "left")
_MB = 1 << 20
_NONE = -1


def pin_number(name: str) -> int:
    """Of a name such as PB05."""
    return 32 * "ABCD".index(name[1]) + int(name[2:])


@dataclass(frozen=True)
class Wiring:
    board_id: str
    size: tuple[int, int]
    drive_size: int
    flash_id: int  # as the flash chip gives it, the first byte lowest
    sercom: int  # the one that drives the display
    display_pins: str  # data or command, and chip select
    must_be_low: str  # the pin that switches off an amplifier or a radio
    register_pins: str = ""  # latch, clock and output
    button_pins: str = ""
    stick_inputs: tuple[int, int] = (_NONE, _NONE)
    battery_input: int = _NONE

    @property
    def blank_drive(self) -> bytes:
        return b"\xff" * self.drive_size

    def packed(self) -> "ctypes.Array[ctypes.c_int32]":
        """As the Wiring of chip/state.h."""
        numbers = [self.drive_size, self.flash_id, self.sercom]
        for names, count in (self.display_pins, 2), (self.register_pins, 3), (self.button_pins, 8):
            numbers += [pin_number(name) for name in names.split()] or [_NONE] * count
        numbers += [*self.stick_inputs, self.battery_input]
        return (ctypes.c_int32 * len(numbers))(*numbers)


_ALL = (
    Wiring(
        "pybadge",
        size=(160, 128),
        drive_size=2 * _MB,
        flash_id=0x1540C8,
        sercom=4,
        display_pins="PB05 PB07",
        must_be_low="PA27",
        register_pins="PB00 PB31 PB30",
        battery_input=13,
    ),
    Wiring(
        "pygamer",
        size=(160, 128),
        drive_size=8 * _MB,
        flash_id=0x1740C8,
        sercom=4,
        display_pins="PB05 PB12",
        must_be_low="PA27",
        register_pins="PB00 PB31 PB30",
        stick_inputs=(9, 8),
        battery_input=13,
    ),
    Wiring(
        "seeeduino_wio_terminal",
        size=(320, 240),
        drive_size=4 * _MB,
        flash_id=0x1640EF,
        sercom=7,
        display_pins="PC06 PB21",
        must_be_low="PA18",
        button_pins="PC28 PD10 PC26 PC27 PD09 PD08 PD20 PD12",
    ),
)
WIRINGS = {wiring.board_id: wiring for wiring in _ALL}
