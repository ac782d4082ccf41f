"""The band at the foot of the table: the counters, and a message. It never hides a card."""

from engine import const
from firmware.draw.tones import FOOTER, PANEL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.draw import Painter
    from firmware.table.view import View

_ROWS = const(3)
_MESSAGE_MS = const(10_000)
_LINE_MS = const(2000)  # on a page that turns by itself
_MORE = " ~"  # the font's arrow down
_NO_CLOCK = const(-1)
_LONGEST = const(59_999)  # 999:59
_ZERO = const(48)
_COLON = const(58)


class Band:
    """A message takes the rows that the columns leave free, and the counters' last of all.

    Set `stale` when the columns have changed, or a page has had the strips.
    """

    def __init__(self, painter: "Painter", view: "View") -> None:
        self._painter = painter
        self._view = view
        layout = view.layout
        self._rows = []
        for index in range(-_ROWS, 0):
            y = layout.height + index * layout.row
            self._rows.append(painter.sprite(painter.strips[index], PANEL, y))
            view.under.append(self._rows[-1])
        self.text = self._wrapped = ""
        self._counters = "\t\t"
        self.keep = 0  # 1 if the counters never give way
        self.stale = True
        self._lines: list[str] = []
        self._drawn = [""] * _ROWS
        self._seconds = _NO_CLOCK
        self._digit = bytearray(1)
        self._left = self._right = self._size = self._index = self._ms = self._life = 0

    def say(self, text: str, lasting: bool = False) -> None:
        """Show a message: for a while, or until it is replaced."""
        self._life = -1 if lasting else _MESSAGE_MS
        text = self._painter.spell(text)
        if text != self.text:
            self.text = text
            self.fit()

    def hush(self) -> None:
        """Take the message away quickly. Counters that it displaced wait for the next `fit`."""
        if self.text:
            self.text, self._wrapped, self._lines = "", "\n", []
            self._rows[0].hidden = self._rows[1].hidden = True
            if self._drawn[-1] is not self._counters:
                self._painter.strips[-1].fill(0)

    def count(self, text: str) -> None:
        """The counters but for the clock, which takes a last part that is left empty."""
        if text != self._counters:
            self._counters = text
            self._draw()

    def fit(self) -> None:
        """Find the widest stretch that the columns leave free, and lay the message out in it."""
        layout, floors = self._view.layout, self._view.floors
        limit = layout.height - 2 * layout.row
        first = start = end = lowest = 0
        for pile in range(8):
            lowest = max(lowest, floors[pile])
            if floors[pile] > limit:
                first = pile + 1
            elif pile + 1 - first > end - start:
                start, end = first, pile + 1
        left, right = start * layout.width // 8, end * layout.width // 8
        size = (3 if lowest < limit - layout.row else 2) - self.keep
        if self.stale or left != self._left or right != self._right:
            self.stale = False
            self._drawn = ["\n"] * _ROWS  # no line is this
        elif size == self._size and self.text is self._wrapped:
            return
        self._left, self._right, self._size, self._wrapped = left, right, size, self.text
        self._lines = self._painter.wrap(self.text, right - left, size) if self.text else []
        if len(self._lines) > size:
            right -= self._painter.font.measure(_MORE)
            self._lines = self._painter.wrap(self.text, right - left, 0)
        self._index = self._ms = 0
        self._draw()

    def update(self, elapsed: int, seconds: int) -> None:
        """Turn the message's pages, and show the time unless it is negative."""
        if self._lines:
            self._ms += elapsed
            if self._life > 0:
                self._life = max(0, self._life - elapsed)
            if self._ms >= _LINE_MS * self._size:
                self._ms = 0
                self._index += self._size
                if self._index >= len(self._lines):
                    self._index = 0
                if self._life or self._index:
                    self._draw()
                else:
                    self.say("")
        seconds = min(seconds, _LONGEST)
        if seconds != self._seconds and self._drawn[-1] is self._counters:
            self._clock(seconds)

    def _draw(self) -> None:
        painter = self._painter
        lines = self._lines[self._index : self._index + self._size]
        if self._index + self._size < len(self._lines):
            lines[-1] += "\n"  # more follows
        if len(self._lines) < self._size + self.keep or self.keep:
            lines.append(self._counters)
        for index in range(-_ROWS, 0):
            sprite = self._rows[index]
            hidden = -index > len(lines)
            if sprite.hidden != hidden:
                sprite.hidden = hidden
            if hidden or lines[index] is self._drawn[index]:
                continue
            self._drawn[index] = text = lines[index]
            bitmap = painter.strips[index]
            bitmap.fill(0)
            counters = text is self._counters
            sprite.pixel_shader = painter.tones[FOOTER if counters else PANEL]
            left, right, measure = self._left, self._right, painter.font.measure
            if not counters:
                if text[-1] == "\n":
                    painter.write(bitmap, "\t~", left, right)
                    right -= measure(_MORE)
                text = "\t" + text.rstrip() + "\t"
            elif text[-1] == "\t":
                # Beside a tall column, the title gives way first, and then the moves.
                title, moves, _ = text.split("\t")
                right -= measure("000:00")
                room = right - left - measure(moves + " ")
                if room >= measure(title + " "):
                    painter.write(bitmap, title, left)
                    left += measure(title)
                text = "\t" + moves + "\t" if room >= 0 else ""
            elif right - left < bitmap.width:
                text = ""  # The review's words would slide under its timeline.
            painter.write(bitmap, text, left, right)
            if counters and self._seconds >= 0:
                seconds, self._seconds = self._seconds, _NO_CLOCK
                self._clock(seconds)

    def _clock(self, seconds: int) -> None:
        """Draw only the digits that have changed, and allocate nothing."""
        old, self._seconds = self._seconds, seconds
        if seconds < 0 or seconds < old:
            self._drawn[-1] = ""
            self._draw()
            return
        font, bitmap = self._painter.font, self._painter.strips[-1]
        x = self._right - 2 * self._view.layout.scale + 1
        y = (bitmap.height - font.height + 1) // 2
        for unit in (1, 10, 60, 600, 6000):
            if unit == 60:
                x -= font.widths[_COLON]
                if old < 0:
                    font.draw(bitmap, b":", x, y)
            x -= font.widths[_ZERO]
            # A leading zero is left out, and a digit that is as it was is left alone.
            if (unit <= 60 or seconds >= unit) and (old < 0 or seconds // unit != old // unit):
                self._digit[0] = _ZERO + seconds // unit % (6 if unit == 10 else 10)
                font.draw(bitmap, self._digit, x, y)
