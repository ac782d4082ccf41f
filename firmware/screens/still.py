"""A page to read: Adafruit's libraries wrap its paragraphs in our font, and stack them."""

import displayio
from adafruit_display_text import wrap_text_to_pixels
from adafruit_displayio_layout.layouts.linear_layout import LinearLayout

from firmware.draw.tones import WHITE
from firmware.screens.page import FOR_READING, Page


class Paragraph(displayio.Group):
    """Lines of text and any pictures, with the `height` that LinearLayout stacks them by."""

    height = 0


class Still(Page):
    needs = FOR_READING

    def begin(self, title: str, text: str = "") -> None:
        super().begin(title, text)
        self.group.append(LinearLayout(0, self.y, padding=4 * self.layout.scale))

    def write(self, text: str, left: int = 0, height: int = 0) -> Paragraph:
        """Add a paragraph, leaving room of this size at its left."""
        painter, layout = self.painter, self.layout
        text = painter.spell(text)
        self.words.append(text)
        room = layout.width - left - 4 * layout.scale + 1
        lines: list[str] = []
        # The library's time grows with the square of the words, so it gets a sentence at a time.
        for sentence in text.replace(". ", ".\n").split("\n"):
            fits = painter.font.measure(sentence) <= room
            lines += [sentence] if fits else wrap_text_to_pixels(sentence, room, painter.font)
        paragraph = Paragraph()
        y = max(0, height - len(lines) * layout.row) // 2
        for line in lines:
            bitmap = painter.strips[self.used]
            self.used += 1
            painter.rewrite(bitmap, line, left)
            paragraph.append(painter.sprite(bitmap, WHITE, y))
            y += layout.row
        paragraph.height = max(y, height)
        column: LinearLayout = self.group[-1]
        column.add_content(paragraph)
        return paragraph
