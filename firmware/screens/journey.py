"""The journey's map: a small card for each of its hundred deals, face down until it opens."""

import bitmaptools
import displayio

from engine import const
from firmware import events, sound
from firmware.draw.art import palette
from firmware.draw.tones import FELT, GOLD, WHITE
from firmware.play import book, tally
from firmware.play.words import GRADES, counted
from firmware.saves import state as saved
from firmware.screen import FOR_DEALING
from firmware.screens.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screens import Stage

_ACROSS = const(20)
_DOWN = const(5)
_HEIGHT = const(16)  # of a tile
_AHEAD = const(4)  # deals that are open and not yet won
# Tiles 0 to 3 are open deals with so many stars.
_LOCKED = const(4)
_FRAME = const(5)
# Rectangles that make a star of five by four pixels.
_STAR_PARTS = ((2, 0, 3, 3), (0, 1, 5, 2), (1, 2, 2, 4), (3, 2, 4, 4))
# Colours of the sheet.
_PAPER = const(0)
_STAR = const(1)
_CLEAR = const(2)
_BACK = const(3)


class Journey(Page):
    needs = FOR_DEALING
    items = range(tally.STAGES)

    def __init__(self, stage: "Stage") -> None:
        super().__init__(stage, "journey")
        state, layout = self.play.state, self.layout
        counts = bytes(tally.star_count(state, index + 1) for index in self.items)
        won = tally.STAGES - counts.count(b"\0")
        self._open = min(won + _AHEAD, tally.STAGES)
        self.focus = max(0, counts.find(b"\0"))
        if state.stage and self.play.under_way:
            self.focus = state.stage - 1
        self.begin("The journey\t* %d of %d" % (sum(counts), 3 * tally.STAGES), "[A]: play")
        # The large screens enlarge the small one's picture, whose sheet needs no long gap of heap.
        width = layout.width // layout.scale // _ACROSS
        sheet = _sheet(width)
        grid, self._frame = (
            displayio.TileGrid(
                sheet,
                pixel_shader=shader,
                width=across,
                height=down,
                tile_width=width,
                default_tile=tile,
            )
            for shader, across, down, tile in (
                (palette(0xFFFBF0, 0xCC1122, FELT, 0x3478BC), _ACROSS, _DOWN, _LOCKED),
                (palette(-1, 0xFFB000, -1, -1), 1, 1, _FRAME),
            )
        )
        for index in range(self._open):
            grid[index] = counts[index]
        self._top = self.y
        group = displayio.Group(scale=layout.scale, y=self.y)
        group.append(grid)
        group.append(self._frame)
        self.group.append(group)
        self.y += (_DOWN * _HEIGHT + 2) * layout.scale
        self._lines = self.row("", GOLD), self.row("", WHITE)

    def place(self, index: int) -> tuple[int, int, int, int]:
        width, height = self.layout.width // _ACROSS, _HEIGHT * self.layout.scale
        return index % _ACROSS * width, self._top + index // _ACROSS * height, width, height

    def select(self, index: int) -> None:
        self.focus = index
        self._frame.x = index % _ACROSS * self._frame.tile_width
        self._frame.y = index // _ACROSS * _HEIGHT
        entry = book.journey(index + 1)
        stars = tally.stars(self.play.state, index + 1)
        first = "%d. Deal %d\t%s" % (index + 1, entry[0], GRADES[book.grade(entry[0])])
        if entry[1] < 4:
            first += ", " + counted(entry[1], "cell")
        second = "Win %s to open it." % counted(index + 1 - self._open, "more deal")
        if index < self._open:
            marks = tuple("_*"[stars >> bit & 1] for bit in range(3))
            second = "%s Win\t%s No help\t%s Par " % marks
            second += str(entry[3 - self.play.settings[saved.AUTOPLAY]])
        self.words[1:] = [first, second]
        for bitmap, text in zip(self._lines, (first, second)):
            self.painter.rewrite(bitmap, text)

    def handle(self, intent: int) -> None:
        focus = self.focus
        if intent <= events.RIGHT:
            self.select((focus + (-_ACROSS, _ACROSS, -1, 1)[intent]) % tally.STAGES)
        elif intent != events.A:
            super().handle(intent)
        elif focus >= self._open:
            self.stage.sound.play(sound.REFUSED)
        elif focus + 1 == self.play.state.stage and self.play.under_way:
            if self.play.practice:
                self.stage.open("lesson", False)
            else:
                self.stage.home()
        else:
            deal, cells = book.journey(focus + 1)[:2]
            self.stage.open("begin", deal, cells, focus + 1)


def _sheet(width: int) -> displayio.Bitmap:
    fill = bitmaptools.fill_region
    sheet = displayio.Bitmap((_FRAME + 1) * width, _HEIGHT, 4)
    sheet.fill(_CLEAR)
    for tile in range(_FRAME + 1):
        left = tile * width
        right, middle = left + width - 1, left + width // 2 - 1
        colour = _STAR if tile == _FRAME else _BACK if tile == _LOCKED else _PAPER
        fill(sheet, left, 0, right, _HEIGHT - 1, colour)
        if tile == _FRAME:
            fill(sheet, left + 1, 2, right - 1, _HEIGHT - 3, _CLEAR)
            continue
        for x in (left, right - 1):
            sheet[x, 0] = sheet[x, _HEIGHT - 2] = _CLEAR
        if tile == _LOCKED:  # a lattice
            for y in range(2, _HEIGHT - 3, 2):
                for x in range(left + 1 + y // 2 % 2, right - 1, 2):
                    sheet[x, y] = _CLEAR
        elif not tile:  # a pip, for a deal that waits to be won
            sheet[middle, _HEIGHT // 2 - 1] = _BACK
        for y in range(0, 5 * (tile % _LOCKED), 5):
            for x1, y1, x2, y2 in _STAR_PARTS:
                fill(sheet, middle - 2 + x1, y + y1, middle - 2 + x2, y + y2, _STAR)
    return sheet


def create(stage: "Stage") -> Page:
    return Journey(stage)
