"""Makes the VM a board: each module offers only names that CircuitPython has there."""

import builtins
import gc
import io
import os
import random
import sys
import time

from . import bitmaps, display, layers, memories, options, pins, ulab
from .native import Native, chores, empty_collection, module, spent, timed, timed2


class Clock:
    """Simulated. As on the device, ticks_ms first wraps 65 seconds after power-on."""

    now = slept = 0
    stop_at = None  # ends a program that sleeps for ever

    def ticks_ms(self):
        self.now += 1  # so that a loop which waits for the clock comes to an end
        return self.now + 0x1FFF0000 & 0x1FFFFFFF

    def sleep(self, seconds):
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        self.now += round(seconds * 1000)
        self.slept += round(seconds * 1000)
        if self.stop_at and self.now > self.stop_at or seconds >= 60:
            raise SystemExit


clock = Clock()


def _reset():
    print("RESET")
    raise SystemExit


def _urandom(size):
    return bytes(random.getrandbits(8) for _ in range(size))


def _print_exception(exception, value=None, tb=None):
    sys.print_exception(value or exception)


def _format_exception(exception):
    text = io.StringIO()
    sys.print_exception(exception, text)
    return [text.getvalue()]


def _collect():
    """Most of a collection's time here goes on the harness, and is left out."""
    chores[0] += 1
    start = time.ticks_us()
    gc.collect()
    spent[0] += min(time.ticks_diff(time.ticks_us(), start), empty_collection[0])


def _import(name, globals=None, locals=None, names=(), level=0, load=builtins.__import__):
    """CircuitPython collects garbage after each module that it loads; MicroPython does not."""
    loaded = len(sys.modules)
    found = load(name, globals, locals, names, level)
    if len(sys.modules) != loaded:
        chores[0] += 1
        chores[1] += 1
        gc.collect()
    return found


def _system_modules(drive):
    reasons = {name: name for name in ("NONE", "BROWNOUT", "HARD_FAULT", "USER", "WATCHDOG")}
    runtime = module(
        "Runtime",
        usb_connected=drive.on_usb,
        serial_connected=False,
        safe_mode_reason=options["safe_mode"],
        run_reason=options["run_reason"],
    )
    implementation = module("implementation", name="circuitpython", version=(10, 2, 1, ""))
    return {
        "gc": dict(
            collect=_collect,
            mem_free=gc.mem_free,
            mem_alloc=gc.mem_alloc,
        ),
        "micropython": dict(const=lambda value: value),
        "microcontroller": dict(
            nvm=memories.ByteArray(),
            cpu=module("cpu", voltage=options["volts"]),
            reset=_reset,
            Pin=pins.Pin,
        ),
        "os": dict(stat=os.stat, sync=timed(drive.sync), urandom=timed2(_urandom), sep="/"),
        "storage": dict(remount=drive.remount),
        "supervisor": dict(
            ticks_ms=timed(clock.ticks_ms),
            runtime=runtime,
            RunReason=module("RunReason", STARTUP="STARTUP", AUTO_RELOAD="AUTO_RELOAD"),
            SafeModeReason=module("SafeModeReason", **reasons),
        ),
        "sys": dict(
            implementation=implementation,
            modules=sys.modules,
            path=sys.path,
            platform=options["chip"],
        ),
        "time": dict(sleep=timed2(clock.sleep), monotonic_ns=time.time_ns),
        "traceback": dict(print_exception=_print_exception, format_exception=_format_exception),
        "usb_hid": dict(disable=lambda: None),
        "usb_midi": dict(disable=lambda: None),
    }


def _take(source, names):
    return {name: getattr(source, name) for name in names.split()}


def install():
    """Put the stand-ins in place of the VM's own modules. Mounts the drive, and returns it."""
    chip = options["chip"]
    random.seed(options["seed"])
    memories.flash.load(options["nvm"], chip)
    drive = memories.mount(options["drive"], options["usb"])
    board = {name: pins.Pin(name, can) for name, can in options["pins"].items()}
    for name, level in options["levels"].items():
        board[name].level = level
    if options["screen"]:
        # A released display has the type of None and no attributes, but it is not None.
        released = options["released"] and Native()
        board["DISPLAY"] = released or display.built_in(*options["screen"])
    modules = _system_modules(drive) | {
        "analogio": _take(pins, "AnalogIn"),
        "audiocore": _take(pins, "RawSample"),
        "bitmaptools": _take(bitmaps, "arrayblit blit fill_region"),
        "board": board | dict(board_id=options["board"]),
        "busdisplay": _take(display, "BusDisplay"),
        "busio": _take(pins, "SPI"),
        "digitalio": _take(pins, "DigitalInOut"),
        "displayio": _take(bitmaps, "Bitmap Palette")
        | _take(layers, "Group TileGrid")
        | _take(display, "CIRCUITPYTHON_TERMINAL release_displays"),
        "fourwire": _take(display, "FourWire"),
        "keypad": _take(pins, "Event Keys ShiftRegisterKeys"),
        "pwmio": _take(pins, "PWMOut"),
        "ulab": dict(numpy=ulab),
    }
    if chip == "SAMD51":
        modules["audioio"] = _take(pins, "AudioOut")
    if options["font"]:
        modules["fontio"] = _take(bitmaps, "BuiltinFont Glyph")
        modules["terminalio"] = dict(FONT=bitmaps.BuiltinFont())
    for name, names in modules.items():
        sys.modules[name] = module(name, **names)
    builtins.memoryview = timed2(bitmaps.view)
    sys.path[:] = ["", "/", "/lib"]
    if not options["timing"]:
        builtins.__import__ = _import
    return drive
