"""The device of firmware/device.pyi on CircuitPython, built from the board's description.

Hardware is imported only when a Handheld is made, so the desktop can read the descriptions too.
"""

import gc
import os
import sys
import time

from engine import const
from firmware.events import NONE, RELEASED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from firmware.boards.sound import Speaker

# keypad scans in the background. This holds 32 presses, far more than fit into the longest save.
_QUEUE_LENGTH = const(64)
# A change counts once two scans agree. That takes 4 to 8 ms, and hides 11 ms of bounce.
_SCAN_MS = const(4)
_SCANS = const(2)

# Commands that the ST7735, ST7789 and ILI9341 share, and the time that they need to wake.
_SLEEP_IN = const(0x10)
_SLEEP_OUT = const(0x11)
_WAKE_MS = const(120)

# A lithium cell. Outside the wider range, what was measured is USB power or a loose pin.
_EMPTY_MV = const(3450)
_FULL_MV = const(4150)
_LOWEST_MV = const(2800)
_HIGHEST_MV = const(4400)


def describe(name: str) -> "dict[str, str]":
    """The entry of boards.txt with this board id, or an empty one."""
    with open(__file__[: __file__.rfind("__init__")] + "boards.txt") as file:
        text = file.read()
    # The last entry must be there, or a damaged file would make every board look unknown.
    if "[home-made]\n" not in text:
        raise ValueError("boards.txt is damaged")
    entry = {}
    for line in text.partition("[" + name + "]\n")[2].partition("\n\n")[0].split("\n"):
        if line:
            key, value = line.split(": ")
            entry[key] = value
    return entry


class Handheld:
    def __init__(self) -> None:
        import board
        import keypad
        import microcontroller
        import storage
        import supervisor

        entry = describe(board.board_id)
        display = getattr(board, "DISPLAY", None)
        if not (entry and display):
            from firmware.boards.screen import connect

            entry, display = connect(entry, describe("home-made"))
        # A reload keeps the rotation that the last program chose.
        if display.rotation != int(entry.get("rotation", 0)):
            display.rotation = int(entry.get("rotation", 0))
        display.auto_refresh = False
        self.display = display
        self.button_names = tuple(entry["names"].split(", "))
        self.restart = entry["restart"]
        self.ticks = supervisor.ticks_ms
        # main.py makes the stores from these, because the boards know nothing of saves.
        self.memory = microcontroller.nvm, storage, supervisor.runtime
        self.stores: Sequence[Any] = ()
        self._name = board.board_id
        self._dimming = entry.get("brightness")
        self._asleep = False

        def pins(key: str) -> "list[Any]":
            return [getattr(board, name) for name in entry.get(key, "").split()]

        options: dict[str, Any] = {
            "interval": _SCAN_MS / 1000,
            "debounce_threshold": _SCANS,
            "max_events": _QUEUE_LENGTH,
        }
        # A description lists the buttons in the order of their event codes.
        self._buttons: Sequence[int] = range(8)
        self._keys: keypad.Keys | keypad.ShiftRegisterKeys
        if "register" in entry:
            clock, data, latch = pins("register")
            keys = entry["buttons"].split()
            self._buttons = [keys.index(key) for key in sorted(keys) if key != "-"]
            self._keys = keypad.ShiftRegisterKeys(
                clock=clock,
                data=data,
                latch=latch,
                key_count=len(self._buttons),
                value_when_pressed=True,
                **options,
            )
        else:
            self._keys = keypad.Keys(pins("buttons"), value_when_pressed=False, **options)
        self._event = keypad.Event()
        self._held = 0  # A bit for each event code.
        self._stick = None
        if "stick" in entry:
            from firmware.boards.stick import Stick

            self._stick = Stick(*pins("stick"))
        self._pins = pins("sound")
        self._speaker: Speaker | None = None
        self._battery = None
        if "battery" in entry:
            from analogio import AnalogIn

            pin, divider, drop = entry["battery"].split()
            self._battery = AnalogIn(getattr(board, pin)), int(divider), int(drop)

    def poll(self) -> int:
        queue, event = self._keys.events, self._event
        while queue.get_into(event):
            button = self._buttons[event.key_number]
            if event.pressed:
                self._held |= 1 << button
                return button
            # After an overflow a release may come whose press was lost.
            if self._held >> button & 1:
                self._held ^= 1 << button
                return button | RELEASED
        if queue.overflowed:
            # Releases may be among the lost events, and a button without one repeats for ever.
            for button in self._buttons:
                if self._held >> button & 1:
                    self._held ^= 1 << button
                    return button | RELEASED
            queue.clear()
        return self._stick.poll() if self._stick else NONE

    def sleep(self, milliseconds: int) -> None:
        time.sleep(milliseconds / 1000)

    def seed(self) -> int:
        return int.from_bytes(os.urandom(4), "little") >> 2

    def tone(self, hertz: int) -> None:
        # Sound is off by default, so its code and buffers wait for the first tone.
        if hertz and self._pins and not self._speaker:
            from firmware.boards.sound import Speaker

            self._speaker = Speaker(*self._pins)
        if self._speaker:
            self._speaker.tone(hertz)

    def light(self, percent: int) -> None:
        if self._asleep != (percent == 0):
            self._asleep = percent == 0
            self.display.bus.send(_SLEEP_OUT if percent else _SLEEP_IN, b"")
            if percent:
                self.sleep(_WAKE_MS)
        if self._dimming != "none":
            # On a pin with no timer, CircuitPython turns the light off at anything below full.
            self.display.brightness = min(percent, 1) if self._dimming else percent / 100

    def battery(self) -> int:
        if self._battery:
            pin, divider, drop = self._battery
            millivolts = (pin.value * divider * 3300 >> 16) + drop
            if _LOWEST_MV <= millivolts <= _HIGHEST_MV:
                return max(0, min(100, (millivolts - _EMPTY_MV) * 100 // (_FULL_MV - _EMPTY_MV)))
        return -1

    def about(self) -> "tuple[str, str, int | None]":
        gc.collect()
        python = "CircuitPython {}.{}.{}".format(*sys.implementation.version)
        return self._name, python, gc.mem_free()  # type: ignore[attr-defined]
