"""A label: a rectangle of one tone, which remembers its text and whether the screen shows it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.draw.canvas import Canvas, Parts
    from firmware.draw.painter import Painter


class Label:
    """`boxes` are rectangles over the text: 1 for the ink or 0 for the paper, and four edges."""

    text: str | None = ""
    parts: "Parts" = ()
    boxes: tuple[tuple[int, int, int, int, int], ...] = ()
    left = 0
    stale = True

    def __init__(self, painter: "Painter", tone: int, top: int, height: int) -> None:
        self.painter = painter
        self.tone = tone
        self.top, self.bottom, self.right = top, top + height, painter.layout.width

    def show(self, text: str, left: int = 0, right: int = 0) -> None:
        """Replace the text, unless it is the same."""
        if text != self.text:
            self.text, self.parts = text, ()
            self.write(text, left, right)

    def write(self, text: str, left: int = 0, right: int = 0) -> None:
        """Add text between two edges, by default the label's, as Painter.lay_out does."""
        self.parts += self.painter.lay_out(text, left or self.left, right or self.right)
        self.stale = True

    def set_tone(self, tone: int) -> None:
        if tone != self.tone:
            self.tone, self.stale = tone, True

    def draw(self, whole: bool = True) -> None:
        """For a label that has its rectangle to itself. Unless `whole`, only if it has changed."""
        if whole or self.stale:
            self.stale = False
            self.painter.canvas.send(self, self.left, self.top, self.right, self.bottom)

    def paint(self, canvas: "Canvas") -> None:
        if self.parts:
            y = (self.top + self.bottom - self.painter.font.height + 1) // 2
            canvas.text(self.tone, self.parts, y, self.top, self.bottom)
        else:
            canvas.fill(self.tone, 0, self.left, self.top, self.right, self.bottom)
        for inked, left, top, right, bottom in self.boxes:
            canvas.fill(self.tone, inked, left, top, right, bottom)
