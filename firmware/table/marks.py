"""Marks on the table: frames, tinted cards, the winnable mark and the run limit."""

import displayio

from engine import const
from engine.position import top
from firmware.draw.art import CURSOR, HINTED, PINK, PLACE, POINTER, TARGET, palette
from firmware.draw.layout import PLATE
from firmware.draw.tones import FELT, WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from firmware.draw import Painter
    from firmware.table.view import View

# The three frames.
SOURCE = const(0)
DESTINATION = const(1)
LESSON = const(2)

NO_VERDICT = const(4)
# By verdict: thinking, winnable, lost, not known, and none. The font draws these as symbols.
_SYMBOLS = ("\t```\t", "\t@\t", "\t$\t", "\t?\t", "")
_COLOURS = (0xCFE8D6, 0x6CF07C, 0xFF7A6B, 0xFFD400, 0)


class Marks:
    def __init__(self, painter: "Painter", view: "View") -> None:
        self._painter = painter
        self._view = view
        layout = view.layout
        self._caps = []
        for style in (CURSOR, TARGET, HINTED):
            for index in (style, style + 1):
                cap = painter.art.mark(index)
                cap.hidden = True
                view.group.append(cap)
                self._caps.append(cap)
        self._pointers = displayio.Group()
        view.group.append(self._pointers)
        self._lit: Sequence[int] = ()
        # The winnable mark, and under it the run limit.
        self._plate: list[displayio.Bitmap] = []
        self._ink = palette(FELT, 0)
        for index in range(2):
            bitmap = displayio.Bitmap(14 * layout.scale, layout.row - 1, 2)
            sprite = painter.sprite(bitmap, WHITE, layout.scale + index * bitmap.height)
            sprite.x = (layout.width - bitmap.width) // 2 + 1
            view.under.append(sprite)
            self._plate.append(bitmap)
            if not index:
                sprite.pixel_shader = self._ink
        self._verdict = self._limit = -1

    def frame(self, index: int, pile: int, count: int = 1, style: int = -1, size: int = 0) -> None:
        """Frame the last `count` cards of a pile, or with a `size` only so many of those.

        A negative pile takes the frame away.
        """
        upper, lower = self._caps[2 * index], self._caps[2 * index + 1]
        # Even an unchanged `hidden` would have the cap redrawn.
        if upper.hidden != (pile < 0):
            upper.hidden = lower.hidden = pile < 0
        if pile < 0:
            return
        if style >= 0 and upper[0] != style:
            upper[0] = style
            lower[0] = style + 1
            upper.pixel_shader = lower.pixel_shader = self._painter.art.inks[style >> 1]
        view = self._view
        layout = view.layout
        scale = layout.scale
        y, floor = scale, scale + 2 * layout.tile_height
        if pile != PLATE:
            card = top(view.shown, pile, count)
            y, floor = view.sprites[card if card >= 0 else PLACE + pile].y, view.floors[pile]
        upper.x = lower.x = layout.left(pile) - scale - 1
        upper.y = y - scale
        lower.y = floor - 3 - 2 * scale
        if 0 < size < count:
            lower.hidden = True  # it would cross the cards that lie on these
        elif lower.hidden:
            lower.hidden = False

    def light(self, lights: "Sequence[int]") -> None:
        """Tint sprites of the view, each given as `index | tint << 8`, and no others.

        A pointer goes beside each but the pink ones, so that no mark rests on colour alone.
        It does not follow its card, so `clear` comes before cards move.
        """
        view, art, pointers = self._view, self._painter.art, self._pointers
        for light in self._lit:
            if light not in lights:
                view.sprites[light & 255].pixel_shader = art.shader(light & 255)
        # Hidden first and removed later, since a group redraws one rectangle around all it loses.
        while len(pointers) > len(lights) and pointers[-1].hidden:
            pointers.pop()
        for index, light in enumerate(lights):
            if index < len(self._lit) and light == self._lit[index]:
                continue
            sprite = view.sprites[light & 255]
            sprite.pixel_shader = art.shader(light & 255, light >> 8)
            if index == len(pointers):
                pointers.append(art.mark(POINTER))
            pointer = pointers[index]
            pointer.x = sprite.x - view.layout.scale - 1
            pointer.y = sprite.y - view.layout.scale
            if pointer.hidden != (light >> 8 == PINK):
                pointer.hidden = light >> 8 == PINK
        for index in range(len(lights), len(pointers)):
            pointers[index].hidden = True
        self._lit = lights

    def clear(self) -> None:
        for index in range(3):
            self.frame(index, -1)
        self.light(())
        self._view.hold(0, 0)

    def show(self, verdict: int, limit: int = 0) -> None:
        """The winnable mark, and unless it is 0 the run limit."""
        if verdict != self._verdict:
            self._verdict = verdict
            self._ink[1] = _COLOURS[verdict]
            self._painter.rewrite(self._plate[0], _SYMBOLS[verdict])
        if limit and limit != self._limit:
            self._limit = limit
            # On the small screen, a third letter would run into the frames beside it.
            text = "\tx%d\t" if limit < 10 or self._view.layout.scale > 1 else "\t%d\t"
            self._painter.rewrite(self._plate[1], text % min(limit, 13))
