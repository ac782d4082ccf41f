"""A panel: a short menu that lies over the foot of the table."""

from firmware import events
from firmware.draw.tones import FOCUS, PANEL, TITLE
from firmware.screens.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from firmware.stage import Stage


class Panel(Menu):
    """A title, some lines of text and two columns of items. An item that is false is left out."""

    elsewhere = events.CANCEL
    title_rows = 1

    def __init__(
        self,
        stage: "Stage",
        name: str,
        title: str,
        lines: "Sequence[str]",
        items: "Sequence[object]",
        blocks: tuple[int, ...] = (),
    ) -> None:
        """Items run down the left column and then the right, a block at a time."""
        super().__init__(stage, name)
        row, gap = self.layout.row, self.layout.scale
        self.items = [item for item in items if isinstance(item, tuple)]
        count = len(self.items)
        height = (self.title_rows + len(lines) + (count + 1) // 2) * row + 4 * gap
        self.top = self.y = self.layout.height - height
        self.gap(FOCUS, gap)
        self.gap(PANEL, gap)
        self.add_title(title)
        self.lines = [self.row(line, PANEL) for line in lines]
        self.gap(PANEL, gap)
        for size in blocks + (count - sum(blocks),):
            first, per_column = self.y, (size + 1) // 2
            for place in range(size):
                label = self.add_item(first + place % per_column * row, row, place // per_column)
                label.show(self.items[len(self.rows) - 1][0])
            if size % 2:
                self.y = first + (per_column - 1) * row
                self.row("", PANEL).left = self.layout.width // 2
        self.gap(PANEL, gap)

    def add_title(self, title: str) -> None:
        self.row(title, TITLE)

    @property
    def tools(self) -> int:
        return self.stage.table.tools

    def update(self, elapsed: int) -> None:
        self.stage.table.judge()  # The mark is still in view, and the solver still works.


def create(
    stage: "Stage",
    name: str,
    title: str,
    text: str,
    items: "Sequence[object]",
    needs: tuple[str, ...] = (),
) -> Panel:
    """A panel with a few sentences, whose items lead to the modules that it `needs`."""
    painter = stage.painter
    lines = painter.wrap(painter.spell(text), painter.layout.width, 4) if text else []
    panel = Panel(stage, name, title, lines, items)
    panel.needs = needs
    return panel
