"""Turns a displayio group into a picture, a tile at a time.

Blinka does the same a pixel at a time, which is much slower; a test compares the two. Only what
the firmware draws with is known here: groups, and tile grids of a bitmap and a palette.
"""

import struct
from collections.abc import Iterator
from functools import lru_cache
from itertools import compress
from typing import Any, NamedTuple

import displayio
from PIL import Image

from host_sim.simulator.bitmaps import Bitmap

_TURNS = Image.Transpose.FLIP_LEFT_RIGHT, Image.Transpose.FLIP_TOP_BOTTOM, Image.Transpose.TRANSPOSE


class _Sheet(NamedTuple):
    size: tuple[int, int]
    mode: str  # Pillow's name for the packing
    stride: int
    data: bytes


class _Grid(NamedTuple):
    """All that decides the pixels of a tile grid, so that they can be remembered."""

    sheet: _Sheet
    tile_size: tuple[int, int]
    columns: int
    tiles: bytes
    turns: tuple[Image.Transpose, ...]
    scale: int
    colours: bytes


def compose(group: Any, size: tuple[int, int]) -> Image.Image:
    """Where the group draws nothing, the picture is black."""
    picture = Image.new("RGB", size)
    sheets: dict[int, _Sheet] = {}
    for grid in _visible_grids(group):
        if id(grid.bitmap) not in sheets:
            sheets[id(grid.bitmap)] = _read_sheet(grid.bitmap)
        layer = _draw(_read_grid(grid, sheets[id(grid.bitmap)]))
        picture.paste(layer, (grid._current_area.x1, grid._current_area.y1), layer)
    return picture


def _visible_grids(layer: Any) -> Iterator[Any]:
    if layer is None or layer.hidden:
        return
    if isinstance(layer, displayio.Group):
        for member in layer._layers:
            yield from _visible_grids(member)
    elif not isinstance(layer, displayio.TileGrid):
        raise TypeError(f"the simulator cannot draw a {type(layer).__name__}")
    elif layer.bitmap.width and layer.bitmap.height:
        yield layer


def _read_sheet(bitmap: Any) -> _Sheet:
    """Blinka packs pixels of under eight bits into 32-bit words, the leftmost pixel highest."""
    if isinstance(bitmap, Bitmap):
        return _Sheet((bitmap.width, bitmap.height), "P", 0, bitmap.rows.astype("B").tobytes())
    size, words, bits = (bitmap.width, bitmap.height), bitmap._data, bitmap._bits_per_value
    if bits == 8:
        return _Sheet(size, "P", words.itemsize * bitmap._stride, bytes(words))
    return _Sheet(size, f"P;{bits}", 4 * bitmap._stride, struct.pack(f">{len(words)}I", *words))


def _read_grid(grid: Any, sheet: _Sheet) -> _Grid:
    return _Grid(
        sheet,
        tile_size=(grid.tile_width, grid.tile_height),
        columns=grid.width,
        tiles=bytes(grid._tiles),
        turns=tuple(compress(_TURNS, (grid.flip_x, grid.flip_y, grid.transpose_xy))),
        scale=grid._absolute_transform.scale,
        colours=_colours(grid.pixel_shader),
    )


@lru_cache(256)
def _draw(grid: _Grid) -> Image.Image:
    size, mode, stride, data = grid.sheet
    sheet = Image.frombytes("P", size, data, "raw", mode, stride)
    width, height = grid.tile_size
    layer = Image.new("P", (grid.columns * width, len(grid.tiles) // grid.columns * height))
    for place, tile in enumerate(grid.tiles):
        row, column = divmod(tile, sheet.width // width)
        part = sheet.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))
        layer.paste(part, (place % grid.columns * width, place // grid.columns * height))
    for turn in grid.turns:
        layer = layer.transpose(turn)
    scaled = layer.width * grid.scale, layer.height * grid.scale
    layer = layer.resize(scaled, Image.Resampling.NEAREST)
    layer.putpalette(grid.colours, "RGBA")
    return layer.convert("RGBA")


def _colours(palette: Any) -> bytes:
    """As a screen of 5, 6 and 5 bits shows them. An index beyond the palette is transparent."""
    channels: list[int] = []
    for index, colour in enumerate(palette):
        red, green, blue = colour >> 19, colour >> 10 & 63, colour >> 3 & 31
        opacity = 0 if palette.is_transparent(index) else 255
        channels += red * 255 // 31, green * 255 // 63, blue * 255 // 31, opacity
    return bytes(channels).ljust(4 * 256, b"\0")
