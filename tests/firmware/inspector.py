"""Checks on what is drawn, made from the pixels that the panel was sent."""

import copy
import functools
import itertools
import re
from collections import namedtuple

import displayio
import numpy

from engine.position import PILES, cards
from firmware.boards.lcd import Lcd
from firmware.draw.cards import Cards
from firmware.draw.large import LargeLabel
from firmware.table.screen import Table
from host_sim.build.colours import TONES
from host_sim.simulator.display import Panel
from tests.conftest import ROOT

Box = namedtuple("Box", "left top right bottom")
# Letters from this point on, in a colour of the screen's, which must stay within `room`.
Text = namedtuple("Text", "y x words scale ink room")

_SUITS = {suit.encode()[-1]: suit for suit in "♣♦♥♠"}
_MOST_PAGES = 30
_COUNTERS = re.compile(
    r"(#\d+ )?([A-Z][a-z]+ |` \d cells? )?\d+ (moves?|/ par \d+|` helped)( \d+:\d\d)?"
)


@functools.cache
def font(large):
    """Each character's ink, read from the font's file."""
    path = ROOT / "firmware" / "art" / ("font240.txt" if large else "font160.txt")
    advances, *lines = path.read_text().splitlines()
    sheet = numpy.array([[dot == "#" for dot in line] for line in lines])
    widths = [ord(advance) - 48 for advance in advances]
    ends = zip(itertools.count(32), widths, itertools.accumulate(widths))
    return {_SUITS.get(n, chr(n)): sheet[:, end - width : end] for n, width, end in ends if width}


def _packed(colour):
    return colour >> 8 & 0xF800 | colour >> 5 & 0x07E0 | colour >> 3 & 0x001F


def _label_texts(label, layout):
    scale = label.scale if isinstance(label, LargeLabel) else 1
    height = 2 + 6 * layout.scale
    y = label.top + ((label.bottom - label.top) // scale - height + 1) // 2 * scale
    room = Box(label.left, label.top, label.right, label.bottom)
    ink = _packed(TONES[label.tone][1])
    return [Text(y, x * scale, part.decode(), scale, ink, room) for x, part in label.parts if part]


def _page_texts(layer, x=0, y=0):
    """Of a page that displayio draws. tests/firmware/conftest.py notes them on their bitmaps."""
    x, y = x + layer.x, y + layer.y
    if not isinstance(layer, displayio.TileGrid):
        return [text for child in layer for text in _page_texts(child, x, y)]
    bitmap = layer.bitmap
    room = Box(x, y, x + bitmap.width, y + bitmap.height)
    ink = _packed(layer.pixel_shader[1])
    notes = getattr(bitmap, "notes", ())
    return [Text(y + top, x + left, words, 1, ink, room) for left, top, words in notes]


def texts(app):
    screen, table, layout = app.screen, app.stage.table, app.stage.painter.layout
    if app.device.display.root_group:
        return sorted(_page_texts(app.device.display.root_group))
    labels = [one for one in table.marks.plate + table.band.rows if one.bottom <= screen.top]
    if screen is not table and not screen.busy:
        labels += getattr(screen, "labels", []) + ([screen.foot] if hasattr(screen, "foot") else [])
    return sorted(text for label in labels for text in _label_texts(label, layout))


def read(app):
    """The lines of text, from the top down."""
    rows = itertools.groupby(texts(app), lambda text: text.y)
    return [" ".join(" ".join(text.words for text in row).split()) for _, row in rows]


def assert_fresh(app):
    """The table looks as if it had just been drawn from nothing."""
    table, canvas, display = app.stage.table, app.stage.painter.canvas, app.device.display
    panel = Panel(display.width, display.height)
    canvas.lcd = Lcd(panel)
    try:
        fresh = Table(app.stage)
        fresh.cursor, fresh.mode = table.cursor, copy.copy(table.mode)
        fresh.mode.table = fresh
        fresh.land(app.play.game.position)
        fresh.count()
        fresh.mark()
        fresh.band.fit()
        fresh.say(table.text, True)
        for _ in range(_MOST_PAGES):
            fresh.picture.draw(display.height)
            if (panel.memory == display.bus.memory).all():
                return
            fresh.band.turn_page()
    finally:
        canvas.lcd = app.device.lcd
    rows, columns = numpy.nonzero(panel.memory != display.bus.memory)
    raise AssertionError(f"stale from {columns.min(), rows.min()} to {columns.max(), rows.max()}")


def _card_boxes(app):
    screen, view = app.screen, app.stage.table.view
    width, height = view.layout.card_width, view.layout.card_height
    boxes = [
        Box(view.lefts[pile], view.tops[first[0]], view.lefts[pile] + width, floor)
        for pile in range(PILES)
        if (first := cards(view.shown, pile))
        and (floor := min(view.floors[pile], screen.top)) > view.tops[first[0]]
    ]
    for label in getattr(screen, "labels", ()):
        if isinstance(label, Cards):
            boxes += [Box(x, y, x + width, y + height) for _, x, y, _ in label.cards]
    return boxes


def assert_text_is_clear(app):
    """Every word is on the screen, whole, and off the cards and the other words."""
    screen, memory = app.screen, app.device.display.bus.memory
    glyphs, where = font(memory.shape[0] >= 240), f"{screen.name}: {read(app)}"
    taken = numpy.zeros(memory.shape, bool)
    for box in _card_boxes(app):
        taken[box.top : box.bottom, box.left : box.right] = True
    for text in texts(app):
        if app.stage.table.picture.above and text.y < screen.top:
            continue  # A victory's cards lie over the table.
        assert set(text.words) <= glyphs.keys(), where
        ink = numpy.hstack([glyphs[letter] for letter in text.words])
        rows, columns = numpy.nonzero(ink.repeat(text.scale, 0).repeat(text.scale, 1))
        if len(rows):
            rows, columns, room = rows + text.y, columns + text.x, text.room
            is_inside = room.left <= columns.min() and columns.max() < room.right
            is_inside &= room.top <= rows.min() and rows.max() < min(room.bottom, len(memory))
            assert is_inside, f"{text.words!r} leaves its line on {where}"
            span = numpy.s_[rows.min() : rows.max() + 1, max(0, columns.min() - 1) : columns.max()]
            assert not taken[span].any(), f"{text.words!r} is painted over on {where}"
            assert (memory[rows, columns] == text.ink).all(), (
                f"{text.words!r} is covered on {where}"
            )
            taken[span[0], columns.min() : columns.max() + 1] = True
    _assert_words_are_shown(app, read(app), where)


def _assert_words_are_shown(app, lines, where):
    screen = app.screen
    labels = [item[0] for item in screen.items if isinstance(item, tuple)]
    if screen is app.stage.table:
        # Its message turns pages. Its counters must not run into one another.
        assert not lines[-1].startswith("#") or _COUNTERS.fullmatch(lines[-1]), where
    elif screen.name != "review":
        shown = set(" ".join(lines).split())
        # The digits of a dial stand apart.
        missing = [word for word in " ".join([screen.text, *labels]).split() if word not in shown]
        assert all(screen.takes_digits and word.isdigit() for word in missing), (missing, where)


def noting(draw):
    """Font.draw, which also leaves a note of its words on a bitmap of one bit a pixel."""

    draw = getattr(draw, "__wrapped__", draw)

    @functools.wraps(draw)
    def noted(font, bitmap, letters, x, y):
        if bitmap.mask == 1:
            bitmap.notes = (*getattr(bitmap, "notes", ()), (x, y, letters.decode()))
        return draw(font, bitmap, letters, x, y)

    return noted
