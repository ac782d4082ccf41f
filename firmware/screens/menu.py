"""What panels and pages share: labels from the top down, some of which are items to choose."""

from firmware import events, sound
from firmware.draw.label import Label
from firmware.draw.tones import FOCUS, GREYED, GREYED_FOCUS, PANEL
from firmware.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.stage import Stage

    # A label, the function for A, and its arguments. With only a label, it is greyed.
    Item = tuple[Any, ...]


def item(is_possible: object, label: str, *action: object) -> "Item":
    """An item that keeps its place, but is greyed while it cannot be done."""
    return (label,) + action if is_possible else (label,)


class Menu(Screen):
    """Its labels cover it from `top` to `y`, and `rows` are those of its items."""

    items: "list[Item]"
    label = Label  # the class of the items' rows

    def __init__(self, stage: "Stage", name: str) -> None:
        super().__init__(stage, name)
        self.layout = self.painter.layout
        self.labels: list[Label] = []
        self.rows: list[Label] = []
        self.y = 0

    @property
    def action(self) -> "Item":  # type: ignore[override]
        chosen = self.items and self.items[self.focus]
        return chosen[1:] if isinstance(chosen, tuple) else ()

    def add(self, label: Label, text: str = "") -> Label:
        self.labels.append(label)
        self.y = label.bottom
        if text:
            label.show(text)
            self.words.append(text)
        return label

    def row(self, text: str, tone: int) -> Label:
        return self.add(Label(self.painter, tone, self.y, self.layout.row), text)

    def gap(self, tone: int, height: int) -> None:
        self.add(Label(self.painter, tone, self.y, height))

    def add_item(self, top: int, height: int, half: int = -1) -> Label:
        """A label for the next item: across the screen, or its left (0) or right (1) half."""
        label = self.label(self.painter, self.tone(len(self.rows), False), top, height)
        if half >= 0:
            label.left = half * self.layout.width // 2
            label.right = label.left + self.layout.width // 2
        self.rows.append(self.add(label))
        return label

    def place(self, index: int) -> tuple[int, int, int, int]:
        row = self.rows[index]
        return row.left, row.top, row.right - row.left, row.bottom - row.top

    def select(self, index: int) -> None:
        self.rows[self.focus].set_tone(self.tone(self.focus, False))
        self.rows[index].set_tone(self.tone(index, True))
        self.focus = index

    def handle(self, intent: int) -> None:
        stage, items = self.stage, self.items
        if stage.leave(intent) or not items:
            pass
        elif intent == events.A:
            action = self.action
            if action:
                action[0](*action[1:])
            else:
                stage.sound.play(sound.REFUSED)
        elif events.is_sideways(intent):
            row = self.rows[self.focus]
            for index, other in enumerate(self.rows):
                if other.top == row.top and other is not row:
                    self.select(index)
        elif intent == events.UP or intent == events.PREVIOUS:
            self.select((self.focus - 1) % len(items))
        elif intent == events.DOWN or intent == events.NEXT:
            self.select((self.focus + 1) % len(items))

    def draw(self, whole: bool) -> None:
        for label in self.labels:
            label.draw(whole)

    def tone(self, index: int, has_focus: bool) -> int:
        if len(self.items[index]) > 1:
            return FOCUS if has_focus else PANEL
        return GREYED_FOCUS if has_focus else GREYED
