"""The files of firmware/art/: the fonts' measures, and that no mark covers a rank or a suit."""

import string

import numpy
import pytest

from engine.position import FIRST_CELL, FLOOR, cards, empty, put, top
from firmware.draw.art import CURSOR, GOLDEN, HELD, HINTED, TARGET
from firmware.table.marks import DESTINATION, NOTICE, SOURCE, light
from host_sim.build import pixels
from host_sim.build.colours import PALETTES
from host_sim.simulator import bitmaps
from host_sim.simulator.device import SimulatedDevice
from host_sim.simulator.script import Script
from tests.conftest import ROOT
from tools import draw_art

ART = ROOT / "firmware" / "art"
SUITS = "♠♣♥♦"

# Tiles that can stand in each other's place: ranks, suits, and the halves of the large pictures.
KINDS = [range(13), range(13, 17), range(17, 30), range(30, 34), range(34, 48, 2), range(35, 48, 2)]
KINDS.append(range(57, 61))


def read_font(size):
    widths, *rows = (ART / f"font{size}.txt").read_text().splitlines()
    assert len(widths) == 135
    glyphs, x = {}, 0
    for code, width in enumerate((ord(letter) - 48 for letter in widths), 32):
        if width:
            glyphs[code] = tuple(row[x : x + width] for row in rows)
        x += width
    assert {len(row) for row in rows} == {x}
    return glyphs


@pytest.mark.parametrize(("size", "height"), [(160, 8), (240, 14)])
def test_a_font_has_a_glyph_of_its_own_for_each_character(size, height):
    glyphs = read_font(size)
    wanted = set(map(chr, range(32, 127))) - set('\\{}|"') | set(SUITS)
    assert set(glyphs) == {letter.encode()[-1] for letter in wanted}
    assert len(set(glyphs.values())) == len(glyphs)
    for rows in glyphs.values():
        assert len(rows) == height and all(row.endswith(".") for row in rows)
    assert len({len(glyphs[ord(digit)][0]) for digit in string.digits}) == 1


def test_words_that_fit_the_small_screen_fit_the_large_ones():
    small, large = read_font(160), read_font(240)
    assert [code for code in small if len(large[code][0]) > 240 / 160 * len(small[code][0])] == []


@pytest.mark.parametrize("width", draw_art.SIZES)
def test_the_large_cards_are_those_that_the_tool_draws(width):
    assert (ART / f"cards{width}.txt").read_text() == draw_art.sheet(*draw_art.SIZES[width])


def with_every_sign(sheet):
    """Each tile gets the ink of all its kind, and any smoothing that is not the card's edge."""
    tiles = [tile.copy() for tile in sheet]
    for kind in KINDS:
        alike = numpy.array([sheet[index] for index in kind])
        signs = (alike == 3).any(0) | (alike == 1).any(0) & ~(alike == 1).all(0)
        for index in kind:
            tiles[index][signs] = 3
    return tiles


def laid_out(count, top_row):
    """Column 2 has `count` cards, and its neighbours share the rest. No rule is kept."""
    piles = [*range(FIRST_CELL, 16)] * top_row + [1] * count + [0, 2] * 9 + [5, 6, 7] * 12
    position = empty()
    for card, pile in zip(range(52), piles, strict=False):
        put(position, card, pile)
    assert len(cards(position, 1)) == count
    return position


@pytest.mark.parametrize("board", ["pybadge", "pimoroni_picosystem", "seeeduino_wio_terminal"])
def test_no_mark_covers_a_rank_or_a_suit(board, monkeypatch):
    def inked(kind, size, count, read=pixels.read_sheet):
        return (
            with_every_sign(read(kind, size, count)) if kind == "cards" else read(kind, size, count)
        )

    def open_pixels(device, name):
        size = device.display.width, device.display.height
        return bitmaps.PixelFile(pixels.pixel_files.__wrapped__(size)["firmware/" + name])

    monkeypatch.setattr(pixels, "read_sheet", inked)
    monkeypatch.setattr(SimulatedDevice, "open_pixels", open_pixels)
    script = Script(1, board)
    table, memory = script.table, script.device.display.bus.memory
    view, marks = table.view, table.marks
    inks = pixels.rgb565([palette[2] for palette in PALETTES[:5]])

    def drawn():
        table.picture.draw(len(memory))
        return memory.copy()

    for count, top_row in [(count, True) for count in range(20)] + [(7, False), (19, False)]:
        marks.clear()
        view.show(laid_out(count, top_row))
        places = [(1, depth) for depth in range(1, max(count, 1) + 1)]
        if count in (1, 7, 13, 17, 18, 19):
            places += [(pile, 1) for pile in range(FIRST_CELL, 16)]
        for pile, depth in places:
            card = top(view.shown, pile, depth)
            for held in (False, True) if card >= 0 else (False,):
                marks.clear()
                view.hold(pile, depth * held)
                plain = drawn()
                marks.frame(SOURCE, HELD if held else CURSOR, pile, depth)
                marks.frame(DESTINATION, TARGET, -1 if held else pile, depth)
                marks.frame(NOTICE, HINTED, pile, depth)
                lit = card if card >= 0 else FLOOR + pile
                marks.light([light(lit, GOLDEN)])
                view.tints[lit] = 0  # Only its pointer is of interest.
                covered = drawn() != plain
                assert covered.any() and not numpy.isin(plain[covered], inks).any(), (
                    count,
                    pile,
                    depth,
                )
