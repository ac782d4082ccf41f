"""Makes the painter from the files of firmware/art/. This code is not in RAM during play."""

from array import array

from engine import const
from firmware.draw.art import COLOURS, MARKS, PIXEL_FILE, STRIP_FILE, STRIPS, Art
from firmware.draw.canvas import Canvas
from firmware.draw.font import SPACE, Font
from firmware.draw.layout import Layout
from firmware.draw.painter import Painter
from firmware.loader import data_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.device import Device

_GLYPHS = const(135)
_FROM_END = const(2)


def create(device: "Device") -> Painter:
    layout = Layout(device.display.width, device.display.height)
    art, font = _art(device, layout), _font(device, layout)
    _choose_cards(device, art)
    return Painter(device, layout, font, art, Canvas(device, layout, font, art.colours))


def _art(device: "Device", layout: Layout) -> Art:
    try:
        file = device.open_pixels(PIXEL_FILE % layout.width)
        colours = array("H", file.read(2 * COLOURS))
        colours.extend(array("H", (1, 2, 3)))  # the palette INDEXES
        art = Art(device, layout, file, colours)
        if file.seek(0, _FROM_END) == art.place(MARKS):
            return art
    except (OSError, ValueError):
        pass
    raise RuntimeError("The cards for this screen are missing. Run flash again.")


def _choose_cards(device: "Device", art: Art) -> None:
    """The strips are quicker, but a small drive has no room for them."""
    try:
        file = device.open_pixels(STRIP_FILE % art.layout.width)
        has_strips = file.seek(0, _FROM_END) == STRIPS * art.layout.strip_bytes
    except OSError:
        has_strips = False
    if has_strips:
        from firmware.draw.strips import Strips

        art.strips = Strips(art, file)
        art.card = art.strips.card
    else:
        from firmware.draw.tiles import Tiles

        spare = device.bitmap(art.pixels.width, art.layout.mark_height, 65536)
        art.card = Tiles(device, art, spare).card


def _font(device: "Device", layout: Layout) -> Font:
    starts, widths, length = array("H", bytearray(2 * _GLYPHS)), bytearray(256), 0
    with open(data_path("art/font%d.txt" % min(layout.width, 240)), "rb") as file:
        for index, digit in enumerate(file.read(_GLYPHS + 1)[:-1]):
            starts[index] = length
            widths[SPACE + index] = digit - ord("0")
            length += widths[SPACE + index]
        sheet = device.bitmap(length, 2 + 6 * layout.scale, 2)
        line = bytearray(length + 1)
        for y in range(sheet.height):
            file.readinto(line)
            # arrayblit keeps each character's lowest bit, which is set in the one for ink.
            device.bitmaptools.arrayblit(sheet, line, 0, y, length, y + 1)
    return Font(device, sheet, starts, widths)
