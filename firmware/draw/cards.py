"""A label with cards on it, for the pictures of a page."""

from firmware.draw.art import CURSOR
from firmware.draw.label import Label

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from firmware.draw.canvas import Canvas


class Cards(Label):
    """Each of `cards` is a card, its left and top, and its tint. `framed` is one's index, or -1."""

    cards: "Sequence[tuple[int, int, int, int]]" = ()
    framed = -1
    touched = 0  # a bit for each card that has changed, while the label is not stale

    def change(self, cards: "Sequence[tuple[int, int, int, int]]", framed: int) -> None:
        """For cards that keep their places, and lie apart."""
        for index, card in enumerate(cards):
            is_same = index < len(self.cards) and card == self.cards[index]
            if not is_same or (index == framed) != (index == self.framed):
                self.touched |= 1 << index
        self.cards, self.framed = cards, framed

    def draw(self, whole: bool = True) -> None:
        layout = self.painter.layout
        if whole or self.stale:
            super().draw()
        else:
            for index, card in enumerate(self.cards):
                if self.touched >> index & 1:
                    x = card[1] - layout.mark_left
                    self.painter.canvas.send(self, x, self.top, x + layout.mark_width, self.bottom)
        self.touched = 0

    def paint(self, canvas: "Canvas") -> None:
        super().paint(canvas)
        art, layout = self.painter.art, self.painter.layout
        for card, x, y, tint in self.cards:
            if canvas.left < x + layout.card_width and x < canvas.right:
                art.card(canvas, card, x, y, tint, 0, layout.card_height)
        if self.framed >= 0:
            _, x, y, _ = self.cards[self.framed]
            x -= layout.mark_left
            if canvas.left < x + layout.mark_width and x < canvas.right:
                art.mark(canvas, CURSOR, x, y - layout.scale)
                art.mark(canvas, CURSOR + 1, x, layout.lower_cap(y + layout.card_height))
