"""Where a handheld keeps its saves. firmware/device.pyi says what a store offers."""

import os
from binascii import crc32

from engine import const
from firmware.saves.state import BUSY, RECORD_SIZE, UNPLUGGED, WHOLE, WRITE_FAILED, WRONG_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.device import Store

# Flash is erased 4 KB at a time, and a file is not aligned to those blocks. With a gap of
# that size around each record, no erase touches two records, or one and another file.
GAP = const(4096)
STRIDE = const(5120)
_SLOTS = const(32)
RING_SIZE = const(GAP + _SLOTS * STRIDE)
SMALL_RING_SIZE = const(GAP + _SLOTS // 2 * STRIDE)  # for a drive with no room for that
RING_NAME = "freecell.sav"


def board_stores(nvm: "Any", storage: "Any", runtime: "Any" = None) -> "list[Store]":
    """A handheld's stores, from `microcontroller.nvm`, `storage` and `supervisor.runtime`."""
    ring = Ring(RING_NAME, storage, runtime)
    return [ring] if nvm is None else [ring, Nvm(nvm)]


class Ring:
    """A file of fixed size whose slots are written in turn, but never the best.

    Once open for writing it is never flushed, closed or dropped (the collector would close
    it): each of these rewrites its directory entry, and a cut then can cost the whole drive.
    """

    slots = _SLOTS
    scarce = False

    def __init__(self, path: str, storage: "Any", runtime: "Any") -> None:
        self.path = path
        self.storage = storage
        self.runtime = runtime
        self.file: Any = None
        self._claimed = False
        self.best = -1
        self._failures = 0

    def read(self, slot: int, record: bytearray) -> bool:
        try:
            self.file = self.file or open(self.path, "rb")  # noqa: SIM115
            self.file.seek(GAP + slot * STRIDE)
            return bool(self.file.readinto(record) == len(record))
        except OSError:
            return False

    def claim(self) -> int:
        if self._claimed:
            return 0
        try:
            # Writing past the end would grow the file, and so rewrite the FAT.
            size = os.stat(self.path)[6]
            if size != RING_SIZE and size != SMALL_RING_SIZE:
                return WRONG_SIZE
            self.slots = (size - GAP) // STRIDE
            # A computer takes the drive a moment after it connects; do not get in first.
            if self.runtime and self.runtime.usb_connected:
                return BUSY
            self.storage.remount("/", readonly=False)
            if self.file:
                self.file.close()
                self.file = None
            self.file = open(self.path, "r+b")  # noqa: SIM115
        except RuntimeError:
            return UNPLUGGED
        except OSError as error:
            return error.errno or WRITE_FAILED
        self._claimed = True
        return 0

    def write(self, record: bytearray) -> int:
        slot = (self.best + 1 + self._failures % (self.slots - 1)) % self.slots
        self._failures += 1
        try:
            self.file.seek(GAP + slot * STRIDE)
            self.file.write(record)
            os.sync()
        except OSError as error:
            return error.errno or WRITE_FAILED
        failure = _read_back(self, slot, record)
        if not failure:
            self.best, self._failures = slot, 0
        return failure


class Nvm:
    """One record: the whole of nvm is erased at once, so a second would protect nothing."""

    slots = 1
    best = 0
    scarce = True

    def __init__(self, nvm: "Any") -> None:
        self.nvm = nvm

    def read(self, slot: int, record: bytearray) -> bool:
        # In pieces, because each slice is a copy and the heap may have no long gap.
        for start in range(0, len(record), 128):
            end = min(start + 128, len(record))
            record[start:end] = self.nvm[start:end]
        return True

    def claim(self) -> int:
        return 0

    def write(self, record: bytearray) -> int:
        try:
            self.nvm[0:RECORD_SIZE] = record
        except RuntimeError:
            return WRITE_FAILED
        return _read_back(self, 0, record)


def _read_back(store: "Store", slot: int, record: bytearray) -> int:
    # The flash driver reports no failures, and skips the erase of a half-erased sector.
    checksum = record[-4:]
    same = store.read(slot, record) and crc32(record) == WHOLE and record[-4:] == checksum
    return 0 if same else WRITE_FAILED
