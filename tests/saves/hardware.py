"""A handheld's flash and nvm, as CircuitPython's drivers treat them, with a power switch."""

import errno
import random
from collections import Counter

from firmware.saves import stores as saves

SECTOR = 512
BLOCK = 4096


class PowerCut(BaseException):
    """Not an Exception: no handler in the firmware runs when the power goes."""


class Power:
    """Fails after `bytes_left` more bytes have been erased or programmed."""

    def __init__(self, seed):
        self.noise = random.Random(seed)
        self.bytes_left = None

    def spend(self, count):
        if self.bytes_left is None:
            return count
        count = min(count, self.bytes_left)
        self.bytes_left -= count
        return count


class Chip:
    """NOR flash: an erase sets every bit of a block, and programming can only clear bits."""

    def __init__(self, size, block, power):
        self.cells = bytearray(b"\xff" * size)
        self.block = block
        self.power = power
        self.erases = Counter()
        self.cuts = Counter()

    def erase(self, start):
        self.erases[start] += 1
        done = self.power.spend(self.block)
        noise = self.power.noise.randbytes(self.block - done)
        self.cells[start : start + self.block] = b"\xff" * done + noise
        if noise:
            self.cuts["erase"] += 1
            raise PowerCut

    def program(self, start, data):
        done = self.power.spend(len(data))
        # Bytes are programmed a page at a time, so a cut leaves the rest of its page unsure.
        reached = data[:done] + self.power.noise.randbytes(min(len(data) - done, -done % 256))
        end = start + len(reached)
        bits = int.from_bytes(self.cells[start:end]) & int.from_bytes(reached)
        self.cells[start:end] = bits.to_bytes(len(reached))
        if done < len(data):
            self.cuts["write"] += 1
            raise PowerCut

    def rewrite(self, start, block):
        self.erase(start)
        self.program(start, bytes(block))


class SamdNvm(Chip):
    """One block of 8 KB, erased by every assignment."""

    cycles = 10_000

    def __init__(self, power, size=8192):
        super().__init__(size, size, power)

    def __getitem__(self, span):
        return self.cells[span]

    def __setitem__(self, span, data):
        if len(self.cells[span]) != len(data):
            raise ValueError("Slice and value different lengths.")
        self._assign(span, bytes(data))

    def _assign(self, span, data):
        block = bytearray(self.cells)
        block[span] = data
        self.rewrite(0, block)


class Rp2040Nvm(SamdNvm):
    """One sector of 4 KB, erased unless the bytes to be written are still blank."""

    cycles = 100_000

    def __init__(self, power):
        super().__init__(power, BLOCK)

    def _assign(self, span, data):
        if self.cells[span] == b"\xff" * len(data):
            self.program(span.start, data)
        else:
            super()._assign(span, data)


class Handheld:
    """Stands in for `storage`, `supervisor.runtime`, and the `os` and `open` of the stores.

    The drive has its FAT and directory in the first block, and then three files, end to end:
    a neighbour, the ring, and another. The ring starts `skew` sectors into an erase block.
    """

    cycles = 100_000

    def __init__(self, monkeypatch, chip="samd51", skew=3, seed=0, ring_size=saves.RING_SIZE):
        self.power = Power(seed)
        self.nvm = SamdNvm(self.power) if chip == "samd51" else Rp2040Nvm(self.power)
        self.flash = Chip(saves.RING_SIZE + 4 * BLOCK, BLOCK, self.power)
        self.ring_start = 2 * BLOCK + skew * SECTOR
        self.ring_size = ring_size
        self.flash.cells[:] = self.power.noise.randbytes(len(self.flash.cells))
        self.put_ring(bytes(ring_size or 0))
        self._skips_blank_sectors = chip == "samd51"
        self._others = self._other_files()
        self.usb_connected = self.computer_has_drive = False
        self.write_error = 0
        self.switch_on()
        monkeypatch.setattr(saves, "os", self)
        monkeypatch.setattr(saves, "open", self.open, raising=False)

    def switch_on(self):
        """Whatever was in RAM is gone. Returns the stores, as a board makes them."""
        self.power.bytes_left = None
        self.taken = False
        self.computer_has_drive = self.usb_connected
        self._cached, self._cache = None, bytearray()
        self._boot = object()
        return saves.board_stores(self.nvm, self, self)

    def plug(self, plugged):
        """Neither chip notices a pulled cable, so the drive stays locked until a restart."""
        self.usb_connected = plugged
        self.computer_has_drive |= plugged and not self.taken

    def eject(self):
        self.computer_has_drive = False

    def put_ring(self, contents, offset=0):
        start = self.ring_start + offset
        self.flash.cells[start : start + len(contents)] = contents

    def ring(self):
        return bytes(self.flash.cells[self.ring_start :][: self.ring_size or 0])

    def others_are_intact(self):
        """Whether the FAT, the directory and the neighbouring files are as they were."""
        return self._other_files() == self._others

    def _other_files(self):
        cells = self.flash.cells
        return cells[: self.ring_start] + cells[self.ring_start + (self.ring_size or 0) :]

    def remount(self, path, readonly=False):
        assert path == "/"
        if self.computer_has_drive:
            raise RuntimeError("Cannot remount '/' when visible via USB.")
        self.taken = not readonly

    def stat(self, path):
        if path != saves.RING_NAME or self.ring_size is None:
            raise OSError(errno.ENOENT, "No such file/directory")
        return (0x8000, 0, 0, 0, 0, 0, self.ring_size, 0, 0, 0)

    def open(self, path, mode):
        if mode != "rb" and not self.taken:
            raise OSError(errno.EROFS, "Read-only filesystem")
        self.stat(path)
        if mode == "wb":
            self.touch_metadata()
        return _File(self, mode != "rb")

    def sync(self):
        if self._cached is not None:
            start, self._cached = self._cached, None
            self.flash.rewrite(start, self._cache)

    def write_sector(self, address, sector):
        start = address - address % BLOCK
        if start != self._cached:
            if self._skips_blank_sectors and self.flash.cells[address : address + 4] == b"\xff" * 4:
                self.flash.program(address, sector)
                return
            self.sync()
            self._cached, self._cache = start, self.flash.cells[start : start + BLOCK]
        self._cache[address - start : address - start + SECTOR] = sector

    def touch_metadata(self):
        self.write_sector(SECTOR, bytes(self.flash.cells[SECTOR : 2 * SECTOR]))
        self.sync()


class _File:
    def __init__(self, handheld, writable):
        self._handheld = handheld
        self._boot = handheld._boot
        self._writable = writable
        self._modified = False
        self._offset = 0

    def seek(self, offset):
        self._offset = offset

    def readinto(self, buffer):
        count = max(0, min(len(buffer), self._handheld.ring_size - self._offset))
        start = self._handheld.ring_start + self._offset
        buffer[:count] = self._handheld.flash.cells[start : start + count]
        return count

    def write(self, data):
        handheld = self._handheld
        assert self._writable
        assert self._offset % SECTOR == len(data) % SECTOR == 0, "os.sync() misses part sectors"
        assert self._offset + len(data) <= handheld.ring_size, "the file would grow"
        if handheld.write_error:
            raise OSError(handheld.write_error, "")
        self._modified = True
        for at in range(0, len(data), SECTOR):
            address = handheld.ring_start + self._offset + at
            handheld.write_sector(address, bytes(data[at : at + SECTOR]))

    def flush(self):
        if self._modified:
            self._modified = False
            self._handheld.sync()
            self._handheld.touch_metadata()

    close = flush

    def __del__(self):
        # CircuitPython closes a file when it collects it.
        if self._boot is self._handheld._boot and self._modified:
            self._handheld.flash.erases[0] += 1
