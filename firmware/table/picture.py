"""The table's picture: felt, then text, then cards, then marks."""

from firmware.draw.tones import WHITE
from firmware.table.band import Band
from firmware.table.damage import Damage
from firmware.table.marks import Marks
from firmware.table.view import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.draw.canvas import Canvas, Scene
    from firmware.draw.painter import Painter


class Picture:
    """A screen that borrows it may add `labels` to the band, or lay something `above` it all."""

    def __init__(self, painter: "Painter") -> None:
        self.canvas = painter.canvas
        self.layout = painter.layout
        self.damage = Damage(painter.layout)
        self.view = View(painter, self.damage)
        self.marks = Marks(painter, self.view, self.damage)
        self.band = Band(painter, self.view, self.damage)
        self.labels = list(self.band.rows)
        self.above: Scene | None = None

    def draw(self, until: int) -> None:
        """Bring the screen up to date above a row, from which on a panel or a page covers it."""
        if self.band.stale:
            self.band.lay_out()
        rows, layout, start = self.band.rows, self.layout, self.damage.drawn_until
        self.damage.drawn_until = end = until
        if until > start:
            self.marks.fit()
            if not start:
                start = self.damage.forget(layout.top)
                if not (self.view.art.slots and self.view.art.slots.draw(self)):
                    # The top row's cards straddle the lanes, so wide pieces are quicker.
                    above = layout.scale - 1  # so that each piece holds whole halves of cards
                    self.canvas.send(self, 0, 0, layout.width, above)
                    self.canvas.send(self, 0, above, layout.width, start)
            self.damage.add(0, start, layout.width, layout.height)
            for label in rows:
                label.stale = label.tone != WHITE
        for label in rows:  # The last ones need no repair, if they are about to be sent whole.
            end = min(end, label.top) if label.stale else until
        self.damage.repair(self.canvas, self, end)
        for label in rows:
            if label.stale:
                label.stale = False
                self.canvas.send(self, 0, label.top, layout.width, min(label.bottom, until))

    def paint(self, canvas: "Canvas") -> None:
        canvas.clear(WHITE)
        is_bare = True
        if canvas.top < self.layout.top:
            for label in self.marks.plate:
                if label.left < canvas.right and canvas.left < label.right:
                    if canvas.top < label.bottom and label.top < canvas.bottom:
                        label.paint(canvas)
        if canvas.bottom > self.labels[0].top:
            for label in self.labels:
                if label.tone != WHITE and label.top < canvas.bottom and canvas.top < label.bottom:
                    label.paint(canvas)
                    is_bare = False
        self.view.paint(canvas, is_bare)
        self.marks.paint(canvas)
        if self.above:
            self.above.paint(canvas)
