"""The simulator's store: the handheld's ring file, in a folder on the desktop."""

import errno
import os
import weakref
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from firmware.saves.state import WRITE_FAILED
from firmware.saves.stores import GAP, RING_NAME, RING_SIZE, STRIDE, Ring

_IN_USE = "another simulator is using the saves"
_REPLACED = "another program has changed the saves. Start again"
_REASONS = {
    errno.ENOSPC: "the disk is full. Make room on it",
    errno.EDQUOT: "the disk is full. Make room on it",
    errno.EROFS: "the data folder is read-only",
    errno.EACCES: "the data folder is read-only",
    errno.EPERM: "the data folder is read-only",
    errno.EEXIST: "the data folder is not a folder",
    errno.ENOTDIR: "the data folder is not a folder",
    errno.EISDIR: "a folder is in the way of the save file",
}


def data_folder(folder: str | os.PathLike[str] | None) -> Path:
    """This folder, or by default the user's data folder."""
    return user_data_path("pocket-freecell", appauthor=False) if folder is None else Path(folder)


def folder_stores(folder: str | os.PathLike[str] | None) -> "list[FolderRing]":
    """The stores in a folder, or in the user's data folder. Trouble shows at the first save."""
    return [FolderRing(data_folder(folder))]


def folder_lock(folder: Path) -> FileLock:
    """Shared within this process, and freed if it dies. Raises Timeout if another holds it."""
    path = folder.resolve() / "freecell.lock"
    return FileLock(path, blocking=False, thread_local=False, is_singleton=True)


def resized_ring(contents: bytes) -> bytes:
    """A ring of the right size, which keeps whatever records `contents` still holds."""
    return contents[:RING_SIZE].ljust(RING_SIZE, b"\0")


def prepare_ring(ring: Path) -> None:
    """Make the ring if it is missing or of the wrong size: wholly, or not at all."""
    if ring.is_file() and ring.stat().st_size == RING_SIZE:
        return
    contents = ring.read_bytes() if ring.exists() else b""
    if len(contents) > RING_SIZE:
        _create(ring.with_suffix(".old"), contents)
    _create(ring, resized_ring(contents))


def write_slot(ring: Path, slot: int, record: bytes | bytearray) -> None:
    with ring.open("r+b") as file:
        file.seek(GAP + slot * STRIDE)
        file.write(record)
        file.flush()
        os.fsync(file.fileno())


def _create(path: Path, contents: bytes) -> None:
    draft = path.with_suffix(".new")
    try:
        with draft.open("wb") as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


class RingImage:
    """A ring's bytes, as a store that can only be read."""

    slots = Ring.slots
    scarce = False

    def __init__(self, contents: bytes) -> None:
        self.contents = bytearray(resized_ring(contents))
        self.best = -1

    def read(self, slot: int, record: bytearray) -> bool:
        start = GAP + slot * STRIDE
        record[:] = self.contents[start : start + len(record)]
        return True


class FolderRing(RingImage):
    """Remembers what the file should hold, so that it never saves over another program's game."""

    def __init__(self, folder: Path) -> None:
        super().__init__(b"")
        self._path = folder / RING_NAME
        self._locked = False
        self._refusal = ""
        with suppress(OSError):  # Each save tries again, and gives the reason.
            self._prepare()
        self._remember()

    def claim(self) -> int | str:
        if self._refusal:
            return self._refusal
        try:
            self._prepare()
            contents = self._path.read_bytes()
        except OSError as error:
            return self._refusal or _explain(error)
        # A ring that was deleted has been made again, and is blank.
        if contents != self.contents and contents != bytes(RING_SIZE):
            return _REPLACED
        self.contents[:] = contents
        return ""

    def write(self, record: bytearray) -> int | str:
        slot = (self.best + 1) % self.slots
        try:
            write_slot(self._path, slot, record)
        except OSError as error:
            self._remember()  # Part of the record may be there.
            return _explain(error)
        start = GAP + slot * STRIDE
        self.contents[start : start + len(record)] = record
        self.best = slot
        return ""

    def _remember(self) -> None:
        with suppress(OSError):
            self.contents[:] = resized_ring(self._path.read_bytes())

    def _prepare(self) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        if not self._locked:
            lock = folder_lock(self._path.parent)
            try:
                lock.acquire()
            except Timeout:
                # This is final: this simulator's game is stale by the time that the other ends.
                self._refusal = _IN_USE
                raise
            weakref.finalize(self, lock.release)
            self._locked = True
        prepare_ring(self._path)


def _explain(error: OSError) -> int | str:
    return _REASONS.get(error.errno or 0, WRITE_FAILED)
