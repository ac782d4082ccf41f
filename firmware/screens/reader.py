"""Shows one topic of help.txt, a page at a time.

A topic starts with `# Title`, and a blank line starts a new page. Each other line is a paragraph,
`text` or `pictures | text`. The pictures are:

    9S  9S+8H   a card; cards in a column      _  _S  X   a place, a foundation, a closed cell
    9S*4        a card in that frame           9S/3       a card in that tint
"""

from engine.cards import RANKS, SUITS
from engine.position import HOME
from firmware import events
from firmware.draw.art import CLOSED, PINK, PLACE, POINTER, TARGET
from firmware.loader import section
from firmware.screens.still import Still

TYPE_CHECKING = False
if TYPE_CHECKING:
    import displayio

    from firmware.screens import Stage


class Reader(Still):
    elsewhere = events.A
    needs = Still.needs + ("firmware.screens.reader",)  # for the next topic

    def turn(self, index: int, number: int) -> None:
        """Show a page, from 0, of the file's section of this index."""
        self._index, self._number, self._count = index, number, 1
        while len(self.group):
            self.group.pop()
        self.words = []  # The old page makes room for the new one.
        title, lines = "", []
        for line in section("screens/help.txt", index):
            if not title:
                title = line
            elif not line:
                self._count += 1
            elif self._count == number + 1:
                lines.append(line)
        more = number + 1 < self._count
        title += "\t%d of %d" % (number + 1, self._count) if self._count > 1 else ""
        self.begin(title, "[A]: next page" if more else "[A]: done")
        layout = self.layout
        slot = 2 * layout.tile_width + 2 * layout.scale
        for line in lines:
            pictures, _, text = line.rpartition(" | ")
            names = pictures.split()
            height = names and 2 * layout.tile_height + pictures.count("+") * layout.pitch
            left = len(names) * slot + (2 * layout.scale if names else 0)
            group = self.write(text, left, (height or 0) + layout.scale)
            for place, name in enumerate(names):
                self._draw(group, name, 3 * layout.scale + place * slot)

    def handle(self, intent: int) -> None:
        forwards = intent in (events.A, events.RIGHT, events.DOWN, events.NEXT)
        if forwards and self._number + 1 < self._count:
            self.turn(self._index, self._number + 1)
        elif intent in (events.LEFT, events.UP, events.PREVIOUS) and self._number:
            self.turn(self._index, self._number - 1)
        else:
            super().handle(events.B if intent == events.A else intent)

    def _draw(self, group: "displayio.Group", text: str, x: int) -> None:
        art, layout = self.painter.art, self.layout
        scale = layout.scale
        for row, name in enumerate(text.split("+")):
            if name[0] == "_":
                card = PLACE + (HOME + SUITS.find(name[1]) if name[1:] else 0)
            else:
                card = CLOSED if name == "X" else RANKS.find(name[0]) * 4 + SUITS.find(name[1])
            sprite = art.card(card, x, row * layout.pitch)
            group.append(sprite)
            if len(name) < 4:
                continue
            number, tinted = int(name[3]), name[2] == "/"
            if tinted or number == TARGET:
                sprite.pixel_shader = art.shader(card, number if tinted else PINK)
            for tile in (POINTER,) if tinted else (number, number + 1):
                cap = art.mark(tile)
                cap.x = x - scale - 1
                cap.y = 2 * layout.tile_height - 3 - 2 * scale if tile & 1 else -scale
                group.append(cap)


def create(stage: "Stage", index: int) -> Still:
    page = Reader(stage, "help_page")
    page.turn(index, 0)
    return page
