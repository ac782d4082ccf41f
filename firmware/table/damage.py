"""Which parts of the table the screen no longer shows rightly."""

from engine import const
from engine.position import FIRST_CELL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.draw.canvas import Canvas, Scene
    from firmware.draw.layout import Layout

_MOST_BITS = const(29)  # More would make an integer that allocates.


class Damage:
    """The screen is cut into a lane for each column. A lane has a bit for each few of its rows."""

    def __init__(self, layout: "Layout") -> None:
        self._lanes = [0] * FIRST_CELL
        self._width = layout.width // FIRST_CELL
        self._height = layout.height
        self._rows = layout.height // _MOST_BITS + 1

    def add(self, left: int, top: int, right: int, bottom: int) -> None:
        top, bottom = max(top, 0), min(bottom, self._height)
        if top < bottom:
            bits = (2 << (bottom - 1) // self._rows) - (1 << top // self._rows)
            first = max(left, 0) // self._width
            # A lane is drawn two pixels into the next, so that a column's marks need only one.
            last = max(first, (right - 3) // self._width)
            for lane in range(first, min(last + 1, FIRST_CELL)):
                self._lanes[lane] |= bits

    def forget(self, about: int) -> int:
        """Forget all damage. Returns the row, near this one, from which `add` is exact."""
        for lane in range(FIRST_CELL):
            self._lanes[lane] = 0
        return about - about % self._rows

    def repair(self, canvas: "Canvas", scene: "Scene", until: int) -> None:
        """Draw what is damaged above the row `until`, and forget the rest."""
        lanes, width, rows = self._lanes, self._width, self._rows
        for lane in range(FIRST_CELL):
            bits, y = lanes[lane], 0
            lanes[lane] = 0
            while bits and y < until:
                while not bits & 1:
                    bits >>= 1
                    y += rows
                top = y
                while bits & 1:
                    bits >>= 1
                    y += rows
                canvas.send(scene, lane * width, top, (lane + 1) * width, min(y, until))
