"""Notes each letter as it is painted, so that tests can read the screen as a player does."""

import contextlib
import functools
import itertools
from collections import namedtuple
from unittest import mock

import bitmaptools
import displayio
from PIL import Image

from tests.conftest import ROOT

# `rows` has the ink as numbers, the leftmost pixel highest, and `mask` has it as a picture.
Glyph = namedtuple("Glyph", "character width rows mask")
_BLIT = bitmaptools.blit
_FONTS = {8: "font160.txt", 14: "font240.txt"}
_SUITS = {suit.encode()[-1]: suit for suit in "♣♦♥♠"}


@functools.cache
def font(height):
    """The glyphs by where they start in the font's sheet, read from its file."""
    path = ROOT / "firmware" / "art" / _FONTS[height]
    advances, *lines = path.read_text().splitlines()
    widths = [ord(advance) - 48 for advance in advances]
    glyphs = {}
    for code, width, end in zip(itertools.count(32), widths, itertools.accumulate(widths)):
        if width:
            dots = [[dot == "#" for dot in line[end - width : end]] for line in lines]
            mask = Image.frombytes("1", (width, height), bytes(sum(dots, [])), "raw", "1;8")
            rows = [sum(dot << bit for bit, dot in enumerate(reversed(row))) for row in dots]
            glyphs[end - width] = Glyph(_SUITS.get(code, chr(code)), width, rows, mask)
    return glyphs


def letters(bitmap):
    """What has been painted since the bitmap was last cleared: a glyph for each x and y."""
    return vars(bitmap).setdefault("letters", {})


def _paint(bitmap, sheet, x, y, x1, y1, x2, y2):
    """Stands in for bitmaptools.blit, which on a desktop is slow, and clips without a word."""
    glyph, painted = font(sheet.height)[x1], letters(bitmap)
    assert (x2 - x1, y1, y2) == (glyph.width, 0, sheet.height)
    # A letter's last column is blank, and may be cut off.
    inside = 0 <= x <= bitmap.width - glyph.mask.getbbox()[2] and 0 <= y <= bitmap.height - y2
    assert inside, f"{glyph.character!r} leaves its line, after {spell(painted)!r}"
    for (left, _), other in painted.items():
        if left < x + glyph.width and x < left + other.width:
            ticks = left == x and (glyph.character + other.character).isdigit()
            assert ticks, f"{glyph.character!r} is painted over {spell(painted)!r}"
    painted[x, y] = glyph
    if x + glyph.width > bitmap.width:
        _BLIT(bitmap, sheet, x, y, x1=x1, y1=y1, x2=x2, y2=y2)
        return
    words, shift = bitmap._data, 64 - x % 32 - glyph.width
    hole = ~((1 << glyph.width) - 1 << shift)
    for index, row in zip(
        itertools.count(y * bitmap._stride + x // 32, bitmap._stride), glyph.rows
    ):
        words[index] = words[index] & hole >> 32 | row << shift >> 32
        if shift < 32:
            words[index + 1] = (words[index + 1] & hole | row << shift) & 0xFFFFFFFF
    bitmap.dirty(x, y, x + glyph.width, y + y2)


def spell(painted):
    text, end = "", None
    for (x, _), glyph in sorted(painted.items()):
        text += " " * (end is not None and x > end + 1) + glyph.character
        end = x + glyph.width
    return text


@contextlib.contextmanager
def noting_letters():
    fill = displayio.Bitmap.fill

    def paint(bitmap, sheet, x, y, **corners):
        is_letter = "x1" in corners and sheet.height in _FONTS
        (_paint if is_letter else _BLIT)(bitmap, sheet, x, y, **corners)

    def clear(bitmap, value):
        letters(bitmap).clear()
        fill(bitmap, value)

    with mock.patch.object(bitmaptools, "blit", paint):
        with mock.patch.object(displayio.Bitmap, "fill", clear):
            yield
