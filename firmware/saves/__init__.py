"""Decides when the State is saved, and in which store. docs/saves.md gives the reasons."""

from engine import const
from firmware.events import TICKS_MASK
from firmware.loader import load, release
from firmware.saves.record import SIZE, encode
from firmware.saves.stores import WRITE_FAILED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from firmware.saves.state import State

# Milliseconds. The first two leave room for an animation to end and for two slow erases.
_QUIET = const(1200)
_LONGEST_WAIT = const(7000)
_SCARCE_WAIT = const(300_000)
_NOT_YET = const(-1)

_READER = "firmware.saves.reader"
_LIMITED = "Saving is limited"
_NOT_SAVING = "Not saving"


class Saver:
    """`now` is a count of milliseconds that wraps at 2**29.

    `notice` is a sentence for the player, which the app shows and clears. `status` is empty
    while saving is normal. While `blocked_by_newer`, nothing is written.
    """

    def __init__(self, stores: "Sequence[Any]", state: "State") -> None:
        self.notice = self.status = self._trouble = ""
        self.blocked_by_newer = False
        self._stores = stores
        self._state = state
        self._record = bytearray(SIZE)
        self._sequence = self._wait = 0
        self._unsaved = self._urgent = False
        self._first_change = self._last_change = self._scarce_since = _NOT_YET
        self._saved_seconds = _NOT_YET

    def load(self) -> bool:
        """Fill the State from the newest valid record. False, and no change, if there is none."""
        return self._resume(False)

    def recover(self) -> bool:
        """After a crash, keep the State if it is valid, else load it. False: it is a fresh one."""
        return self._resume(True)

    def allow_overwrite(self) -> None:
        """The player agrees to lose what a newer version saved."""
        self.blocked_by_newer = False
        self.notice = self.status = ""
        self._save_soon()

    def changed(self, now: int, urgent: bool = False) -> None:
        """Something other than elapsed time has changed. Urgent: a game has ended."""
        if self._first_change == _NOT_YET:
            self._first_change = now
        self._last_change = now
        self._unsaved = True
        self._urgent = self._urgent or urgent
        self._wait = 0 if self._urgent else _QUIET

    def tick(self, now: int, busy: bool) -> None:
        """Write if a save is due. A write holds up the loop, so never while `busy` drawing."""
        if not self._unsaved or busy:
            return
        if self._first_change == _NOT_YET:
            self.changed(now)
        if (now - self._last_change) & TICKS_MASK >= self._wait or self.overdue(now):
            self.flush(now)

    def overdue(self, now: int) -> bool:
        """Whether nonstop play has put a save off for long enough."""
        first = self._first_change
        return first != _NOT_YET and (now - first) & TICKS_MASK >= _LONGEST_WAIT

    def flush(self, now: int, asked: bool = False) -> bool:
        """Write now if anything has changed; if `asked`, even the time. True once it is safe."""
        if asked:
            self._trouble = ""  # whoever asks is told the reason again
            if self._state.seconds != self._saved_seconds:
                self._unsaved = True
        if not self._unsaved:
            return self._saved_seconds != _NOT_YET
        saved = self._write(now, asked or self._urgent)
        self._urgent = False
        if saved:
            self._unsaved = False
            self._first_change = _NOT_YET
            self._saved_seconds = self._state.seconds
        else:
            self._first_change = self._last_change = now
            self._wait = _LONGEST_WAIT
        return saved

    def _write(self, now: int, urgent: bool) -> bool:
        if self.blocked_by_newer:
            self._report(_NOT_SAVING, "a newer version has saved here")
            return False
        if self._scarce_since == _NOT_YET:
            self._scarce_since = now
        cause = ""
        for store in self._stores:
            if store.scarce:
                if not urgent and (now - self._scarce_since) & TICKS_MASK < _SCARCE_WAIT:
                    self._report(self.status or _LIMITED, cause)
                    return False
                self._scarce_since = now
            failure = self._put(store)
            if failure == WRITE_FAILED and not store.scarce:
                failure = self._put(store)  # into its next slot
            if not failure:
                self._report(_LIMITED, cause)
                return True
            cause = cause or failure
        self._report(_NOT_SAVING, cause)
        return False

    def _put(self, store: "Any") -> str:
        self._sequence += 1
        encode(self._state, self._sequence, self._record)
        return str(store.write(self._record))

    def _report(self, status: str, cause: str) -> None:
        self.status = status if cause else ""
        trouble = status + ": " + cause + "." if cause else ""
        if trouble and trouble != self._trouble:
            self.notice = trouble
        self._trouble = trouble

    def _save_soon(self) -> None:
        self._unsaved = True
        self._first_change = _NOT_YET

    def _resume(self, crashed: bool) -> bool:
        # Reading takes as much code as all the rest, so it is in RAM only for this call.
        reader = load(_READER)
        release(_READER)
        state = self._state
        if crashed and reader.keep(state, self._record):
            self._save_soon()
            return True
        loaded, sequence, newer, damaged, self.notice = reader.load(
            self._stores, state, self._record
        )
        if crashed and not loaded:
            reader.reset(state)
        if sequence > self._sequence:
            self._sequence = sequence
            if newer:
                self.blocked_by_newer = True
                self.status = _NOT_SAVING
        # Saving over the damage means that it is announced only once.
        self._unsaved = damaged
        self._urgent = False
        self._first_change = _NOT_YET
        self._saved_seconds = state.seconds if loaded else _NOT_YET
        return bool(loaded)
