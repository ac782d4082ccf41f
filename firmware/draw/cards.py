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

    def paint(self, canvas: "Canvas") -> None:
        super().paint(canvas)
        art, layout = self.painter.art, self.painter.layout
        for card, x, y, tint in self.cards:
            if canvas.left < x + layout.card_width and x < canvas.right:
                art.card(canvas, card, x, y, art.palette(card, tint), 0, layout.card_height)
        if self.framed >= 0:
            _, x, y, _ = self.cards[self.framed]
            art.mark(canvas, CURSOR, x - layout.mark_left, y - layout.scale)
            art.mark(
                canvas, CURSOR + 1, x - layout.mark_left, layout.lower_cap(y + layout.card_height)
            )
