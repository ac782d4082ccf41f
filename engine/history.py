"""The undo ring: 320 entries of 16 bits, 640 bytes in all.

     15 14 13     12     11 .. 8  7 ... 4  3 ... 0
    [verdict ][automatic][ count ][ target ][ source ]

A step is a player's move and the automatic moves after it. Each automatic move sends a card
home, so the ring holds at most 52 of them, and always the last 268 steps or more.

A step's last entry keeps the verdict on the position that the step leads to.
"""

from array import array

from engine import const
from engine.position import shift

CAPACITY = const(320)
AUTOMATIC = const(0x1000)
_MOVE_BITS = const(0x1FFF)
_VERDICT_SHIFT = const(13)

# Verdicts. From UNDECIDED up, a search has failed, and the higher the value the longer it was.
UNJUDGED = const(0)
WINNABLE = const(1)
LOST = const(2)
UNDECIDED = const(3)


def encode(source: int, target: int, count: int) -> int:
    return source | target << 4 | count << 8


def decode(move: int) -> tuple[int, int, int]:
    """The source, target and count of an entry, or of a move in the solver's line."""
    return move & 15, move >> 4 & 15, move >> 8 & 15


def apply(position: bytearray, move: int) -> None:
    """Make an entry's move, unchecked."""
    shift(position, move & 15, move >> 4 & 15, move >> 8 & 15)


def revert(position: bytearray, move: int) -> None:
    shift(position, move >> 4 & 15, move & 15, move >> 8 & 15)


class History:
    """Entries 0 to `done` - 1 can be undone, and entries `done` to `size` - 1 redone."""

    def __init__(self) -> None:
        self._ring = array("H", range(CAPACITY))  # No entry is read before it is written.
        self._oldest = 0
        self.clear()

    def clear(self) -> None:
        self.done = self.size = self._first_verdict = 0

    def entry(self, index: int) -> int:
        return self._ring[(self._oldest + index) % CAPACITY] & _MOVE_BITS

    def verdict(self, done: int) -> int:
        """What is known of the position after the first `done` entries."""
        if not done:
            return self._first_verdict
        return self._ring[(self._oldest + done - 1) % CAPACITY] >> _VERDICT_SHIFT

    def judge(self, done: int, verdict: int) -> None:
        """Keep a verdict. All before a winnable position is winnable, all after a lost one lost."""
        ring = self._ring
        while 0 <= done <= self.size:
            if WINNABLE <= self.verdict(done) <= LOST:
                return
            if done:
                slot = (self._oldest + done - 1) % CAPACITY
                ring[slot] = ring[slot] & _MOVE_BITS | verdict << _VERDICT_SHIFT
            else:
                self._first_verdict = verdict
            if verdict != WINNABLE and verdict != LOST:
                return
            done += 1 if verdict == LOST else -1

    def step_start(self, end: int) -> int:
        """The first entry of the step that ends just before entry `end`."""
        end -= 1
        while self._ring[(self._oldest + end) % CAPACITY] & AUTOMATIC:
            end -= 1
        return end

    def write(self, record: bytearray, at: int, start: int, end: int) -> None:
        """Copy entries with their verdicts into a save's record, each low byte first."""
        ring = self._ring
        for index in range(self._oldest + start, self._oldest + end):
            entry = ring[index % CAPACITY]
            record[at] = entry & 255
            record[at + 1] = entry >> 8
            at += 2

    def record(self, entry: int) -> None:
        """Add an entry, forgetting what could be redone and, if full, the oldest whole step."""
        done = self.done
        if done == CAPACITY:
            dropped = 1
            while self.entry(dropped) & AUTOMATIC:
                dropped += 1
            self._first_verdict = self.verdict(dropped)
            self._oldest = (self._oldest + dropped) % CAPACITY
            done -= dropped
        self._ring[(self._oldest + done) % CAPACITY] = entry
        self.done = self.size = done + 1
