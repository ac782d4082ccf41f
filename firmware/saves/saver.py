"""When the State is saved, and in which store. firmware/device.pyi says what a store offers."""

import os
from binascii import crc32

from engine import const
from firmware.events import TICKS_MASK
from firmware.loader import release
from firmware.saves.state import (
    BUSY,
    NEWER,
    RECORD_SIZE,
    UNPLUGGED,
    WHOLE,
    WRITE_FAILED,
    WRONG_SIZE,
    encode,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from firmware.device import Store
    from firmware.saves.state import State

# Milliseconds. The first two leave room for an animation to end and for two slow erases.
_QUIET = const(1200)
_LONGEST_WAIT = const(7000)
_SCARCE_WAIT = const(300_000)
_NOT_YET = const(-1)

# What is unsaved, by how much it matters. The ring alone takes _MINOR.
_NOTHING = const(0)
_MINOR = const(1)
_CHANGE = const(2)
_URGENT = const(3)

# Flash is erased 4 KB at a time, and a file is not aligned to those blocks. With a gap of
# that size around each record, no erase touches two records, or one and another file.
GAP = const(4096)
STRIDE = const(5120)
_SLOTS = const(32)
RING_SIZE = const(GAP + _SLOTS * STRIDE)
SMALL_RING_SIZE = const(GAP + _SLOTS // 2 * STRIDE)  # for a drive with no room for that
RING_NAME = "freecell.sav"


class Saver:
    """`now` is a count of milliseconds that wraps at 2**29.

    `notice` is for the player, and the app shows and clears it. `status` is empty while saving
    is normal. While `blocked_by_newer`, nothing is written.
    """

    def __init__(self, stores: "Sequence[Store]", state: "State") -> None:
        self.notice = self.status = ""
        self._cause: int | str = 0
        self.blocked_by_newer = self._safe = False
        self.stores = stores
        self.state = state
        self.record = bytearray(RECORD_SIZE)
        self.sequence = self.stamp = self._unsaved = 0
        self._first_change = self._last_change = self._scarce_at = self._saved_seconds = _NOT_YET
        self._wait = _QUIET

    @property
    def has_unsaved(self) -> bool:
        return self._unsaved != _NOTHING

    def load(self, crashed: bool = False) -> bool:
        """Fill the State from the newest good record. False if it is that of a first start.

        After a crash, a State that is still valid is kept.
        """
        # Reading takes as much code as all the rest, so it is in RAM only for this call.
        from firmware.saves.reader import keep, load

        release("firmware.saves.reader")
        self._last_change = self._first_change = _NOT_YET
        checksum = self.record[-4:]
        if crashed and keep(self.state, self.record):
            # A reload counts as a crash, and must cost no wear if the last record says it all.
            if self.record[-4:] != checksum:
                self._unsaved = _CHANGE
            return True
        found = load(self.stores, self.state, self.record)
        self.notice, self.stamp = found.damage, found.stamp
        # After a crash these records have been seen before, and the player may have answered.
        if found.sequence > self.sequence:
            self.sequence = found.sequence
            if found.is_newer:
                self.blocked_by_newer, self.status = True, "Not saving"
        # Saving over damage means that it is announced only once.
        self._unsaved = _CHANGE if found.damage else _MINOR if found.is_scarce else _NOTHING
        self._saved_seconds = self.state.seconds if found.has_game else _NOT_YET
        return found.has_game

    def allow_overwrite(self) -> None:
        """The player agrees to lose what a newer version saved."""
        self.blocked_by_newer = False
        self.notice = self.status = ""
        self._unsaved = _CHANGE
        self._last_change = _NOT_YET

    def changed(self, now: int, urgent: bool = False, prompt: bool = False) -> None:
        """Something other than elapsed time has changed.

        What is `urgent` is worth even scarce wear. What is `prompt` only does without the pause.
        """
        if self._first_change == _NOT_YET:
            self._first_change = now
        self._last_change = now
        self._unsaved = max(self._unsaved, _URGENT if urgent else _CHANGE)
        self._wait = 0 if prompt or self._unsaved == _URGENT else _QUIET

    def learned(self, now: int) -> None:
        """A verdict or par was found. It can be found again, so it is not worth scarce wear."""
        if not self._unsaved and self._saved_seconds != _NOT_YET:
            self._unsaved = _MINOR
            self._last_change = now
            self._wait = _QUIET

    def tick(self, now: int, busy: bool, idle: int = _QUIET) -> None:
        """Write if a save is due. A write holds up the loop, so never while `busy` drawing.

        A minor one also waits until the buttons have been `idle` for long enough.
        """
        if not self._unsaved or busy or (self._unsaved == _MINOR and idle < _QUIET):
            return
        if self._last_change == _NOT_YET:
            self._last_change = now
            self._wait = _QUIET
        if (now - self._last_change) & TICKS_MASK >= self._wait or self.overdue(now):
            self.flush(now)

    def overdue(self, now: int) -> bool:
        """Whether nonstop play has put a save off for long enough."""
        first = self._first_change
        return first != _NOT_YET and (now - first) & TICKS_MASK >= _LONGEST_WAIT

    def secure(self, now: int) -> bool:
        """Write whatever is unsaved, the time included, to any store. True once it is safe."""
        if self._unsaved == _CHANGE or self.state.seconds != max(self._saved_seconds, 0):
            self._unsaved = _URGENT
        return self.flush(now)

    def flush(self, now: int, asked: bool = False) -> bool:
        """Write now, if wear allows; if `asked`, whatever the wear. True once it is safe."""
        unsaved = self._unsaved
        if asked and (unsaved == _CHANGE or self.state.seconds != self._saved_seconds):
            unsaved = _URGENT
        if not unsaved:
            return self._saved_seconds != _NOT_YET
        # Whatever is left unsaved is tried again after this wait.
        self._first_change = _NOT_YET
        self._last_change = now
        self._wait = _LONGEST_WAIT
        self._unsaved = min(unsaved, _CHANGE)
        cause: int | str = NEWER if self.blocked_by_newer else 0
        for store in () if cause else self.stores:
            if store.scarce:
                if unsaved == _MINOR:
                    break
                # New trouble is worth a write: it makes the advice that follows safe to take.
                if unsaved == _CHANGE and cause == self._cause and self._scarce_at != _NOT_YET:
                    if (now - self._scarce_at) & TICKS_MASK < _SCARCE_WAIT:
                        return False
                # The save of a new deal must not put off that of its first move.
                if self._scarce_at != _NOT_YET or self.state.game.history.size:
                    self._scarce_at = now
            failure = store.claim()
            if not failure:
                # A ring gets a second try, in its next slot.
                for _ in range(1 if store.scarce else 2):
                    self.sequence += 1
                    encode(self.state, self.sequence, self.stamp, self.record)
                    failure = store.write(self.record)
                    if not failure:
                        self._unsaved = _MINOR if store.scarce else _NOTHING
                        self._saved_seconds = self.state.seconds
                        self._report(True, cause, asked)
                        return True
                if unsaved == _MINOR:
                    self._unsaved = _NOTHING  # Each try holds up play.
            cause = cause or failure
        safe = unsaved == _MINOR
        if asked or not safe:
            self._report(safe, cause, asked)
        return safe

    def _report(self, safe: bool, cause: int | str, asked: bool) -> None:
        if not cause:
            if self._cause:
                self.notice = self.status = ""
        # To restart is safe only just after a save, so that advice comes with each one.
        elif asked or cause != self._cause or safe != self._safe or (safe and cause == UNPLUGGED):
            from firmware.saves.notices import explain

            release("firmware.saves.notices")
            self.status, self.notice = explain(safe, cause)
        self._cause, self._safe = cause, safe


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
        self._path = path
        self._storage = storage
        self._runtime = runtime
        self._file: Any = None
        self._claimed = False
        self.best = -1
        self._failures = 0

    def read(self, slot: int, record: bytearray) -> bool:
        try:
            self._file = self._file or open(self._path, "rb")  # noqa: SIM115
            self._file.seek(GAP + slot * STRIDE)
            return bool(self._file.readinto(record) == len(record))
        except OSError:
            return False

    def claim(self) -> int:
        if self._claimed:
            return 0
        try:
            # Writing past the end would grow the file, and so rewrite the FAT.
            size = os.stat(self._path)[6]
            if size != RING_SIZE and size != SMALL_RING_SIZE:
                return WRONG_SIZE
            self.slots = (size - GAP) // STRIDE
            # A computer takes the drive a moment after it connects; do not get in first.
            if self._runtime and self._runtime.usb_connected:
                return BUSY
            self._storage.remount("/", readonly=False)
            if self._file:
                self._file.close()
                self._file = None
            self._file = open(self._path, "r+b")  # noqa: SIM115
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
            self._file.seek(GAP + slot * STRIDE)
            self._file.write(record)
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
        self._nvm = nvm

    def read(self, slot: int, record: bytearray) -> bool:
        # In pieces, because each slice is a copy and the heap may have no long gap.
        for start in range(0, len(record), 128):
            end = min(start + 128, len(record))
            record[start:end] = self._nvm[start:end]
        return True

    def claim(self) -> int:
        return 0

    def write(self, record: bytearray) -> int:
        try:
            self._nvm[0:RECORD_SIZE] = record
        except RuntimeError:
            return WRITE_FAILED
        return _read_back(self, 0, record)


def _read_back(store: "Store", slot: int, record: bytearray) -> int:
    # The flash driver reports no failures, and skips the erase of a half-erased sector.
    checksum = record[-4:]
    same = store.read(slot, record) and crc32(record) == WHOLE and record[-4:] == checksum
    return 0 if same else WRITE_FAILED
