"""An emulated handheld, seen only from outside: buttons and USB in, pixels and erases out."""

import ctypes
import re
import weakref
from typing import NamedTuple

from PIL import Image

from tools.emulate import native
from tools.emulate.errors import Failure
from tools.emulate.uf2 import Firmware
from tools.emulate.wiring import BUTTONS, pin_number

# These repeat chip/state.h.
_PANEL = (320, 320)
ERASE_BLOCK = 0x1000
RANDOM_BYTES = 4096
USB_ENDPOINTS = 8
_CYCLES_PER_MS = 120_000

_SLICE_CYCLES = 100 * _CYCLES_PER_MS  # Python notices Ctrl+C only between calls into C.
_LONGEST_TRANSFER = 1 << 14
# Window titles, cursor movements and carriage returns, even if only half printed so far.
_TERMINAL_CODES = re.compile(r"\x1b\][^\x1b]*(\x1b\\?)?|\x1b\[[0-9;]*[A-Za-z]?|\r")


class Erase(NamedTuple):
    at: float
    memory: str  # "drive" or "nvm"
    offset: int


class Board:
    """Time passes only in `run`. The clock and every record start anew at each `power_on`."""

    def __init__(self, firmware: Firmware, drive: bytes) -> None:
        self.wiring = firmware.wiring
        self.battery_volts = 3.9
        self.patches: list[native.Patch] = []
        self.erases: list[Erase] = []
        self._console = bytearray()
        self._buttons = 0

        # The callbacks must not hold `self`, or a dropped board would wait for the collector.
        patches, erases, console = self.patches, self.erases, self._console
        self._callbacks = (
            native.PatchCallback(lambda new: patches.append(native.Patch.from_buffer_copy(new[0]))),
            native.EraseCallback(lambda at, name, to: erases.append(Erase(at, name.decode(), to))),
            native.ConsoleCallback(lambda text, size: console.extend(ctypes.string_at(text, size))),
        )
        self._c = native.library()
        self._board = self._c.board_new(
            self.wiring.packed(), firmware.flash, drive, firmware.console_function, *self._callbacks
        )
        if not self._board:
            raise MemoryError
        weakref.finalize(self, self._c.board_free, self._board)

    @property
    def now(self) -> float:
        """Modelled milliseconds."""
        return int(self._c.board_cycles(self._board)) / _CYCLES_PER_MS

    @property
    def asleep_ms(self) -> float:
        """How much of `now` the processor spent waiting for an interrupt."""
        return int(self._c.board_cycles_asleep(self._board)) / _CYCLES_PER_MS

    @property
    def pixels_sent(self) -> int:
        """Whether or not they changed the picture."""
        return int(self._c.board_pixels_sent(self._board))

    @property
    def panel_asleep(self) -> bool:
        return bool(self._c.board_panel_asleep(self._board))

    @property
    def in_deep_sleep(self) -> bool:
        return bool(self._c.board_in_deep_sleep(self._board))

    def is_driven_low(self, pin: str) -> bool:
        return bool(self._c.board_is_driven_low(self._board, pin_number(pin)))

    @property
    def drive(self) -> bytes:
        """The whole flash chip that holds CIRCUITPY."""
        return ctypes.string_at(self._c.board_drive(self._board), self.wiring.drive_size)

    @property
    def console(self) -> str:
        """The serial console as plain text; empty unless the firmware came with its ELF file."""
        return _TERMINAL_CODES.sub("", self._console.decode(errors="replace"))

    def power_on(self, usb: bool = False) -> None:
        """If it was on, this is also a power cut without warning. The drive and nvm are kept."""
        self.patches.clear()
        self.erases.clear()
        self._console.clear()
        self._check(self._c.board_power_on(self._board, usb))

    def run(self, ms: float) -> None:
        """Let time pass. It can overrun by a transfer to the display, or by an erase of nvm."""
        end = self._c.board_cycles(self._board) + round(ms * _CYCLES_PER_MS)
        while (cycles := self._c.board_cycles(self._board)) < end:
            until = min(end, cycles + _SLICE_CYCLES)
            self._check(self._c.board_run(self._board, until, self._buttons, self.battery_volts))

    def key(self, name: str, down: bool) -> None:
        bit = 1 << BUTTONS.index(name)
        self._buttons = self._buttons | bit if down else self._buttons & ~bit

    def panel_memory(self) -> Image.Image:
        """As it is at this moment, even if half drawn."""
        rgb565 = ctypes.string_at(self._c.board_pixels(self._board), 2 * _PANEL[0] * _PANEL[1])
        return Image.frombytes("RGB", _PANEL, rgb565, "raw", "BGR;16")

    def picture(self) -> Image.Image:
        return self.panel_memory().crop((0, 0, *self.wiring.size))

    def take_changes(self) -> Image.Image:
        """How often each pixel has changed since the last call."""
        address, count = self._c.board_changes(self._board), _PANEL[0] * _PANEL[1]
        changes = Image.frombytes("L", _PANEL, ctypes.string_at(address, count))
        ctypes.memset(address, 0, count)
        return changes.crop((0, 0, *self.wiring.size))

    def set_random(self, numbers: bytes) -> None:
        """What `os.urandom` gives from now on."""
        self._c.board_set_random(self._board, numbers.ljust(RANDOM_BYTES, b"\0"))

    def usb_wanted(self, endpoint: int) -> int:
        """How many bytes the endpoint is waiting for."""
        return int(self._c.board_usb_wanted(self._board, endpoint))

    def usb_send(self, endpoint: int, data: bytes) -> bytes:
        """Give the endpoint as much as it is waiting for, and return the rest."""
        taken = data[: self.usb_wanted(endpoint)]
        if taken:
            self._c.board_usb_send(self._board, endpoint, taken, len(taken))
        return data[len(taken) :]

    def usb_receive(self, endpoint: int) -> bytes:
        buffer = ctypes.create_string_buffer(_LONGEST_TRANSFER)
        length = self._c.board_usb_receive(self._board, endpoint, buffer)
        return buffer.raw[:length]

    def pull_cable(self) -> None:
        """The battery keeps the board running."""
        self._c.board_usb_unplug(self._board)

    def _check(self, fault: bytes | None) -> None:
        if fault:
            address = self._c.board_pc(self._board)
            raise Failure(f"The processor stopped near {address:#x}: {fault.decode()}.")
