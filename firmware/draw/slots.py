"""The quick way to draw a large screen's whole top row: each card goes straight to the panel.

Those cards lie too close together for Strips. firmware/art/README.md describes the file.
"""

from engine import const
from engine.position import CLOSED, FIRST_CELL, FLOOR, HOME, PILES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.device import Device, PixelFile
    from firmware.draw.art import Art
    from firmware.draw.canvas import Canvas
    from firmware.table.picture import Picture

_FOUR_COLOURS = const(4)  # the deck after those of the four tints
_DECK = const(58)  # the cards, an empty cell, the four foundations and a closed cell


class Slots:
    picture: "Picture"
    pile = 0  # that is being drawn

    def __init__(self, device: "Device", art: "Art", file: "PixelFile", rows: int) -> None:
        self.art, self.file, self.layout = art, file, art.layout
        self.bitmap = device.bitmap(2 * art.layout.tile_width, rows, 65536)
        self.edge = device.bitmap(art.layout.scale, art.layout.top, 65536)

    def draw(self, picture: "Picture") -> bool:
        """All above the columns. False if that holds more than whole cards in their places."""
        view, layout, send = picture.view, self.layout, picture.canvas.send
        if picture.above or view.lifted or min(view.ceilings[:FIRST_CELL]) < layout.top:
            return False
        if layout.scale + layout.card_height != max(view.floors[FIRST_CELL:]):
            return False  # One is pulled out.
        self.picture = picture
        left, width = view.lefts, self.bitmap.width
        send(picture, 0, 0, left[FIRST_CELL], layout.top, self.edge)
        for pile in range(FIRST_CELL, PILES):
            self.pile = pile
            send(self, left[pile], 0, left[pile] + width, layout.top, self.bitmap)
        send(picture, left[HOME - 1] + width, 0, left[HOME], layout.top)
        send(picture, left[PILES - 1] + width, 0, layout.width, layout.top, self.edge)
        del self.picture  # After a crash, it must not keep the old table in RAM.
        return True

    def paint(self, canvas: "Canvas") -> None:
        view, pile = self.picture.view, self.pile
        card = view.shown[FLOOR + pile]
        tint = view.tints[card if card < FLOOR else FLOOR + pile]
        if card >= FLOOR:
            card = FLOOR + (5 if card == CLOSED else max(0, pile + 1 - HOME))
        card += _DECK * (tint or _FOUR_COLOURS * self.art.four_colours)
        self.file.seek(card * self.layout.slot_bytes + 2 * self.bitmap.width * canvas.top)
        self.file.readinto(canvas.pixels)
        self.picture.marks.paint(canvas)
