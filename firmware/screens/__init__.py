"""Panels and pages. This module has what they share."""

import displayio

from firmware import events
from firmware.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware import screen
    from firmware.table.screen import Table

    class Stage(screen.Stage):
        """The stage as a screen sees it. Its own module lies below the table, and cannot say so."""

        table: Table


class Menu(Screen):
    """Rows of text, from `y` down. An item is a label, the function for A, and its arguments."""

    stage: "Stage"

    def __init__(self, stage: "Stage", name: str) -> None:
        super().__init__(stage, name)
        self.layout = self.painter.layout
        self.group = displayio.Group()
        self.y = self.used = 0  # `used` counts the painter's strips

    def row(self, text: str, tone: int, scale: int = 1) -> displayio.Bitmap:
        """Add a line of text. An enlarged one has only so much of its strip on the screen."""
        painter = self.painter
        bitmap = painter.strips[self.used]
        bitmap.fill(0)
        group = self.group
        if scale > 1:
            group = displayio.Group(scale=scale, y=self.y)
            self.group.append(group)
        self.sprite = painter.sprite(bitmap, tone, self.y if scale == 1 else 0)
        group.append(self.sprite)
        if text:
            painter.write(bitmap, text, 0, -(-bitmap.width // scale))
            self.words.append(text)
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
