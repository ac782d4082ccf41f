"""The hardware that the stand-ins offer, made from the boards' descriptions.

test_boards.py checks the descriptions themselves against references from elsewhere.
"""

import tomllib

from firmware.boards.setup import describe
from host_sim.boards import EXAMPLE

HOME_MADE = "raspberry_pi_pico"  # with the manual's example in its settings.toml

_SPI_PINS = {
    "sck0": (2, 6, 18, 22),
    "mosi0": (3, 7, 19),
    "sck1": (10, 14, 26),
    "mosi1": (11, 15, 27),
}
_PICO_PINS = {
    f"GP{number}": " ".join(
        ["button digital pwm", *(use for use in _SPI_PINS if number in _SPI_PINS[use])]
    )
    for number in (*range(23), 26, 27, 28)
}
_STICK = ("{1}:0", "{1}:65535", "{0}:0", "{0}:65535")


def hardware(board):
    """The chip, the built-in screen, and what each pin can do. An unknown board is a bare Pico."""
    entry = describe(board)
    if not entry:
        return {"chip": "RP2040", "screen": None, "pins": _PICO_PINS, "levels": {}}
    uses = {
        "buttons": [] if "register" in entry else ["button"] * 8,
        "register": ["clock", "data", "latch"],
        "stick": ["adc", "adc"],
        "sound": ["dac digital", "digital"] if " " in entry.get("sound", "") else ["pwm"],
        "battery": ["adc"],
    }
    uses["off"] = ["digital"]
    pins = {pin: use for key in uses for pin, use in zip(entry.get(key, "").split(), uses[key])}
    size = map(int, entry["size"].split("x"))
    screen = [*size, int(entry.get("rotation", 0)), entry.get("brightness", "pwm")]
    levels = dict([battery_level(board, 3.9)] if "battery" in entry else [])
    return {"chip": entry["chip"], "screen": screen, "pins": pins, "levels": levels}


def battery_level(board, volts):
    """The battery's pin, and what it reads with the cell at this voltage."""
    pin, divider, drop = describe(board)["battery"].split()
    return pin, max(0, round((volts - int(drop) / 1000) / int(divider) / 3.3 * 65536))


def switches(board):
    """For each button in the order of the event codes: a pin, a key's number, or pin:level."""
    entry = describe(board)
    if not entry:
        example = tomllib.loads(EXAMPLE)
        return [example["FREECELL_" + key] for key in "UP DOWN LEFT RIGHT A B START SELECT".split()]
    found = entry["buttons"].split()
    if "stick" in entry:
        found[:4] = [push.format(*entry["stick"].split()) for push in _STICK]
    return found


def heap_budget_kb(board):
    """The heap in which the whole tour should pass."""
    screen = hardware(board)["screen"]
    return 122 if screen and screen[0] == 160 else 126
