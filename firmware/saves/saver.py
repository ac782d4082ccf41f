"""When the State is saved, and in which store."""

from engine import const
from firmware.events import TICKS_MASK
from firmware.loader import release
from firmware.saves.state import NEWER, RECORD_SIZE, UNPLUGGED, encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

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


class Saver:
    """`now` is a count of milliseconds that wraps at 2**29.

    `notice` is for the player, and the app shows and clears it. `status` is empty while saving
    is normal. While `blocked_by_newer`, nothing is written.
    """

    def __init__(self, stores: "Sequence[Store]", state: "State") -> None:
        self.notice = self.status = ""
        self._cause: int | str = 0
        self.blocked_by_newer = self._safe = False
        self.has_saved = False  # to a store that is not scarce, since power-on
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
                        self.has_saved = self.has_saved or not store.scarce
                        self.report(True, cause, asked)
                        return True
                if unsaved == _MINOR:
                    self._unsaved = _NOTHING  # Each try holds up play.
            cause = cause or failure
        safe = unsaved == _MINOR
        if asked or not safe:
            self.report(safe, cause, asked)
        return safe

    def report(self, safe: bool, cause: int | str, asked: bool) -> None:
        if not cause:
            if self._cause:
                self.notice = self.status = ""
        # To restart is safe only just after a save, so that advice comes with each one.
        elif asked or cause != self._cause or safe != self._safe or (safe and cause == UNPLUGGED):
            from firmware.saves.notices import explain

            release("firmware.saves.notices")
            self.status, self.notice = explain(safe, cause)
        self._cause, self._safe = cause, safe
