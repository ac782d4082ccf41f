"""The pixel file: its colours, and the marks. See firmware/art/README.md."""

from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable

    from firmware.device import Device, PixelFile
    from firmware.draw.canvas import Canvas
    from firmware.draw.layout import Layout
    from firmware.draw.slots import Slots
    from firmware.draw.strips import Strips

# Bits of a card's look.
COMPACT = const(1)
STUB = const(2)

# The tints of a card's paper.
GOLDEN = const(1)
PINK = const(2)
GREEN = const(3)

# Marks. A frame is a pair: a cap above the cards, then a cap below.
CURSOR = const(0)
HELD = const(2)
TARGET = const(4)
HINTED = const(6)
POINTER = const(8)
MARKS = const(9)

# Palettes, of three colours each. These three come again for each tint.
BLACK = const(0)
RED = const(1)
EMPTY = const(2)
FOUR_COLOURS = const(12)  # clubs, then diamonds
FRAMES = const(14)
INDEXES = const(18)  # 1, 2 and 3, which is what displayio wants in place of colours

# The colours: two for each tone, and then the palettes.
FIRST_PALETTE = const(32)
COLOURS = const(FIRST_PALETTE + 3 * INDEXES)
TILES = const(99)  # which follow the colours in the file. Then come the marks


class Art:
    """`card` draws one of the 52, FLOOR plus a pile for its empty place, or CLOSED.

    It takes a canvas, the card, its left and top, its tint, its look, and how many rows of it show.
    """

    four_colours = False
    held = -1  # the mark that `pixels` still holds
    strips: "Strips | None" = None  # if the drive has them
    slots: "Slots | None" = None  # likewise, if the heap has room
    card: "Callable[[Canvas, int, int, int, int, int, int], None]"  # of Strips, or else of Tiles

    def __init__(
        self, device: "Device", layout: "Layout", file: "PixelFile", colours: "array[int]"
    ) -> None:
        self.layout = layout
        self.file = file
        self.colours = colours
        # It is as wide as a strip or a mark. A tile lies in it as one long row.
        self.pixels = device.bitmap(layout.mark_width + 1, layout.tile_height, 65536)

    def place(self, mark: int) -> int:
        """Where a mark begins in the file."""
        layout = self.layout
        tiles = TILES * layout.tile_width * (layout.tile_height + 1)
        return 2 * (COLOURS + tiles + mark * self.pixels.width * layout.mark_height)

    def mark(self, canvas: "Canvas", mark: int, x: int, y: int) -> None:
        start, width = max(y, canvas.top), self.pixels.width
        rows = min(y + self.layout.mark_height, canvas.bottom) - start
        if rows > 0:
            if start > y or mark != self.held:
                self.held = -1 if start > y else mark
                self.file.seek(self.place(mark) + 2 * width * (start - y))
                self.file.readinto(self.pixels, 2 * width * (y + self.layout.mark_height - start))
            canvas.paste(self.pixels, x, start, 0, width, rows, 0)
