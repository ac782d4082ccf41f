"""A panel: a short menu that lies over the foot of the table."""

from firmware import events
from firmware.draw.tones import FOCUS, PANEL, TITLE
from firmware.paging import FOR_PANELS
from firmware.screens.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from firmware.screens.menu import Item
    from firmware.stage import Stage


class Panel(Menu):
    """A title, some lines of text and two columns of items. An item that is false is left out."""

    elsewhere = events.CANCEL
    needs: tuple[str, ...] = FOR_PANELS
    title_rows = 1

    def __init__(
        self,
        stage: "Stage",
        name: str,
        title: str,
        lines: "Sequence[str]",
        items: "Sequence[object]",
    ) -> None:
        super().__init__(stage, name)
        row, gap = self.layout.row, self.layout.scale
        self.items = [item for item in items if isinstance(item, tuple)]
        self._per_column = size = (len(self.items) + 1) // 2
        height = (self.title_rows + len(lines) + size) * row + 4 * gap
        self.top = self.y = self.layout.height - height
        self.gap(FOCUS, gap)
        self.gap(PANEL, gap)
        self.add_title(title)
        self.lines = [self.row(line, PANEL) for line in lines]
        self.gap(PANEL, gap)
        first = self.y
        for index, item in enumerate(self.items):
            self.add_item(index, first + index % size * row, row, index // size)
            self.rows[index].show(item[0])
        if len(self.items) < 2 * size:
            self.y = first + (size - 1) * row
            self.row("", PANEL).left = self.layout.width // 2
        self.gap(PANEL, gap)

    def add_title(self, title: str) -> None:
        self.row(title, TITLE)

    @property
    def tools(self) -> int:
        return self.stage.table.tools

    def update(self, elapsed: int) -> None:
        self.stage.table.judge()  # The mark is still in view, and the solver still works.

    def handle(self, intent: int) -> None:
        if events.is_sideways(intent):
            size = self._per_column
            self.select(min((self.focus + size) % (2 * size), len(self.items) - 1))
        else:
            super().handle(intent)


def create(stage: "Stage", name: str, title: str, text: str, items: "Sequence[Item]") -> Panel:
    """A panel with a few sentences."""
    painter = stage.painter
    lines = painter.wrap(painter.spell(text), painter.layout.width, 4) if text else []
    return Panel(stage, name, title, lines, items)
