"""Cards in flight. The game has already moved on; this only lets the view catch up."""

from engine import const
from engine.history import decode
from engine.runs import single_moves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.history import History
    from firmware.table.view import View

_SLOWEST_HOP_MS = const(240)
# A whole step never takes longer, which also leaves time to save within two seconds.
_LONGEST_MS = const(1400)
_FIRST_FRAME_MS = const(16)


class Motion:
    """One animation. It is over when no `flights` are left."""

    def __init__(self, view: "View") -> None:
        self._view = view
        self._hops: list[int] = []
        self.flights: list[tuple[Any, int, int, int, int]] = []
        self._size = self._ms = 0

    def replay(self, history: "History", done: int, position: bytearray | None, speed: int) -> None:
        """Play the step from `done` to where the history now is, forwards or backwards.

        Given the earlier of the two positions, a run goes card by card; given None, in one piece.
        """
        first, end = min(done, history.done), max(done, history.done)
        hops = [history.entry(index) for index in range(first, end)]
        source, target, count = decode(hops[0])  # The others are single cards that go home.
        if count > 1 and position:
            moves = single_moves(position, source, target, count)
            hops[:1] = [lifted | laid << 4 | 1 << 8 for lifted, laid in moves]
        if history.done < done:
            hops = [hop >> 4 & 15 | (hop & 15) << 4 | hop & 0xF00 for hop in hops]
        else:
            hops.reverse()
        self.start(hops, speed)

    def start(self, hops: list[int], speed: int) -> None:
        """Begin moves, encoded as in the history and the last first, at a speed from 1 to 3."""
        self._hops = hops
        self._size = min(_SLOWEST_HOP_MS >> speed - 1, _LONGEST_MS // len(hops))
        self._ms = 0
        self._take_off()
        self.update(_FIRST_FRAME_MS)

    def update(self, elapsed: int) -> None:
        self._ms += elapsed
        whole = self._size
        if self._ms >= whole:
            # One hop a frame at most: several would make that frame a slow one.
            self._ms = min(self._ms - whole, whole // 2)
            self.land()
            if self._hops:
                self._take_off()
        # In 256ths of the way. A card slows down, but not so much that it seems to have stopped.
        left = (whole - self._ms) * 256 // whole
        left = left * (left + 128) // 384
        for sprite, x, y, offset_x, offset_y in self.flights:
            sprite.x = x + (offset_x * left >> 8)
            sprite.y = y + (offset_y * left >> 8)

    def _take_off(self) -> None:
        view = self._view
        source, target, count = decode(self._hops.pop())
        sprites = view.lift(source, count)
        origins = [(sprite.x, sprite.y) for sprite in sprites]
        view.move(source, target, count)
        for sprite, (x, y) in zip(sprites, origins):
            self.flights.append((sprite, sprite.x, sprite.y, x - sprite.x, y - sprite.y))

    def land(self) -> None:
        while self.flights:
            sprite, x, y, _, _ = self.flights.pop()
            sprite.x, sprite.y = x, y
