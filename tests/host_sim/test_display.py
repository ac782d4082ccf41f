import random

import displayio
import pytest
from displayio._area import Area
from displayio._structs import ColorspaceStruct
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from host_sim.boards import BOARDS
from host_sim.simulator.display import Display
from host_sim.simulator.script import Script

RED, BLUE, BLACK = (255, 0, 0), (0, 0, 255), (0, 0, 0)


def square(colour, size=10):
    palette = displayio.Palette(2)
    palette[0], palette[1] = colour, 0xFFFFFF
    return displayio.TileGrid(displayio.Bitmap(size, size, 2), pixel_shader=palette)


def showing(*layers):
    display = Display(40, 30)
    display.auto_refresh = False
    display.root_group = displayio.Group()
    for layer in layers:
        display.root_group.append(layer)
    display.refresh()
    display.image()
    return display


def test_only_changed_rectangles_are_counted():
    sprite = square(RED)
    display = showing(square(BLUE, 20), sprite)
    display.refresh()
    assert display.redrawn == 40 * 30
    sprite.x = 35
    display.refresh()
    assert display.redrawn == 40 * 30 + 100 + 50
    assert [display.image().getpixel((x, 0)) for x in (0, 34, 35)] == [BLUE, BLACK, RED]


def test_a_change_shows_only_after_a_refresh():
    sprite = square(RED)
    display = showing(sprite)
    sprite.hidden = True
    assert display.image().getpixel((0, 0)) == RED
    assert display.whole_image().getpixel((0, 0)) == BLACK
    display.refresh()
    assert display.image() == display.whole_image()


def test_a_change_that_was_never_marked_stays_off_the_screen():
    marked, unmarked = square(RED), square(BLUE)
    unmarked.x = 15
    display = showing(marked, unmarked)
    marked.x = 30
    unmarked.bitmap._write_pixel(0, 0, 1)
    display.refresh()
    assert display.image().getpixel((15, 0)) == BLUE
    assert display.whole_image().getpixel((15, 0)) == (255, 255, 255)


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(-12, 42), st.integers(-12, 32))))
def test_any_number_of_unseen_frames_compose_to_the_whole_picture(moves):
    sprites = [square(colour) for colour in (RED, BLUE, 0x00FF00)]
    display = showing(*sprites)
    for index, x, y in moves:
        sprites[index].x, sprites[index].y = x, y
        display.refresh()
    assert display.image() == display.whole_image()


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


@pytest.mark.parametrize("board", {board.size: name for name, board in BOARDS.items()}.values())
def test_the_game_has_the_pixels_that_blinka_gives(board):
    script = Script(1, board)
    for steps in ("a", "b start"):
        assert script.do(steps).image() == composed_by_blinka(script.device.display)
