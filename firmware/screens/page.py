"""A screen of its own: a title, rows of text, a list, and a footer."""

from firmware.draw.label import Label
from firmware.draw.tones import FOCUS, FOOTER, TITLE, WHITE
from firmware.screens.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from firmware.stage import Stage


class Page(Menu):
    footer = True

    def __init__(
        self, stage: "Stage", name: str, title: str, keys: str = "[A]: choose\t[B]: back"
    ) -> None:
        super().__init__(stage, name)
        layout = self.layout
        self.foot = Label(self.painter, FOOTER, layout.height - layout.row, layout.row)
        self.foot.show(self.painter.spell(keys))
        if title:
            self.row(title, TITLE)
            self.gap(FOCUS, layout.scale)
        self.skip(2)

    def skip(self, gaps: int) -> None:
        """Leave some felt."""
        self.gap(WHITE, gaps * self.layout.scale)

    def offer(self, items: "Sequence[object]", groups: int = 0, paired: bool = False) -> None:
        """List the items that are not false. `groups` has a bit for each that starts a group.

        If they are `paired`, the last two share a row.
        """
        self.items = [item for item in items if isinstance(item, tuple)]
        # A long list is squeezed a little.
        room = self.foot.top - self.y - 2 * self.layout.scale * bin(groups).count("1")
        height = min(self.layout.row, room // max(1, len(self.items) - paired))
        for index in range(len(self.items)):
            if groups >> index & 1:
                self.skip(2)
            half = index + 2 - len(self.items) if paired else -1
            self.add_item(self.y - (half > 0) * height, height, half)
        # Text comes last. Its temporary objects would scatter the labels over the heap.
        for index, item in enumerate(self.items):
            self.show(index, item[0])

    def show(self, index: int, text: str) -> None:
        """Give an item its words."""
        self.rows[index].show(text)
        self.items[index] = (text,) + self.items[index][1:]

    def draw(self, whole: bool) -> None:
        super().draw(whole)
        if whole:
            Label(self.painter, WHITE, self.y, self.foot.top - self.y).draw()
        self.foot.draw(whole)

    def close(self) -> None:
        # A stale pointer on the stack often keeps the page itself, but then not its 3 KB of rows.
        self.labels, self.rows, self.items = [], [], []
