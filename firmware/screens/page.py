"""A screen of its own: a title, rows of text, a list, and a footer."""

import displayio

from firmware.draw.tones import FOCUS, FOOTER, PANEL, TITLE, WHITE
from firmware.screens import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any


# What a still page needs, leaves first. A page that leads to one loads these in idle time.
FOR_READING: tuple[str, ...] = (
    "adafruit_display_text",
    "adafruit_displayio_layout",
    "adafruit_displayio_layout.layouts",
    "adafruit_displayio_layout.widgets",
    "adafruit_displayio_layout.widgets.widget",
    "adafruit_displayio_layout.layouts.linear_layout",
    "firmware.screens.still",
)
GRADE_CARDS = b"\x26\x28\x2d\x33"  # A ten, jack, queen and king stand for the grades.


class Page(Menu):
    footer = True
    items: "Any" = ()

    def begin(self, title: str, text: str = "[A]: choose") -> None:
        """Start the page afresh. `text` is the footer's left half; a title is optional."""
        painter, layout = self.painter, self.layout
        # A new root goes to the screen once, where each change to the old one would go by itself.
        self.stage.device.display.root_group = self.group = group = displayio.Group()
        self.used, self.words = 0, []
        group.append(painter.block(WHITE, 0, layout.height))
        self.y = layout.height - layout.row
        self.foot = self.row("", FOOTER)
        painter.write(self.foot, painter.spell(text if "\t" in text else text + "\t[B]: back"))
        self.y = 0
        if title:
            self.row(title, TITLE)
            self.gap(FOCUS, layout.scale)
        self.y += 2 * layout.scale

    def offer(self, items: "Sequence[Any]", gaps: int = 0) -> None:
        """List the items that are not false. `gaps` has a bit for each that starts a group."""
        self.items = [item for item in items if item]
        self.lines, self.rows = [], []
        for index in range(len(self.items)):
            self.y += (gaps >> index & 1) * 2 * self.layout.scale
            self.lines.append(self.row("", PANEL))
            self.rows.append(self.sprite)
        # Text comes last. Its temporary objects would scatter the rows over the heap.
        for index, item in enumerate(self.items):
            self.show(index, item[0])

    def show(self, index: int, text: str) -> None:
        """Draw an item's row."""
        self.painter.rewrite(self.lines[index], text)
        if text != self.items[index][0]:
            self.items[index] = (text,) + self.items[index][1:]

    def place(self, index: int) -> tuple[int, int, int, int]:
        return 0, self.rows[index].y, self.layout.width, self.layout.row

    def select(self, index: int) -> None:
        self.rows[self.focus].pixel_shader = self.painter.tones[PANEL]
        self.rows[index].pixel_shader = self.painter.tones[FOCUS]
        self.focus = index
