"""A panel: a short menu that lies over the foot of the table."""

import displayio

from firmware import events
from firmware.draw.tones import FOCUS, PANEL, TITLE
from firmware.screens import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from firmware.screens import Stage


class Panel(Menu):
    """A title, some text and two columns of items, at the foot of the table."""

    overlay = True
    elsewhere = events.CANCEL

    def __init__(
        self,
        stage: "Stage",
        name: str,
        title: str,
        lines: "Sequence[str]",
        items: "Sequence[Any]",
        scale: int = 1,
    ) -> None:
        """An item that is false is left out. `scale` enlarges the title."""
        super().__init__(stage, name)
        painter, layout = self.painter, self.layout
        self.items = items = [item for item in items if item]
        self._size = size = (len(items) + 1) // 2
        self.y = layout.height - (scale + len(lines) + size) * layout.row - 4 * layout.scale
        # Nothing lies under the strips: what overlaps would be sent to the screen twice.
        self.gap(FOCUS, layout.scale)
        self.gap(PANEL, layout.scale)
        self.row(title, TITLE, scale)
        self.lines = [self.row(line, PANEL) for line in lines]
        self.gap(PANEL, layout.scale)
        self._top = self.y
        for index in range(size):
            bitmap = self.row("", PANEL)
            for column in range(index, len(items), size):
                x = (column > index) * layout.width // 2 + 2 * layout.scale
                painter.font.draw(bitmap, items[column][0].encode(), x, layout.scale)
        self.gap(PANEL, layout.scale)
        # The focus is the left half of one more strip, laid over its item.
        self._chip = displayio.TileGrid(
            painter.strips[self.used],
            pixel_shader=painter.tones[FOCUS],
            tile_width=layout.width // 2,
        )
        self.group.append(self._chip)

    @property
    def tools(self) -> int:
        return self.stage.table.tools

    def place(self, index: int) -> tuple[int, int, int, int]:
        width, row = self.layout.width // 2, self.layout.row
        return index // self._size * width, self._top + index % self._size * row, width, row

    def select(self, index: int) -> None:
        self.focus = index
        chip = self._chip
        chip.x, chip.y, _, _ = self.place(index)
        self.painter.rewrite(self.painter.strips[self.used], self.items[index][0])

    def update(self, elapsed: int) -> None:
        self.stage.table.judge()  # The mark is still in view, and the solver still works.

    def handle(self, intent: int) -> None:
        if intent == events.LEFT or intent == events.RIGHT:
            self.select(min((self.focus + self._size) % (2 * self._size), len(self.items) - 1))
        else:
            super().handle(intent)
