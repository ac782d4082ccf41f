"""Menus and pages. This module has what they share, and the panel that lies over the table."""

import displayio

from firmware import events
from firmware.draw import FOCUS, PANEL, TITLE
from firmware.saves import state as saved
from firmware.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from firmware.screen import Stage


class Menu(Screen):
    """Rows of text, from `y` down. An item is a label, the function for A, and its arguments."""

    def __init__(self, stage: "Stage", name: str) -> None:
        super().__init__(stage, name)
        self.layout = self.painter.layout
        self.group = displayio.Group()
        self.y = self.used = 0  # `used` counts the painter's strips

    def row(self, text: str, tone: int, scale: int = 1) -> displayio.Bitmap:
        """Add a line of text. An enlarged one has only so much of its strip on the screen."""
        painter = self.painter
        bitmap = painter.strips[self.used]
        painter.rewrite(bitmap, text, 0, -(-bitmap.width // scale))
        group = self.group
        if scale > 1:
            group = displayio.Group(scale=scale, y=self.y)
            self.group.append(group)
        self.sprite = painter.sprite(bitmap, tone, self.y if scale == 1 else 0)
        group.append(self.sprite)
        if text:
            self.text += text + "\n"
        self.used += 1
        self.y += scale * bitmap.height
        return bitmap

    def gap(self, tone: int, height: int) -> None:
        self.group.append(self.painter.block(tone, self.y, height))
        self.y += height

    def handle(self, intent: int) -> None:
        stage, items = self.stage, self.items
        if intent == events.B or intent == events.CANCEL:
            stage.back()
        elif intent == events.MENU:
            stage.home()
        elif events.UNDO <= intent <= events.NEW_GAME:
            if self.tools >> intent & 1:
                stage.home(stage.table.handle, intent)
        elif not items:
            pass
        elif intent == events.A:
            item = items[self.focus]
            item[1](*item[2:])
        elif intent == events.UP or intent == events.PREVIOUS:
            self.select((self.focus - 1) % len(items))
        elif intent == events.DOWN or intent == events.NEXT:
            self.select((self.focus + 1) % len(items))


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
        self._chip = painter.sprite(painter.chip, FOCUS, 0)
        self.group.append(self._chip)

    @property
    def tools(self) -> int:
        return int(self.stage.table.tools)

    def place(self, index: int) -> tuple[int, int, int, int]:
        width, row = self.layout.width // 2, self.layout.row
        return index // self._size * width, self._top + index % self._size * row, width, row

    def select(self, index: int) -> None:
        self.focus = index
        chip = self._chip
        chip.x, chip.y, _, _ = self.place(index)
        self.painter.rewrite(self.painter.chip, self.items[index][0])

    def handle(self, intent: int) -> None:
        if intent == events.LEFT or intent == events.RIGHT:
            self.select(min((self.focus + self._size) % (2 * self._size), len(self.items) - 1))
        else:
            super().handle(intent)


def begin(
    stage: "Stage",
    start: int | bytearray,
    cells: int | None = None,
    index: int = 0,
    ask: bool = True,
) -> None:
    """Go to a new game, as Play.begin describes; but ask before leaving one that is under way."""
    play = stage.play
    if ask and play.under_way:
        stage.open("questions", "leave", start, cells, index, False)
        return
    play.begin(start, cells, index)
    newcomer = not start and not play.state.statistics[saved.PLAYED]
    stage.home(stage.table.reset, first_steps(stage) if newcomer else "")


def first_steps(stage: "Stage") -> str:
    if stage.pointing:
        return "Click a card to move it, or drag it. Menu has Help."
    return "[A] picks up a card. [Start] opens the menu, with Help."
