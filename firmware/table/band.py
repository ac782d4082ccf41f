"""The band at the foot of the table: the counters, and a message. It never hides a card."""

from engine import const
from engine.position import FIRST_CELL
from firmware.draw.label import Label
from firmware.draw.tones import FOOTER, PANEL, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.draw.canvas import Parts
    from firmware.draw.painter import Painter
    from firmware.table.damage import Damage
    from firmware.table.view import View

_ROWS = const(3)
_MESSAGE_MS = const(10_000)
_LINE_MS = const(2000)  # on a page that turns by itself
_FOR_EVER = const(-1)
_MORE = const(" ~")  # the font's arrow down
NO_CLOCK = const(-1)
_LONGEST = const(59_999)  # 999:59


class Band:
    """A message takes the rows that the columns leave free, and the counters' last of all.

    Call `fit` when the columns have changed. A press may change it several times, so it is laid
    out only when it is about to be drawn.
    """

    def __init__(self, painter: "Painter", view: "View", damage: "Damage") -> None:
        self.painter = painter
        self.view = view
        self.damage = damage
        layout = view.layout
        tops = range(layout.height - _ROWS * layout.row, layout.height, layout.row)
        self.rows = [Label(painter, WHITE, top, layout.row) for top in tops]
        self.text = self.title = self.score = ""
        self.keys = ""  # What the buttons do. It takes the counters' place, and never gives way.
        self.lines: list[str] = []
        self.seconds = NO_CLOCK
        self.left = self.right = self.size = self.first = self._ms = self._life = 0
        self.stale = self.changed = False

    @property
    def has_more(self) -> bool:
        """Whether the message goes on, on another page."""
        return self.first + self.size < len(self.lines)

    def say(self, text: str, lasting: bool = False) -> None:
        """Show a message: for a while, or until it is replaced."""
        self._life = _FOR_EVER if lasting else _MESSAGE_MS
        text = self.painter.spell(text)
        if text != self.text:
            self.text = text
            self.fit(True)

    def count(self, title: str, score: str) -> None:
        if title != self.title or score != self.score:
            self.title, self.score = title, score
            self.stale = True

    def fit(self, anew: bool = False) -> None:
        self.stale, self.changed = True, self.changed or anew

    def lay_out(self) -> None:
        """Find the widest stretch that the columns leave free, and put the message in it."""
        anew, self.stale, self.changed = self.changed, False, False
        layout, floors, wrap = self.view.layout, self.view.floors, self.painter.wrap
        limit = layout.height - 2 * layout.row
        first = start = end = lowest = 0
        for pile in range(FIRST_CELL):
            if floors[pile] > lowest:
                lowest = floors[pile]
            if floors[pile] > limit:
                first = pile + 1
            elif pile + 1 - first > end - start:
                start, end = first, pile + 1
        left, right = start * layout.width // FIRST_CELL, end * layout.width // FIRST_CELL
        size = (3 if lowest < limit - layout.row else 2) - bool(self.keys)
        if left != self.left or right != self.right:
            for label in self.rows:
                label.text = None  # so that even the same words are laid out again
        elif size == self.size and not anew:
            self._fill_last_row()
            return
        self.left, self.right, self.size = left, right, size
        self.lines = wrap(self.text, right - left, size) if self.text else []
        if len(self.lines) > size:
            self.lines = wrap(self.text, right - left - self.painter.font.measure(_MORE), 0)
        self.first = self._ms = 0
        self._fill_rows()

    def turn_page(self) -> None:
        self.first = self.first + self.size if self.has_more else 0
        self._ms = 0
        if self._life or self.first:
            self._fill_rows()
        else:
            self.say("")

    def update(self, elapsed: int, seconds: int) -> None:
        """Turn the message's pages, and show the time unless it is NO_CLOCK."""
        if self.lines and not self.changed:
            self._ms += elapsed
            if self._life > 0:
                self._life = max(0, self._life - elapsed)
            if self._ms >= _LINE_MS * self.size:
                self.turn_page()
        old, self.seconds = self.seconds, min(seconds, _LONGEST)
        label = self.rows[-1]
        if self.seconds != old and self.stale:
            label.text = None
        elif self.seconds != old and self._shows_counters() and not self.keys:
            label.parts = label.parts[:-1] + self.clock()
            # Most ticks change only the last digits, which share a lane.
            same_minute = old >= 0 and old // 60 == self.seconds // 60
            width = self.painter.font.measure("00 " if same_minute else "000:00 ")
            self.damage.add(self.right - width - 2, label.top, self.right, label.bottom)

    def _shows_counters(self) -> bool:
        return bool(self.keys) or len(self.lines) < self.size

    def _fill_rows(self) -> None:
        lines = self.lines[self.first : self.first + self.size]
        end = _ROWS - self._shows_counters()
        for row in range(end):
            label, index = self.rows[row], row - end + len(lines)
            label.set_tone(PANEL if index >= 0 else WHITE)
            if index < 0:
                label.show("")
            elif row == end - 1 and self.has_more:
                label.text = None
                right = self.right - self.painter.font.measure(_MORE)
                label.show("\t%s\t" % lines[index], self.left, right)
                label.write("\t~", self.left, self.right)
                label.text = None
            else:
                label.show("\t%s\t" % lines[index], self.left, self.right)
        self._fill_last_row()

    def _fill_last_row(self) -> None:
        label, title, score = self.rows[-1], self.title, self.score
        text = self.keys or title + "\t" + score
        if not self._shows_counters() or (text == label.text and label.tone == FOOTER):
            return
        label.text, label.tone, label.parts = text, FOOTER, ()
        label.stale = True
        left, right, measure = self.left, self.right, self.painter.font.measure
        if self.keys:
            # Beside a tall column, they would slide under the review's timeline.
            label.write(text if right - left == label.right else "")
            return
        # Beside a tall column, the title gives way first, and then the score.
        right -= measure("000:00")
        room = right - left - measure(score + " ")
        if room >= measure(title + " "):
            label.write(title, left)
            left += measure(title)
        if room >= 0:
            label.write("\t%s\t" % score, left, right)
        label.parts += self.clock()

    def clock(self) -> "Parts":
        """The last part of the counters."""
        if self.seconds == NO_CLOCK:
            return ((0, b""),)
        return self.painter.lay_out("\t%d:%02d" % divmod(self.seconds, 60), 0, self.right)
