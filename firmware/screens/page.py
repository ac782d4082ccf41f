"""A screen of its own: a title, paragraphs and pictures, a list, and a footer."""

import displayio
from adafruit_display_text import wrap_text_to_pixels
from adafruit_displayio_layout.layouts.linear_layout import LinearLayout

from firmware.draw import FOCUS, FOOTER, PANEL, TITLE, WHITE
from firmware.screens import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any


class Paragraph(displayio.Group):
    """Lines of text and any pictures, with the `height` that LinearLayout stacks them by."""

    height = 0


class Page(Menu):
    footer = True

    def begin(self, title: str, text: str = "[A]: choose") -> None:
        """Start the page afresh. `text` is the footer's left half; a title is optional."""
        painter, layout, group = self.painter, self.layout, self.group
        while len(group):
            group.pop()
        self.used, self.text = 0, ""
        group.append(painter.block(WHITE, 0, layout.height))
        self.y = layout.height - layout.row
        self.foot = self.row("", FOOTER).bitmap
        painter.write(self.foot, painter.spell(text if "\t" in text else text + "\t[B]: back"))
        self.y = 0
        if title:
            self.row(title, TITLE)
            group.append(painter.block(FOCUS, self.y, layout.scale))
        self.y += 3 * layout.scale
        self._column: Any = None

    def write(self, text: str, tone: int = WHITE, left: int = 0, height: int = 0) -> Paragraph:
        """Add a paragraph, leaving room of this size at its left. One with tabs is not wrapped."""
        painter, layout = self.painter, self.layout
        gap = 2 * layout.scale
        if self._column is None:
            self._column = LinearLayout(0, self.y, padding=gap)
            self.group.append(self._column)
        text = painter.spell(text)
        self.text += text + "\n"
        room = layout.width - left - 2 * gap + 1
        lines = [text] if "\t" in text else wrap_text_to_pixels(text, room, painter.font)
        paragraph = Paragraph()
        y = max(0, height - len(lines) * layout.row) // 2
        for line in lines:
            bitmap = painter.strips[self.used]
            self.used += 1
            bitmap.fill(0)
            painter.write(bitmap, line, left)
            paragraph.append(painter.sprite(bitmap, tone, y))
            y += layout.row
        paragraph.height = max(y, height)
        self._column.add_content(paragraph)
        self.y += paragraph.height + gap
        return paragraph

    def offer(self, items: "Sequence[Any]", gaps: int = 0) -> None:
        """List the items that are not false. `gaps` has a bit for each that starts a group."""
        self.items = [item for item in items if item]
        self.rows = []
        for index, item in enumerate(self.items):
            self.y += (gaps >> index & 1) * 2 * self.layout.scale
            self.rows.append(self.row("", PANEL))
            self.show(index, item[0])

    def show(self, index: int, text: str) -> None:
        """Draw an item's row."""
        bitmap = self.rows[index].bitmap
        bitmap.fill(0)
        self.painter.write(bitmap, text)
        self.items[index] = (text,) + self.items[index][1:]  # type: ignore[index]

    def place(self, index: int) -> tuple[int, int, int, int]:
        return 0, self.rows[index].y, self.layout.width, self.layout.row

    def select(self, index: int) -> None:
        self.rows[self.focus].pixel_shader = self.painter.tones[PANEL]
        self.rows[index].pixel_shader = self.painter.tones[FOCUS]
        self.focus = index
