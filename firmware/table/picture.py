"""The table's picture: felt, then text, then cards, then marks."""

from firmware.draw.tones import PANEL, WHITE
from firmware.table.band import Band
from firmware.table.damage import Damage
from firmware.table.marks import Marks
from firmware.table.view import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.draw.canvas import Canvas, Scene
    from firmware.draw.painter import Painter


class Picture:
    """A screen that borrows it may add `labels`, and may lay something `above` all the rest."""

    def __init__(self, painter: "Painter") -> None:
        self._canvas = painter.canvas
        self._width = painter.layout.width
        self.damage = Damage(painter.layout)
        self.view = View(painter, self.damage)
        self.marks = Marks(painter, self.view, self.damage)
        self.band = Band(painter, self.view, self.damage)
        self.labels = self.marks.plate + self.band.rows
        self.above: Scene | None = None
        self.drawn_until = 0  # Below this row, the screen shows something else.

    def draw(self, until: int) -> None:
        """Bring the screen up to date above a row, from which on a panel or a page covers it."""
        rows = self.band.rows
        if until > self.drawn_until:
            self.damage.add(0, self.drawn_until, self._width, rows[0].top)
            for label in rows:
                label.stale = True
        self.drawn_until = until
        self.damage.repair(self._canvas, self, until)
        for label in rows:
            if label.stale:
                label.stale = False
                self._canvas.send(self, 0, label.top, self._width, min(label.bottom, until))

    def paint(self, canvas: "Canvas") -> None:
        canvas.clear(WHITE)
        for label in self.labels:
            if label.top < canvas.bottom and canvas.top < label.bottom:
                in_view = label.left < canvas.right and canvas.left < label.right
                if in_view and (label.parts or label.tone >= PANEL):
                    label.paint(canvas)
        self.view.paint(canvas)
        self.marks.paint(canvas)
        if self.above:
            self.above.paint(canvas)
