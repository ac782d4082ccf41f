"""What outlives a power cut: the drive, and microcontroller.nvm. Both are kept on the host."""

import os

import vfs

from .native import Native, bytes_outside_heap, fault, timed, timed2, timed3, within

_READ_ONLY = 30


class Drive:
    """CIRCUITPY, mounted at the root: read-only to Python until it is remounted."""

    def __init__(self, folder, on_usb):
        # VfsPosix would make `folder` absolute, and so bring the host's path into the heap.
        os.chdir(folder)
        self._files = files = vfs.VfsPosix("/proc/self/cwd")
        self.mount, self.umount, self.stat = files.mount, files.umount, files.stat
        self.chdir, self.getcwd, self.ilistdir = files.chdir, files.getcwd, files.ilistdir
        files.chdir("/")
        self.on_usb = on_usb
        self.writable = self.log_reads = False
        self.unsynced = self.writes = 0

    def open(self, path, mode):
        if self.log_reads:
            print("READ", path)
        if "art/" in path and path.endswith(".bin"):
            return _PixelFile(self._files.open(path, mode))
        if mode in ("r", "rb", "rt"):
            return self._files.open(path, mode)
        if not self.writable:
            raise OSError(_READ_ONLY)
        if mode != "r+b":
            fault("creating or growing a file rewrites the FAT")
        return _WritableFile(self, self._files.open(path, mode), self.stat(path)[6])

    def remount(self, mount_path, readonly=False, *, disable_concurrent_write_protection=False):
        if mount_path != "/":
            raise OSError(22)
        if disable_concurrent_write_protection:
            fault("two writers corrupt the drive")
        if self.on_usb:
            raise RuntimeError("Cannot remount path when visible via USB.")
        self.writable = not readonly

    def sync(self):
        self.unsynced = 0


class _PixelFile:
    """It is read into Bitmaps, which here are not buffers."""

    def __init__(self, file):
        self.read, self.seek, self._file = file.read, timed(file.seek), file

    @timed
    def readinto(self, buffer, size=None):
        buffer, size = (buffer._data, size) if size else (buffer, 2 * len(buffer))
        if self._file.readinto(buffer, size) != size:
            fault("a picture is larger than its buffer, or lies beyond the file")


class _WritableFile:
    def __init__(self, drive, file, size):
        self._drive, self._file, self._size = drive, file, size

    seek = timed2(lambda self, offset: self._file.seek(offset))
    readinto = timed2(lambda self, buffer: self._file.readinto(buffer))

    @timed2
    def write(self, data):
        start = self._file.tell()
        if start % 512 or len(data) % 512 or start + len(data) > self._size:
            fault("a write is not whole sectors inside the file")
        self._drive.unsynced += 1
        self._drive.writes += 1
        return self._file.write(data)

    def flush(self):
        fault("flushing or closing a changed file rewrites its directory sector")

    close = flush


class Flash:
    """The harness's view of nvm."""

    data = file = None
    writes_blank_bytes_without_erase = False
    erases = writes = 0

    def load(self, path, chip):
        self.data = bytes_outside_heap(4096 if chip == "RP2040" else 8192)
        self.writes_blank_bytes_without_erase = chip == "RP2040"
        self.file = open(path, "r+b")
        self.file.readinto(self.data)


flash = Flash()


class ByteArray(Native):
    """Not a buffer: it can only be indexed and sliced."""

    __len__ = timed2(lambda self: len(flash.data))
    __getitem__ = timed2(lambda self, index: flash.data[index])

    @timed3
    def __setitem__(self, index, value):
        if isinstance(index, slice):
            start, stop, step = index.indices(len(flash.data))
            if step != 1 or not isinstance(value, (bytes, bytearray, memoryview)):
                raise NotImplementedError("array/bytes required on right side, and step=1")
            if len(value) != stop - start:
                raise ValueError("Slice and value different lengths.")
        else:
            start = range(len(flash.data))[index]
            stop = start + 1
            within(value, 0, 255, "bytes")
        blank = all(flash.data[place] == 0xFF for place in range(start, stop))
        flash.erases += not (blank and flash.writes_blank_bytes_without_erase)
        flash.writes += 1
        flash.data[index] = value
        flash.file.seek(0)
        flash.file.write(flash.data)


def mount(folder, on_usb):
    drive = Drive(folder, on_usb)
    vfs.umount("/")
    vfs.mount(drive, "/")
    drive.remount = timed(drive.remount)
    return drive
