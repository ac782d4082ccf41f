"""The device of firmware/device.pyi on CircuitPython. setup.py fills one in for the board."""

import gc
import os
import sys
import time

import bitmaptools
import displayio
from ulab import numpy

from engine import const
from firmware.events import NONE, RELEASED
from firmware.loader import data_path, load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from analogio import AnalogIn
    from digitalio import DigitalInOut
    from keypad import Event, Keys, ShiftRegisterKeys
    from microcontroller import Pin

    from firmware.boards.buzzer import Buzzer
    from firmware.boards.lcd import Lcd
    from firmware.boards.speaker import Speaker
    from firmware.boards.stick import Stick
    from firmware.device import PixelFile, Store

_PANEL_WAKES_MS = const(120)
# Between two looks at the buttons. In a short rest a press is likely.
_NAP_MS = const(5)
_SHORT_NAP_MS = const(1)
_SHORT_REST_MS = const(100)

# A lithium cell. Outside the wider range, what was measured is USB power or a loose pin.
_EMPTY_MV = const(3450)
_FULL_MV = const(4150)
_LOWEST_MV = const(2800)
_HIGHEST_MV = const(4400)


class Handheld:
    name: str
    lcd: "Lcd"
    display: "Any"  # a BusDisplay, whose stub lacks a root group of None
    bitmap: "Callable[[int, int, int], displayio.Bitmap]" = displayio.Bitmap
    bitmaptools: "Any" = bitmaptools
    button_names: "tuple[str, ...]"
    restart: str
    ticks: "Callable[[], int]"
    # main.py makes the stores from nvm, storage and the runtime: boards know nothing of saves.
    memory: "tuple[Any, Any, Any]"
    stores: "Sequence[Store]"
    has_light_switch: bool
    dims: bool  # whether the backlight has levels between on and off
    pins: "list[Pin]"  # any buzzer's pin, or speaker's DAC
    outputs: "list[DigitalInOut]"  # low. With a speaker, the first is its amplifier's switch
    has_speaker: bool
    wakes_by_button: bool
    wake_pins: "list[Pin]"
    keys: "Keys | ShiftRegisterKeys"
    event: "Event"
    buttons: "Sequence[int]"  # the event code of each key number
    stick: "Stick | None" = None
    sound: "Buzzer | Speaker | None" = None
    cell: "tuple[AnalogIn, int, int] | None" = None  # the battery's pin, divider and diode
    kept_back: "bytearray | None"
    held = 0  # a bit for each event code
    dark = False

    def poll(self) -> int:
        queue, event = self.keys.events, self.event
        while queue.get_into(event):
            button = self.buttons[event.key_number]
            if event.pressed:
                self.held |= 1 << button
                return button
            # After an overflow a release may come whose press was lost.
            if self.held >> button & 1:
                self.held ^= 1 << button
                return button | RELEASED
        if queue.overflowed:
            # Releases may be among the lost events, and a button without one repeats for ever.
            for button in self.buttons:
                if self.held >> button & 1:
                    self.held ^= 1 << button
                    return button | RELEASED
            queue.clear()
        return self.stick.poll() if self.stick else NONE

    def open_pixels(self, name: str) -> "PixelFile":
        return open(data_path(name), "rb")  # type: ignore[return-value]  # noqa: SIM115

    def numbers(self, bitmap: displayio.Bitmap) -> "Any":
        return numpy.frombuffer(memoryview(bitmap), dtype=numpy.uint16)  # type: ignore[attr-defined,arg-type]

    def imports(self, name: str) -> "Sequence[str]":
        return load("firmware._imports").imports(name)  # type: ignore[no-any-return]

    def rest(self, milliseconds: int) -> None:
        queue, stick = self.keys.events, self.stick
        nap = _NAP_MS if milliseconds > _SHORT_REST_MS else _SHORT_NAP_MS
        for _ in range(milliseconds // nap):
            if queue or (stick and stick.is_pushed()):
                return
            time.sleep(nap / 1000)

    def hibernate(self) -> None:
        if self.memory[2].usb_connected:
            return
        try:
            import alarm
        except ImportError:
            return
        self.keys.deinit()  # The alarms need their pins.
        pins = self.wake_pins if self.wakes_by_button else []
        alarm.exit_and_deep_sleep_until_alarms(
            *[alarm.pin.PinAlarm(p, False, pull=True) for p in pins]
        )

    def seed(self) -> int:
        return int.from_bytes(os.urandom(4), "little") >> 2

    def tone(self, hertz: int) -> None:
        # Sound is off by default, so its code and buffers wait for the first tone.
        if hertz and self.pins and not self.sound:
            try:
                if not self.has_speaker:
                    self.sound = load("firmware.boards.buzzer").Buzzer(*self.pins)
                else:
                    self.sound = load("firmware.boards.speaker").Speaker(
                        self.pins[0], self.outputs[0]
                    )
            except (ImportError, RuntimeError, ValueError) as error:
                self.pins = []
                print("No sound:", error)  # No such module, or no free timer: no reason to stop.
        if self.sound:
            self.sound.tone(hertz)

    def light(self, percent: int) -> None:
        if not self.has_light_switch:
            return  # A sleeping panel may glow white, so it stays awake.
        if self.dark != (percent == 0):
            self.dark = percent == 0
            self.lcd.sleep(self.dark)
            if percent:
                time.sleep(_PANEL_WAKES_MS / 1000)
        # On a pin with no timer, CircuitPython turns the light off at anything below full.
        self.display.brightness = percent / 100 if self.dims else min(percent, 1)

    def battery(self) -> int:
        if self.cell:
            pin, divider, drop = self.cell
            millivolts = (pin.value * divider * 3300 >> 16) + drop
            if _LOWEST_MV <= millivolts <= _HIGHEST_MV:
                return max(0, min(100, (millivolts - _EMPTY_MV) * 100 // (_FULL_MV - _EMPTY_MV)))
        return -1

    def about(self) -> tuple[str, str]:
        return self.name, "CircuitPython {}.{}.{}".format(*sys.implementation.version)

    def free_heap(self) -> "int | None":
        return gc.mem_free()  # type: ignore[attr-defined]
