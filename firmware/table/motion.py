"""Cards in flight. The game has already moved on; this only lets the view catch up."""

from engine import const
from engine.history import decode, encode
from engine.position import top
from engine.runs import single_moves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.history import History
    from firmware.table.view import View

_SLOWEST_HOP_MS = const(240)
# A whole step never takes longer, which also leaves time to save within two seconds.
_LONGEST_MS = const(1400)
_LONG_HOP_MS = const(100)
_FIRST_FRAME_MS = const(16)
_WHOLE_WAY = const(256)


def hops_of_step(history: "History", done: int, position: bytearray | None) -> list[int]:
    """The step from `done` to where the history now is, forwards or backwards, for a Motion.

    Given the earlier of the two positions, a run goes card by card; given None, in one piece.
    """
    first, end = min(done, history.done), max(done, history.done)
    hops = [history.entry(index) for index in range(first, end)]
    source, target, count = decode(hops[0])  # The others are single cards that go home.
    if count > 1 and position:
        moves = single_moves(position, source, target, count)
        hops[:1] = [encode(lifted, laid, 1) for lifted, laid in moves]
    if history.done > done:
        hops.reverse()
        return hops
    return [encode(laid, lifted, cards) for lifted, laid, cards in map(decode, hops)]


class Motion:
    """Flies `hops`, encoded as in the history and the last first, at a speed from 1 to 3."""

    def __init__(self, view: "View", hops: list[int], speed: int) -> None:
        self.view = view
        self._hops = hops
        self._hop_ms = min(_SLOWEST_HOP_MS >> speed - 1, _LONGEST_MS // len(hops))
        self._ms = 0
        self.flying = True
        self._take_off()
        self.update(_FIRST_FRAME_MS)

    def update(self, elapsed: int) -> None:
        self._ms += elapsed
        whole = self._hop_ms
        if self._ms >= whole and whole >= _LONG_HOP_MS and self._hops and self.view.lifted:
            self.view.drop()  # To land and take off in one frame would make that a slow one.
            return
        if self._ms >= whole:
            # One hop a frame at most: several would make that frame a slow one.
            self._ms = min(self._ms - whole, whole // 2)
            self.view.drop()
            if not self._hops:
                self.flying = False
                return
            self._take_off()
        # A card slows down, but not so much that it seems to have stopped.
        left = (whole - self._ms) * _WHOLE_WAY // whole
        left = left * (2 * left + _WHOLE_WAY) // (3 * _WHOLE_WAY)
        self.view.carry(self._across * left // _WHOLE_WAY, self.down * left // _WHOLE_WAY)

    def _take_off(self) -> None:
        view = self.view
        source, target, count = decode(self._hops.pop())
        card = top(view.shown, source, count)
        start = view.corner(card)
        view.move(source, target, count)
        x, y = view.corner(card)
        self._across, self.down = start[0] - x, start[1] - y
        view.lift(target, count)
