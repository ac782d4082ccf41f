"""Marks on the table: frames, tinted cards, the winnable mark and the run limit."""

from engine import const
from engine.position import FLOOR, top
from firmware.draw.art import PINK, POINTER
from firmware.draw.label import Label
from firmware.draw.layout import PLATE
from firmware.draw.tones import VERDICT, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from firmware.draw.canvas import Canvas
    from firmware.draw.painter import Painter
    from firmware.table.damage import Damage
    from firmware.table.view import View

# The three frames.
SOURCE = const(0)
DESTINATION = const(1)
NOTICE = const(2)  # what a mode points at
_CAPS = const(6)
_NO_CAP = const(-1)

NO_VERDICT = const(4)
# By verdict: thinking, winnable, lost, not known, and none. The font draws these as symbols.
_SYMBOLS = const(("```", "@", "$", "?", ""))


def light(card: int, tint: int) -> int:
    """A card or a place with a tint, as Marks.light takes it."""
    return card | tint << 8


class Marks:
    def __init__(self, painter: "Painter", view: "View", damage: "Damage") -> None:
        self.art = painter.art
        self.view = view
        self.damage = damage
        layout = view.layout
        # Each frame's upper and lower cap.
        self._caps, self.lefts, self.tops = [_NO_CAP] * _CAPS, [0] * _CAPS, [0] * _CAPS
        self._lit: Sequence[int] = ()
        # The winnable mark, and under it the run limit.
        rows = layout.row - 1
        self.plate = [Label(painter, WHITE, layout.scale + y, rows) for y in (0, rows)]
        for label in self.plate:
            label.left = layout.width // 2 - 7 * layout.scale + 1
            label.right = label.left + 14 * layout.scale
        self._verdict = self._limit = -1
        self.stale = True  # until `fit` has found the rows of the marks

    def frame(
        self, index: int, style: int, pile: int, count: int = 1, is_open: bool = False
    ) -> None:
        """Frame the last `count` cards of a pile. A negative pile takes the frame away.

        An open frame has no lower cap, which would cross the cards that lie on its first.
        """
        if pile < 0:
            self.unframe(index)
            return
        view = self.view
        layout = view.layout
        y, floor = layout.scale, layout.scale + layout.card_height
        if pile != PLATE:
            card = top(view.shown, pile, count)
            y, floor = view.tops[card if card >= 0 else FLOOR + pile], view.floors[pile]
        x = layout.left(pile) - layout.mark_left
        self.put(2 * index, style, x, y - layout.scale)
        self.put(2 * index + 1, _NO_CAP if is_open else style + 1, x, layout.lower_cap(floor))

    def unframe(self, index: int) -> None:
        self.put(2 * index, _NO_CAP, 0, 0)
        self.put(2 * index + 1, _NO_CAP, 0, 0)

    def light(self, lights: "Sequence[int]") -> None:
        """Tint these cards, and no others. They must not move while they are lit.

        A card that is named twice gets the later tint.
        """
        view = self.view
        for old in self._lit:
            if old not in lights:
                view.tints[old & 255] = 0
                view.touch(old & 255)
        for new in lights:
            if view.tints[new & 255] != new >> 8:
                view.tints[new & 255] = new >> 8
                view.touch(new & 255)
        self._lit, self.stale = lights, True

    def clear(self) -> None:
        for index in range(_CAPS):
            if self._caps[index] != _NO_CAP:
                self.put(index, _NO_CAP, 0, 0)
        self.light(())
        self.view.hold(0, 0)

    def show(self, verdict: int, limit: int = 0) -> None:
        """The winnable mark, and unless it is 0 the run limit."""
        if verdict != self._verdict:
            self._verdict = verdict
            self.plate[0].tone = VERDICT + verdict % NO_VERDICT
            self.write(self.plate[0], _SYMBOLS[verdict])
        if limit and limit != self._limit:
            self._limit = limit
            # On the small screen, a third letter would run into the frames beside it.
            sign = "x" if limit < 10 or self.view.layout.scale > 1 else ""
            self.write(self.plate[1], sign + str(min(limit, 13)))

    def paint(self, canvas: "Canvas") -> None:
        if not self.stale and (canvas.top >= self.bottom or canvas.bottom <= self.top):
            return
        view, lefts, tops = self.view, self.lefts, self.tops
        layout, right, bottom = view.layout, canvas.right, canvas.bottom
        left, above = canvas.left - layout.mark_width, canvas.top - layout.mark_height
        for index in range(_CAPS):
            if left < lefts[index] < right and above < tops[index] < bottom:
                if self._caps[index] != _NO_CAP:
                    self.art.mark(canvas, self._caps[index], lefts[index], tops[index])
        # A pointer goes beside each lit card but the pink, so that no mark rests on colour alone.
        for lit in self._lit:
            y = view.tops[lit & 255] - layout.scale
            if above < y < bottom and lit >> 8 != PINK:
                x = view.lefts[view.piles[lit & 255]] - layout.mark_left
                if canvas.left - layout.tile_width < x < right:  # It is narrow.
                    self.art.mark(canvas, POINTER, x, y)

    def fit(self) -> None:
        """Find the rows that have marks: most pieces of a whole table have none."""
        view, rows = self.view, []
        for lit in self._lit:
            rows.append(view.tops[lit & 255] - view.layout.scale)
        for index in range(_CAPS):
            if self._caps[index] != _NO_CAP:
                rows.append(self.tops[index])
        self.top, self.bottom = min(rows or [0]), max(rows or [0]) + view.layout.mark_height
        self.stale = False

    def write(self, label: Label, text: str) -> None:
        label.show("\t%s\t" % text)
        self.damage.add(label.left, label.top, label.right, label.bottom)

    def put(self, index: int, cap: int, x: int, y: int) -> None:
        if cap != self._caps[index] or x != self.lefts[index] or y != self.tops[index]:
            self._touch(index)
            self._caps[index], self.lefts[index], self.tops[index] = cap, x, y
            self.stale = True
            self._touch(index)

    def _touch(self, index: int) -> None:
        if self._caps[index] != _NO_CAP:
            x, y, layout = self.lefts[index], self.tops[index], self.view.layout
            self.damage.add(x, y, x + layout.mark_width, y + layout.mark_height)
