"""Proves that the game's pixels land where displayio would put them, at any rotation and offset."""

from itertools import product

from PIL import Image

from tools.emulate.board import Board
from tools.emulate.errors import Failure
from tools.emulate.install import Install

_OFFSETS = ((0, 0), (2, 1), (40, 53))
_WIDTH, _HEIGHT = 60, 44
_DRAWN_MS = 3500

# Every pixel has a colour of its own. The game's path sends them in pieces of uneven shapes.
_PROGRAM = """
import board, busdisplay, busio, displayio, fourwire, time
from firmware.boards.lcd import Lcd
from firmware.boards.turned_lcd import TurnedLcd

displayio.release_displays()
spi = busio.SPI(board.TFT_SCK, board.TFT_MOSI)
bus = fourwire.FourWire(spi, command=board.TFT_DC, chip_select=board.TFT_CS)
# The console has written all over the panel's memory.
for y in range(320):
    Lcd(bus).show(0, y, 320, 1, bytes(640), None)
display = busdisplay.BusDisplay(
    bus, b"", width={width}, height={height}, colstart={column}, rowstart={row},
    rotation={rotation}, auto_refresh=False,
)
width, height = display.width, display.height

def picture(x, y, across, down, swapped):
    bitmap = displayio.Bitmap(across, down, 65536)
    for row in range(down):
        for column in range(across):
            colour = 1 + (y + row) * width + x + column
            bitmap[column, row] = (colour >> 8 | colour << 8) & 0xFFFF if swapped else colour
    return bitmap

if {by_displayio}:
    shader = displayio.ColorConverter(input_colorspace=displayio.Colorspace.RGB565)
    display.root_group = displayio.Group()
    whole = picture(0, 0, width, height, False)
    display.root_group.append(displayio.TileGrid(whole, pixel_shader=shader))
    display.refresh()
else:
    offsets = {column}, {row}
    lcd = TurnedLcd(display, *offsets) if {rotation} else Lcd(display.bus, *offsets)
    for x, across in (0, 10), (10, width - 10):
        for y, down in (0, 1), (1, 6), (7, height - 7):
            pixels = memoryview(picture(x, y, across, down, True))
            lcd.show(x, y, across, down, pixels, displayio.Bitmap(22, 40, 65536))
time.sleep(1000)
"""


def check(installed: Install) -> None:
    for rotation, offsets in product((0, 90, 180, 270), _OFFSETS):
        theirs, ours = (_drawn(installed, rotation, offsets, way) for way in (True, False))
        if len(theirs.getcolors(1 << 16) or ()) != 1 + _WIDTH * _HEIGHT:
            raise Failure(f"displayio did not draw its picture at rotation {rotation}.")
        if theirs != ours:
            where = f"At rotation {rotation} and offsets {offsets}"
            raise Failure(f"{where}, the game's pixels are not where displayio puts them.")


def _drawn(
    installed: Install, rotation: int, offsets: tuple[int, int], by_displayio: bool
) -> Image.Image:
    column, row = offsets
    program = _PROGRAM.format(
        width=_WIDTH,
        height=_HEIGHT,
        column=column,
        row=row,
        rotation=rotation,
        by_displayio=by_displayio,
    )
    board = Board(installed.firmware, installed.with_files({"code.py": program.encode()}).image)
    board.power_on()
    board.run(_DRAWN_MS)
    return board.panel_memory()
