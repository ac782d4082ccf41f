"""Shows one topic of help.txt or chapters.txt, a page at a time.

A topic starts with `# Title`, and a blank line starts a new page. Each other line is a paragraph,
`text` or `pictures | text`. The pictures are:

    9S  9S+8H   a card; cards in a column      _  _S  X   a place, a foundation, a closed cell
    9S*4        a card in that frame           9S/3       a card in that tint
"""

from engine.cards import SUITS
from engine.position import CLOSED, FLOOR, HOME
from firmware import events
from firmware.draw.art import PINK, POINTER, TARGET
from firmware.loader import section
from firmware.play.words import card_named
from firmware.screens.still import Still

TYPE_CHECKING = False
if TYPE_CHECKING:
    import displayio

    from firmware.stage import Stage

ROOM = 19 * 1024  # free bytes, to open a page


class Reader(Still):
    elsewhere = events.A
    room = 12 * 1024  # Any press here releases much.
    file: str

    def turn(self, index: int, number: int) -> None:
        """Show a page, from 0, of the file's section of this index."""
        self.index, self.number = index, number
        self.stage.pager.load(__name__, self.stage.in_use)  # Others make way for the page.
        try:
            self.lay_out()
        except MemoryError:
            self.is_tight = True  # It is slower that way.
            self.lay_out()

    def lay_out(self) -> None:
        self.count = 1
        self.close()  # The old page makes room for the new one.
        title, lines = "", []
        for line in section(self.file, self.index):
            if not title:
                title = line
            elif not line:
                self.count += 1
            elif self.count == self.number + 1:
                lines.append(line)
        more = self.number + 1 < self.count
        title += "\t%d of %d" % (self.number + 1, self.count) if self.count > 1 else ""
        self.begin(title, "[A]: next page" if more else "[A]: done")
        layout = self.layout
        slot = 2 * layout.tile_width + 2 * layout.scale
        for line in lines:
            pictures, _, text = line.rpartition(" | ")
            names = pictures.split()
            height = layout.card_height + pictures.count("+") * layout.pitch if names else 0
            left = len(names) * slot + (2 * layout.scale if names else 0)
            group = self.write(text, left, height + layout.scale)
            for place, name in enumerate(names):
                self._add_picture(group, name, 3 * layout.scale + place * slot)

    def handle(self, intent: int) -> None:
        forwards = intent in (events.A, events.RIGHT, events.DOWN, events.NEXT)
        if forwards and self.number + 1 < self.count:
            self.turn(self.index, self.number + 1)
        elif intent in (events.LEFT, events.UP, events.PREVIOUS) and self.number:
            self.turn(self.index, self.number - 1)
        else:
            self.stage.leave(events.B if intent == events.A else intent)

    def update(self, elapsed: int) -> None:
        if self.stage.pager.is_short and self.group is not None:
            self.close()  # The panel keeps the picture, and the screen before gets the room.

    def draw(self, whole: bool) -> None:
        if whole and self.group is None:
            self.turn(self.index, self.number)
        super().draw(whole)

    def _add_picture(self, group: "displayio.Group", text: str, x: int) -> None:
        layout = self.layout
        for row, name in enumerate(text.split("+")):
            if name[0] == "_":
                card = FLOOR + (HOME + SUITS.find(name[1]) if name[1:] else 0)
            else:
                card = CLOSED if name == "X" else card_named(name.encode())
            tint = int(name[3]) if name[2:3] == "/" else 0
            frame = int(name[3]) if name[2:3] == "*" else -1
            height = layout.pitch + layout.scale if row < text.count("+") else layout.card_height
            paper = PINK if frame == TARGET else tint
            group.append(self.card(card, x, row * layout.pitch, paper, height))
            left = x - layout.mark_left
            if tint:
                group.append(self.mark(POINTER, left, -layout.scale))
            elif frame >= 0:
                group.append(self.mark(frame, left, -layout.scale))
                group.append(self.mark(frame + 1, left, layout.lower_cap(layout.card_height)))


def create(stage: "Stage", index: int, file: str = "screens/help.txt") -> Still:
    page = Reader(stage, "help_page")
    page.file = file
    page.turn(index, 0)
    return page
