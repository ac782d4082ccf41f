import random

import displayio
import pytest
from displayio._area import Area
from displayio._structs import ColorspaceStruct
from PIL import Image

from firmware.boards.lcd import Lcd
from host_sim.simulator.display import Display


def showing(*layers):
    display = Display(40, 30)
    display.auto_refresh = False
    display.root_group = displayio.Group()
    for layer in layers:
        display.root_group.append(layer)
    display.refresh()
    display.image()
    return display


def test_pixels_land_in_their_window_and_must_fill_it():
    display = Display(40, 30)
    lcd = Lcd(display.bus)
    lcd.show(38, 7, 2, 1, b"\xf8\x00\x00\x1f", None)
    assert display.image().getbbox() == (38, 7, 40, 8) and display.redrawn == 2
    assert [display.image().getpixel((x, 7)) for x in (38, 39)] == [(255, 0, 0), (0, 0, 255)]
    for x, width in (39, 2), (0, 1):
        with pytest.raises(ValueError):
            lcd.show(x, 7, width, 1, bytes(4), None)


def test_it_refuses_what_the_handheld_refuses():
    inner = displayio.Group()
    display = showing(inner)
    with pytest.raises(ValueError):
        display.root_group = inner
    with pytest.raises(ValueError):
        display.brightness = 1.5


def composed_by_blinka(display):
    area = Area(0, 0, display.width, display.height)
    pixels, mask = bytearray(2 * area.size()), bytearray(4 * (area.size() // 32 + 1))
    colours = ColorspaceStruct(depth=16, reverse_bytes_in_word=False)
    words = memoryview(mask).cast("I"), memoryview(pixels).cast("I")
    display.root_group._fill_area(colours, area, *words)
    return Image.frombytes("RGB", (display.width, display.height), bytes(pixels), "raw", "BGR;16")


def random_layer(chance):
    colours = chance.choice([2, 4, 16, 256])
    palette = displayio.Palette(colours)
    for index in range(colours):
        palette[index] = chance.getrandbits(24)
    palette.make_transparent(chance.randrange(colours))
    width, height = chance.randint(1, 12), chance.randint(1, 7)
    bitmap = displayio.Bitmap(3 * width, 2 * height, colours)
    for index in range(6 * width * height):
        bitmap[index] = chance.randrange(colours)
    grid = displayio.TileGrid(
        bitmap, pixel_shader=palette, width=2, height=3, tile_width=width, tile_height=height
    )
    for index in range(6):
        grid[index] = chance.randrange(6)
    group = displayio.Group(scale=chance.randint(1, 3))
    group.append(grid)
    grid.flip_x, grid.flip_y, grid.transpose_xy = (chance.random() < 0.3 for _ in range(3))
    for layer in (grid, group):
        layer.x, layer.y = chance.randint(-6, 14), chance.randint(-6, 10)
        layer.hidden = chance.random() < 0.1
    return group


def test_any_layers_give_the_pixels_that_blinka_gives():
    for seed in range(60):
        chance = random.Random(seed)
        display = showing(*(random_layer(chance) for _ in range(4)))
        assert display.image() == composed_by_blinka(display), seed
