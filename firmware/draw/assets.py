"""Makes the painter from the files of firmware/art/. This code is not in RAM during play."""

from array import array

import bitmaptools
import displayio

from engine import const
from firmware.draw import Painter
from firmware.draw.art import CARD_TILES, MARK_TILES, Art, palette
from firmware.draw.font import FIRST, Font
from firmware.draw.layout import Layout
from firmware.draw.tones import DARK, FELT
from firmware.loader import data_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.device import Device

_STRIPS = const(12)
_GLYPHS = const(135)

# For each tint: a card's paper, and an empty place's edge, felt and ink.
_TINTS = (
    (0xFFFBF0, 0x2E8557, 0x09502E, 0x4FA877),
    (0xFFE45C, 0xFFE45C, 0xC8A410, 0xFFFFFF),
    (0xFFC4F2, 0xFFC4F2, 0xB02C98, 0xFFFFFF),
    (0x9CF59C, 0x9CF59C, 0x2C9C4C, 0xFFFFFF),
)
# A suit's ink, and the tone that smooths it.
_BLACK, _RED = (0x14161F, 0xB4B3B2), (0xCC1122, 0xF0B0AA)
_BLUE, _ORANGE = (0x1247C4, 0xAABDE4), (0xE05A00, 0xF7C398)
# For the cursor, held cards, a destination and a hint.
_FRAMES = (0xFFD400, 0xFF7A1A, 0xFF38D8, 0x18B8FF)


def create(device: "Device") -> Painter:
    width = device.display.width
    layout = Layout(width, device.display.height)
    art, font = _art(layout), _font(layout)
    strips = [displayio.Bitmap(width, layout.row, 2) for _ in range(_STRIPS)]
    tones = [
        palette(paper, ink) for paper in (FELT, DARK) for ink in (0xFFFFFF, 0xFFDC50, 0x9CD4B0)
    ]
    tones.append(palette(0xFFD400, DARK))
    return Painter(art, font, strips, tones, device.button_names + (device.restart,))


def colour(art: Art, four: int) -> None:
    """In four colours, warm suits stay warm and cool ones cool: colour-blind eyes keep that."""
    for suit, (ink, mid_tone) in enumerate((_BLUE, _ORANGE) if four else (_BLACK, _RED)):
        art.tones[suit][1] = mid_tone
        art.tones[suit][3] = ink


def _art(layout: Layout) -> Art:
    width, size = layout.tile_width, layout.width
    cards = _read("art/cards%d.txt" % size, CARD_TILES * width, layout.tile_height, 4)
    width = 2 * (width + layout.scale) + 1
    marks = _read("art/marks%d.txt" % size, MARK_TILES * width, 4 + 3 * layout.scale, 4)
    tones: list[displayio.Palette] = []
    for paper, edge, felt, ink in _TINTS:
        for suit_ink, mid_tone in (_BLACK, _RED) + (() if tones else (_RED, _BLACK)):
            tones.append(palette(-1, mid_tone, paper, suit_ink))
        tones.append(palette(-1, edge, felt, ink))
    inks = [palette(-1, 0x10241A, 0xFFFFFF, colour) for colour in _FRAMES]
    return Art(layout, cards, marks, tones, inks)


def _font(layout: Layout) -> Font:
    name = "art/font240.txt" if layout.scale > 1 else "art/font160.txt"
    starts, widths, x = array("H", bytearray(2 * _GLYPHS)), bytearray(256), 0
    with open(data_path(name), "rb") as file:
        for index, digit in enumerate(file.read(_GLYPHS)):
            starts[index] = x
            widths[FIRST + index] = digit - 48
            x += digit - 48
    return Font(_read(name, x, 2 + 6 * layout.scale, 2, _GLYPHS + 1), starts, widths)


def _read(name: str, width: int, height: int, count: int, start: int = 0) -> displayio.Bitmap:
    """A bitmap of `count` colours, from a file with a line for each row of pixels."""
    sheet = displayio.Bitmap(width, height, count)
    row = displayio.Bitmap(width, 1, count)
    line = bytearray(width + 1)
    with open(data_path(name), "rb") as file:
        file.seek(start)
        for y in range(height):
            file.readinto(line)
            # arrayblit keeps each character's lowest bits, which are its colour.
            bitmaptools.arrayblit(row, line, 0, 0, width, 1)
            bitmaptools.blit(sheet, row, 0, y)
    return sheet
