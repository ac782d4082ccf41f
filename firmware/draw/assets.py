"""Makes the painter from the files of firmware/art/. This code is not in RAM during play."""

from array import array

from engine import const
from firmware.draw.art import COLOURS, MARKS, Art
from firmware.draw.canvas import Canvas
from firmware.draw.font import SPACE, Font
from firmware.draw.layout import Layout
from firmware.draw.painter import Painter
from firmware.loader import data_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.device import Device, PixelFile

PIXEL_FILE = "art/pixels%d.bin"
STRIP_FILE = "art/strips%d.bin"
_STRIPS = const(670)
SLOT_FILE = "art/slots%d.bin"
_SLOTS = const(290)

_GLYPHS = const(135)
_FROM_END = const(2)

# Larger pieces draw a little faster, and cost RAM. These are the bytes free at start-up.
_ROOMY = const(86 * 1024)  # as on an RP2040
_TIGHT = const(68 * 1024)  # less than on any of the emulated boards


def create(device: "Device") -> Painter:
    layout = Layout(device.display.width, device.display.height)
    art, font = _art(device, layout), _font(device, layout)
    _choose_cards(device, art)
    free, is_large = device.free_heap(), layout.scale > 1
    is_roomy, is_tight = free is None or free > _ROOMY, free is not None and free < _TIGHT
    # On a large screen, a height in whole pitches has fewer cards to read twice.
    width, height = 120 if layout.width == 240 else 80, 48 if is_large else 40
    if is_roomy:
        height = 96 if is_large else 54
    if is_tight:
        width, height = 20 * layout.scale, layout.tile_height + 1
    elif is_large and (file := _open(device, SLOT_FILE, _SLOTS * layout.slot_bytes)):
        from firmware.draw.slots import Slots

        art.slots = Slots(device, art, file, layout.top if is_roomy else layout.top // 2)
    painter = Painter(device, layout, font, art, Canvas(device, art, font, width, height))
    painter.is_tight = is_tight
    return painter


def _open(device: "Device", name: str, size: int) -> "PixelFile | None":
    """A file that the game can do without."""
    try:
        file = device.open_pixels(name % device.display.width)
        return file if file.seek(0, _FROM_END) == size else None
    except OSError:
        return None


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
    if file := _open(device, STRIP_FILE, _STRIPS * art.layout.strip_bytes):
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
