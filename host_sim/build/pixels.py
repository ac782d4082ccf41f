"""Turns the art into the pixel file of one size of screen. See firmware/art/README.md."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy
from numpy.typing import NDArray

from engine.cards import is_red
from firmware.draw import art
from firmware.loader import data_path
from host_sim.build.colours import PALETTES, TONES

# Tiles of the card sheet.
_SHEET_TILES = 65
_SUITS, _COMPACT, _PIPS, _COURTS, _STUB = 13, 17, 34, 42, 48
_PLACE_TILES = (51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 50, 62, 63, 64)
_PAPER = 2  # as an index

Picture = NDArray[numpy.uint8]


def file_name(size: tuple[int, int]) -> str:
    return "firmware/" + art.PIXEL_FILE % size[0]


@cache
def pixel_file(size: tuple[int, int]) -> bytes:
    colours = [colour for group in (*TONES, *PALETTES) for colour in group]
    parts = [rgb565(colours)]
    for tile, palette in _card_tiles(read_sheet("cards", size, _SHEET_TILES)):
        # A card beneath another shows one more row of its paper, through that one's corners.
        below = numpy.where(tile[-1], _PAPER, 0)
        parts.append(_coloured(numpy.vstack((tile, below)), palette))
    for index, mark in enumerate(read_sheet("marks", size, art.MARKS)):
        parts.append(_coloured(mark, art.mark_palette(index)))
    return b"".join(part.tobytes() for part in parts)


def _card_tiles(sheet: list[Picture]) -> Iterator[tuple[Picture, int]]:
    """Each tile with its palette, in the order of firmware.draw.art."""
    for look in (0, _COMPACT):
        for ink in (art.BLACK, art.RED):
            yield from ((tile, ink) for tile in sheet[look : look + _SUITS])
    for look in (0, _COMPACT):
        yield from ((sheet[look + _SUITS + suit], is_red(suit)) for suit in range(4))
    yield from ((sheet[_PIPS + half], is_red(half // 2)) for half in range(8))
    for first, end in ((_COURTS, _STUB), (_STUB, _STUB + 2)):
        for ink in (art.BLACK, art.RED):
            yield from ((tile, ink) for tile in sheet[first:end])
    yield from ((sheet[index], art.EMPTY) for index in _PLACE_TILES)


def read_sheet(kind: str, size: tuple[int, int], tiles: int) -> list[Picture]:
    rows = Path(data_path(f"art/{kind}{size[0]}.txt")).read_bytes().split()
    return numpy.hsplit(numpy.array([list(row) for row in rows], numpy.uint8) % 4, tiles)


def _coloured(picture: Picture, palette: int) -> NDArray[numpy.uint16]:
    """Index 0 is transparent, and stays 0."""
    return rgb565([0, *PALETTES[palette]])[picture]


def rgb565(colours: list[int]) -> NDArray[numpy.uint16]:
    packed = [c >> 8 & 0xF800 | c >> 5 & 0x07E0 | c >> 3 & 0x001F for c in colours]
    return numpy.array(packed, ">u2")
