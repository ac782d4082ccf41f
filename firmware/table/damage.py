"""Which parts of the table the screen no longer shows rightly."""

from engine import const
from engine.position import FIRST_CELL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.draw.canvas import Canvas, Scene
    from firmware.draw.layout import Layout

_MOST_BITS = const(30)  # More would make an integer that allocates.


class Damage:
    """The screen is cut into a lane for each column. A lane has a bit for each few of its rows."""

    def __init__(self, layout: "Layout") -> None:
        self._lanes = [0] * FIRST_CELL
        # Exactly where each lane's damage begins and ends.
        self.ceilings, self.floors = bytearray(FIRST_CELL), bytearray(FIRST_CELL)
        self.width = layout.width // FIRST_CELL
        self.drawn_until = 0  # From this row on, the screen shows something else.
        self.rows = -(-layout.height // _MOST_BITS)

    def add(self, left: int, top: int, right: int, bottom: int) -> None:
        top, bottom = max(top, 0), min(bottom, self.drawn_until)
        if top < bottom:
            last = 1 << (bottom - 1) // self.rows
            bits = last | last - (1 << top // self.rows)
            first = max(left, 0) // self.width
            # A lane is drawn two pixels into the next, so that a column's marks need only one.
            last = max(first, (right - 3) // self.width)
            for lane in range(first, min(last + 1, FIRST_CELL)):
                is_new = not self._lanes[lane]
                if is_new or top < self.ceilings[lane]:
                    self.ceilings[lane] = top
                if is_new or bottom > self.floors[lane]:
                    self.floors[lane] = bottom
                self._lanes[lane] |= bits

    def forget(self, about: int) -> int:
        """Forget all damage. Returns the row, near this one, from which `add` is exact."""
        for lane in range(FIRST_CELL):
            self._lanes[lane] = 0
        return about - about % self.rows

    def repair(self, canvas: "Canvas", scene: "Scene", until: int) -> None:
        """Draw what is damaged above the row `until`, and forget the rest."""
        lanes, width, rows = self._lanes, self.width, self.rows
        for lane in range(FIRST_CELL):
            bits, y = lanes[lane], 0
            lanes[lane] = 0
            while bits and y < until:
                while not bits & 1:
                    bits >>= 1
                    y += rows
                top = max(y, self.ceilings[lane])
                while bits & 1:
                    bits >>= 1
                    y += rows
                bottom = min(y, until, self.floors[lane])
                canvas.send(scene, lane * width, top, (lane + 1) * width, bottom)
