"""A label whose letters are enlarged."""

from firmware.draw.font import SPACE
from firmware.draw.label import Label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.draw.canvas import Canvas
    from firmware.draw.painter import Painter


class LargeLabel(Label):
    def __init__(self, painter: "Painter", tone: int, top: int, scale: int) -> None:
        super().__init__(painter, tone, top, scale * painter.layout.row)
        self.scale = scale

    def write(self, text: str, left: int = 0, right: int = 0) -> None:
        """The parts are laid out small."""
        super().write(text, left // self.scale, -(-(right or self.right) // self.scale))

    def paint(self, canvas: "Canvas") -> None:
        font, scale = self.painter.font, self.scale
        canvas.clear(self.tone)
        y = self.top + (self.painter.layout.row - font.height + 1) // 2 * scale
        for x, letters in self.parts:
            for code in letters:
                width = font.widths[code]
                if code != SPACE and canvas.left < (x + width) * scale and x * scale < canvas.right:
                    self._letter(canvas, font.starts[code - SPACE], width, x * scale, y)
                x += width
        for inked, left, top, right, bottom in self.boxes:
            canvas.fill(self.tone, inked, left, top, right, bottom)

    def _letter(self, canvas: "Canvas", start: int, width: int, x: int, y: int) -> None:
        """One rectangle for each upright stroke."""
        sheet, scale = self.painter.font.sheet, self.scale
        first = max(0, (canvas.top - y) // scale)
        end = min(sheet.height, -((y - canvas.bottom) // scale))
        stride = sheet.width
        for column in range(start, start + width):
            top = -1
            for row in range(first, end + 1):
                if row < end and sheet[row * stride + column]:
                    if top < 0:
                        top = y + row * scale
                elif top >= 0:
                    canvas.fill(self.tone, 1, x, top, x + scale, y + row * scale)
                    top = -1
            x += scale
