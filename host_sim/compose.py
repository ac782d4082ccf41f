"""Turns a displayio group into a picture, a tile at a time.

Blinka does the same a pixel at a time, which is much slower; a test compares the two. Only what
the firmware draws with is known here: groups, and tile grids of a bitmap and a palette.
"""

import struct
from collections.abc import Iterator
from typing import Any

import displayio
from PIL import Image

_RAW_MODES = {1: "P;1", 2: "P;2", 4: "P;4"}


def compose(group: Any, size: tuple[int, int]) -> Image.Image:
    """Where the group draws nothing, the picture is black."""
    picture = Image.new("RGB", size)
    sheets: dict[int, Image.Image] = {}
    for grid in _visible_grids(group):
        if id(grid.bitmap) not in sheets:
            sheets[id(grid.bitmap)] = _indexes(grid.bitmap)
        layer = _draw_grid(grid, sheets[id(grid.bitmap)])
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


def _indexes(bitmap: Any) -> Image.Image:
    """Blinka packs pixels of under eight bits into 32-bit words, the leftmost pixel highest."""
    size, words = (bitmap.width, bitmap.height), bitmap._data
    if bitmap._bits_per_value == 8:
        return Image.frombytes("P", size, bytes(words), "raw", "P", words.itemsize * bitmap._stride)
    packed = struct.pack(f">{len(words)}I", *words)
    mode = _RAW_MODES[bitmap._bits_per_value]
    return Image.frombytes("P", size, packed, "raw", mode, 4 * bitmap._stride)


def _draw_grid(grid: Any, sheet: Image.Image) -> Image.Image:
    width, height = grid.tile_width, grid.tile_height
    layer = Image.new("P", (grid.width * width, grid.height * height))
    for place, tile in enumerate(grid._tiles):
        row, column = divmod(tile, sheet.width // width)
        part = sheet.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))
        layer.paste(part, (place % grid.width * width, place // grid.width * height))
    if grid.flip_x:
        layer = layer.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    if grid.flip_y:
        layer = layer.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    if grid.transpose_xy:
        layer = layer.transpose(Image.Transpose.TRANSPOSE)
    scale = grid._absolute_transform.scale
    layer = layer.resize((layer.width * scale, layer.height * scale), Image.Resampling.NEAREST)
    layer.putpalette(_colours(grid.pixel_shader), "RGBA")
    return layer.convert("RGBA")


def _colours(palette: Any) -> bytes:
    """As a screen of 5, 6 and 5 bits shows them. An index beyond the palette is transparent."""
    channels: list[int] = []
    for index, colour in enumerate(palette):
        red, green, blue = colour >> 19, colour >> 10 & 63, colour >> 3 & 31
        opacity = 0 if palette.is_transparent(index) else 255
        channels += red * 255 // 31, green * 255 // 63, blue * 255 // 31, opacity
    return bytes(channels).ljust(4 * 256, b"\0")
