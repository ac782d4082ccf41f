"""The files of firmware/art/: the fonts' measures, and that no mark covers a rank or a suit."""

import string
from functools import cache
from types import SimpleNamespace

import pytest

from engine.position import FIRST_CELL, cards, empty, put, top
from firmware.draw import assets
from firmware.draw.art import CURSOR, GOLDEN, HELD, HINTED, PLACE
from firmware.table.marks import DESTINATION, LESSON, SOURCE, Marks
from firmware.table.view import View
from host_sim.boards import BOARDS
from host_sim.simulator.display import Display
from tests.conftest import ROOT
from tools import draw_art

ART = ROOT / "firmware" / "art"
SIZES = sorted({board.size for board in BOARDS.values()})
SUITS = "♠♣♥♦"

# A set of pixels is one integer, with this many bits to a row and a margin for marks off the edge.
ROW, MARGIN = 400, 8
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


@cache
def tile_pixels(sheet, width, height, tile, tones):
    row, column = divmod(tile, sheet.width // width)
    return sum(
        1 << y * ROW + x
        for y in range(height)
        for x in range(width)
        if sheet[column * width + x, row * height + y] in tones
    )


@cache
def any_sign(*tile):
    """What any tile of this one's kind draws: ink, and smoothing that is not the card's edge."""
    *sheet, index = tile
    kind = next((kind for kind in KINDS if index in kind), [index])
    ink, smoothing, edge = 0, 0, -1
    for other in kind:
        ink |= tile_pixels(*sheet, other, (3,))
        smoothing |= tile_pixels(*sheet, other, (1,))
        edge &= tile_pixels(*sheet, other, (1,))
    return ink | smoothing & ~edge


def opaque(*tile):
    return tile_pixels(*tile, (1, 2, 3))


@cache
def joined(pixels_of, sheet, width, height, tiles):
    return sum(
        pixels_of(sheet, width, height, tile) << index // 2 * height * ROW + index % 2 * width
        for index, tile in enumerate(tiles)
    )


def on_screen(sprite, pixels_of):
    tiles = tuple(sprite[index] for index in range(sprite.width * sprite.height))
    pixels = joined(pixels_of, sprite.bitmap, sprite.tile_width, sprite.tile_height, tiles)
    return pixels << (sprite.y + MARGIN) * ROW + sprite.x + MARGIN


def signs_in_sight(view):
    signs = 0
    for pile in (0, 1, 2, *range(FIRST_CELL, 16)):
        for card in [PLACE + pile, *cards(view.shown, pile)]:
            sprite = view.sprites[card]
            signs = signs & ~on_screen(sprite, opaque) | on_screen(sprite, any_sign)
    return signs


def marked(layer):
    if layer.hidden:
        return 0
    if hasattr(layer, "bitmap"):
        return on_screen(layer, opaque)
    pixels = 0
    for member in layer:
        pixels |= marked(member)
    return pixels


def laid_out(count, top_row):
    """Column 2 has `count` cards, and its neighbours share the rest. No rule is kept."""
    piles = [*range(FIRST_CELL, 16)] * top_row + [1] * count + [0, 2] * 9 + [5, 6, 7] * 12
    position = empty()
    for card, pile in zip(range(52), piles, strict=False):
        put(position, card, pile)
    assert len(cards(position, 1)) == count
    return position


@pytest.mark.parametrize("size", SIZES)
def test_no_mark_covers_a_rank_or_a_suit(size):
    painter = assets.create(SimpleNamespace(display=Display(*size), button_names=(), restart=""))
    view = View(painter)
    first_mark = len(view.group)
    marks = Marks(painter, view)
    for count, top_row in [(count, True) for count in range(20)] + [(7, False), (19, False)]:
        marks.clear()
        view.draw(laid_out(count, top_row))
        places = [(1, depth) for depth in range(1, max(count, 1) + 1)]
        if count in (1, 7, 13, 17, 18, 19):
            places += [(pile, 1) for pile in range(FIRST_CELL, 16)]
        for pile, depth in places:
            card = top(view.shown, pile, depth)
            for held in (False, True) if card >= 0 else (False,):
                view.hold(pile, depth * held)
                marks.frame(SOURCE, pile, depth, HELD if held else CURSOR)
                marks.frame(DESTINATION, -1 if held else pile, depth)
                marks.frame(LESSON, pile, depth, HINTED)
                marks.light([(card if card >= 0 else PLACE + pile) | GOLDEN << 8])
                covered = 0
                for layer in list(view.group)[first_mark:]:
                    covered |= marked(layer)
                signs = signs_in_sight(view)
                clash = (covered & signs).bit_count()
                assert (bool(covered), bool(signs), clash) == (True, True, 0), (count, pile, depth)
