"""Turns the art into the pixel files of one size of screen. See firmware/art/README.md."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy
from numpy.typing import NDArray

from engine.cards import is_red
from firmware.draw import art, assets
from firmware.draw.layout import Layout
from firmware.draw.tiles import mark_palette
from firmware.loader import data_path
from host_sim.build.colours import PALETTES, TONES

# Tiles of the card sheet.
_SHEET_TILES = 65
_SUITS, _COMPACT, _PIPS, _COURTS, _STUB = 13, 17, 34, 42, 48
_PLACE_TILES = (51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 50, 62, 63, 64)
_PLACE_HEADS = ((51, 52), (61, 57), (61, 58), (61, 59), (61, 60), (50, 62))
_PLACE_FEET = (53, 63, 55)  # the left of each pair
_DECKS = (0, art.GOLDEN, art.PINK, art.GREEN, None)  # by tint, and then in four colours
_JACK = 10
_PAPER = 2  # as an index

Picture = NDArray[numpy.uint8]


@cache
def pixel_files(size: tuple[int, int]) -> dict[str, bytes]:
    """By their paths on the drive."""
    files = {assets.PIXEL_FILE: _pixel_file(size), assets.STRIP_FILE: _strip_file(size)}
    if Layout(*size).scale > 1:
        files[assets.SLOT_FILE] = _slot_file(size)
    return {"firmware/" + name % size[0]: data for name, data in files.items()}


def _pixel_file(size: tuple[int, int]) -> bytes:
    colours = [colour for group in (*TONES, *PALETTES) for colour in group]
    parts = [rgb565(colours)]
    for tile, palette in _card_tiles(read_sheet("cards", size, _SHEET_TILES)):
        # A card beneath another shows one more row of its paper, through that one's corners.
        below = numpy.where(tile[-1], _PAPER, 0)
        parts.append(_coloured(numpy.vstack((tile, below)), palette))
    for index, mark in enumerate(read_sheet("marks", size, art.MARKS)):
        parts.append(_coloured(numpy.pad(mark, ((0, 0), (0, 1))), mark_palette(index)))
    return b"".join(part.tobytes() for part in parts)


def _card_tiles(sheet: list[Picture]) -> Iterator[tuple[Picture, int]]:
    """Each tile with its palette, in the order of firmware.draw.tiles."""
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


def _strip_file(size: tuple[int, int]) -> bytes:
    layout, sheet = Layout(*size), read_sheet("cards", size, _SHEET_TILES)
    width, (felt, paper) = layout.mark_width + 1, rgb565([TONES[0][0], PALETTES[art.BLACK][1]])
    strips = []
    for tint in _DECKS:
        # Each deck begins with felt, for the reading that starts a little before a strip.
        strips.append(numpy.full(layout.strip_bytes // 2, felt, ">u2"))
        for left, right, suit, is_head in _card_halves():
            tiles = numpy.hstack((sheet[left], sheet[right]))
            half = _coloured(tiles[:, :-1], _palette(suit, tint))
            half[half == 0] = paper if is_head and suit is not None else felt
            strip = numpy.full(layout.strip_bytes // 2, felt, ">u2")
            rows = strip[: width * len(half)].reshape(-1, width)
            rows[:, layout.mark_left : layout.mark_left + layout.card_width] = half
            strips.append(strip)
    return b"".join(strip.tobytes() for strip in strips)


def _slot_file(size: tuple[int, int]) -> bytes:
    sheet, felt = read_sheet("cards", size, _SHEET_TILES), rgb565([TONES[0][0]])[0]
    layout, slots = Layout(*size), []
    for tint in _DECKS:
        for head, foot, suit in _whole_cards():
            tiles = [[sheet[tile] for tile in head], [sheet[foot], sheet[foot + 1]]]
            card = _coloured(numpy.block(tiles), _palette(suit, tint))
            card = numpy.pad(card, ((layout.scale, layout.top - layout.scale - len(card)), (0, 0)))
            card[card == 0] = felt
            slots.append(card.tobytes().ljust(layout.slot_bytes, b"\0"))
    return b"".join(slots)


def _whole_cards() -> Iterator[tuple[tuple[int, int], int, int | None]]:
    """The two upper tiles, the left of the lower pair, and a card's suit."""
    for card in range(52):
        rank, suit = divmod(card, 4)
        foot = _PIPS + 2 * suit if rank < _JACK else _COURTS + 2 * (rank - _JACK)
        yield (rank, _SUITS + suit), foot, suit
    for head in _PLACE_HEADS:
        yield head, _PLACE_FEET[head == _PLACE_HEADS[-1]], None


def _palette(suit: int | None, tint: int | None) -> int:
    if tint is None and suit in (0, 1):
        return art.FOUR_COLOURS + suit
    return (art.EMPTY if suit is None else is_red(suit)) + 3 * (tint or 0)


def _card_halves() -> Iterator[tuple[int, int, int | None, bool]]:
    """Two tiles, a card's suit, and whether it is a head; in the order of firmware.draw.strips."""
    for look in (0, _COMPACT):
        for card in range(52):
            yield look + card // 4, look + _SUITS + card % 4, card % 4, True
    for pair in (None, _COURTS, _COURTS + 2, _COURTS + 4, _STUB):
        for suit in range(4):
            left = pair or _PIPS + 2 * suit
            yield left, left + 1, suit, False
    for left, right in _PLACE_HEADS:
        yield left, right, None, True
    for left in _PLACE_FEET:
        yield left, left + 1, None, False


def read_sheet(kind: str, size: tuple[int, int], tiles: int) -> list[Picture]:
    rows = Path(data_path(f"art/{kind}{size[0]}.txt")).read_bytes().split()
    return numpy.hsplit(numpy.array([list(row) for row in rows], numpy.uint8) % 4, tiles)


def _coloured(picture: Picture, palette: int) -> NDArray[numpy.uint16]:
    """Index 0 is transparent, and stays 0."""
    return rgb565([0, *PALETTES[palette]])[picture]


def rgb565(colours: list[int]) -> NDArray[numpy.uint16]:
    packed = [c >> 8 & 0xF800 | c >> 5 & 0x07E0 | c >> 3 & 0x001F for c in colours]
    return numpy.array(packed, ">u2")
