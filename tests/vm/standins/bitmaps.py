"""displayio's Bitmap and Palette, bitmaptools, and the built-in font.

bitmaptools checks its arguments and marks what is dirty, but copies no pixels: pictures are the
simulator's business. Only the font is ever read back, so a bitmap of one bit does take its bytes.
"""

from array import array
from collections import namedtuple

from micropython import const

from . import options
from .native import (
    Native,
    at,
    attribute,
    fault,
    field,
    fields,
    fresh,
    include,
    integer,
    of_type,
    padding,
    padding_at,
    store,
    timed,
    timed2,
    timed3,
    within,
)

CHANGED_IN = const(0)  # of both classes: the frame in which it last changed
WIDTH = const(1)
HEIGHT = const(2)
DIRTY = const(3)  # four fields
_BITS = const(7)
_STRIDE = const(8)
_READ_ONLY = const(9)
_COUNT = const(1)
_COLOURS = const(2)
_TRANSPARENT = const(1 << 24)

# The number of the frame being prepared, and of the last one in which a picture or colour changed.
frame = [1, 0]
_COUNTS_PIXELS = options["count_pixels"]


def _usable(bitmap, name="bitmap"):
    if type(bitmap) is not Bitmap or bitmap._data is None:
        of_type(bitmap, Bitmap, name)
        raise ValueError("Object has been deinitialized and can no longer be used.")
    return at(bitmap)


def _touch(me, x1, y1, x2, y2):
    if fields[me + _READ_ONLY]:
        raise RuntimeError("Read-only")
    if not _COUNTS_PIXELS:
        return
    if fields[me + CHANGED_IN] != frame[0]:
        fields[me + DIRTY + 2] = fields[me + DIRTY]
    include(me + DIRTY, x1, y1, x2, y2)
    if x1 != x2:
        fields[me + CHANGED_IN] = frame[1] = frame[0]


def pixel_place(index, width, height):
    if isinstance(index, slice):
        raise NotImplementedError("Slices not supported")
    if isinstance(index, int):
        return within(index, 0, width * height - 1, "index", IndexError)
    x, y = index
    within(x, 0, width - 1, "x", IndexError)
    return within(y, 0, height - 1, "y", IndexError) * width + x


class Bitmap(Native):
    """48 bytes, and the pixels in rows of whole words."""

    @timed
    def __init__(self, width, height, values):
        me = fresh(self)
        fields[me + WIDTH] = within(width, 0, 32767, "width")
        fields[me + HEIGHT] = within(height, 0, 32767, "height")
        within(values, 1, 65536, "value_count")
        bits = 1
        while values - 1 >> bits:
            bits *= 2
        fields[me + _BITS] = bits
        fields[me + _STRIDE] = stride = (width * bits + 31) // 32 * 4
        size = stride * height
        store(self, "_data", array("H", range(size // 2)) if bits == 16 else bytearray(size))

    width = field(WIDTH)
    height = field(HEIGHT)
    bits_per_value = field(_BITS)

    def _pixel(self, index, value):
        me = _usable(self)
        width, bits = fields[me + WIDTH], fields[me + _BITS]
        place = pixel_place(index, width, fields[me + HEIGHT])
        x, y = place % width, place // width
        byte, shift = y * fields[me + _STRIDE] + x * bits // 8, x * bits % 8
        mask = (1 << bits) - 1
        if value is self:
            return self._data[byte] >> shift & mask
        within(value, 0, mask, "value")
        _touch(me, x, y, x + 1, y + 1)
        self._data[byte] = (self._data[byte] & ~(mask << shift) | value << shift) & 255

    __getitem__ = timed2(lambda self, index: self._pixel(index, self))
    __setitem__ = timed3(_pixel)

    @timed2
    def fill(self, value):
        me = _usable(self)
        _draw(me, 0, 0, fields[me + WIDTH], fields[me + HEIGHT])
        within(value, 0, (1 << fields[me + _BITS]) - 1, "value")

    @timed2
    def deinit(self):
        store(self, "_data", None)


class Palette(Native):
    """16 bytes, and 16 for each colour."""

    @timed
    def __init__(self, color_count, *, dither=False):
        me = fresh(self)
        fields[me + _COUNT] = within(color_count, 1, 32767, "color_count")
        rest = padding(16 * color_count - 16)
        store(self, "_rest", rest)
        fields[me + _COLOURS] = first = padding_at(rest) if rest else me + 3
        for index in range(color_count):
            fields[first + index] = 0

    __len__ = timed2(lambda self: fields[at(self) + _COUNT])

    def _entry(self, index, lowest, error):
        me = at(self)
        count = fields[me + _COUNT]
        within(index, lowest * count, count - 1, "palette_index", error)
        return fields[me + _COLOURS] + index % count

    def _change(self, entry, value):
        fields[entry] = value
        fields[at(self) + CHANGED_IN] = frame[1] = frame[0]

    @timed2
    def __getitem__(self, index):
        return fields[self._entry(index, -1, IndexError)] & 0xFFFFFF

    @timed3
    def __setitem__(self, index, colour):
        entry = self._entry(index, -1, IndexError)
        if isinstance(colour, (tuple, list, bytes, bytearray, memoryview)):
            within(len(colour), 3, 4, "length of color buffer")
            colour = int.from_bytes(bytes(colour)[:3], "big")
        within(colour, 0, 0xFFFFFF, "color", TypeError)
        if fields[entry] & 0xFFFFFF != colour:
            self._change(entry, fields[entry] & _TRANSPARENT | colour)

    @timed2
    def make_transparent(self, index):
        entry = self._entry(index, 0, ValueError)
        self._change(entry, fields[entry] | _TRANSPARENT)

    @timed2
    def make_opaque(self, index):
        entry = self._entry(index, 0, ValueError)
        self._change(entry, fields[entry] & ~_TRANSPARENT)

    @timed2
    def is_transparent(self, index):
        return fields[self._entry(index, 0, ValueError)] >= _TRANSPARENT


def view(thing, plain=memoryview):
    """In place of `memoryview`: a real Bitmap is a buffer."""
    return plain(thing._data if type(thing) is Bitmap else thing)


def _span(low, high, limit, axis):
    """The length from low to high (None: to the edge). Nothing is clipped: it is refused."""
    if type(low) is type(high) is int and 0 <= low <= high <= limit:
        return high - low
    within(low, 0, limit, axis)
    return (limit if high is None else within(high, low, limit, axis)) - low


def _draw(me, x1, y1, x2, y2):
    if not _COUNTS_PIXELS and type(x1) is type(y1) is type(x2) is type(y2) is int:
        # The usual case, without further calls: a tour comes here a million times.
        inside = 0 <= x1 <= x2 <= fields[me + WIDTH] and 0 <= y1 <= y2 <= fields[me + HEIGHT]
        if inside and not fields[me + _READ_ONLY]:
            return (x2 - x1) * (y2 - y1)
    width = _span(x1, x2, fields[me + WIDTH], "x")
    height = _span(y1, y2, fields[me + HEIGHT], "y")
    _touch(me, x1, y1, x1 + width, y1 + height)
    return width * height


@timed
def fill_region(dest_bitmap, x1, y1, x2, y2, value):
    me = _usable(dest_bitmap)
    if not 0 <= integer(value) < 1 << fields[me + _BITS]:
        raise ValueError("out of range of target")
    _draw(me, x1, y1, x2, y2)


@timed
def arrayblit(bitmap, data, x1=0, y1=..., x2=None, y2=..., skip_index=None):
    if y1 is ... or y2 is ...:
        raise TypeError("'y1' and 'y2' arguments required")  # in 9.2 only
    me = _usable(bitmap)
    if len(data._data if type(data) is Bitmap else data) < _draw(me, x1, y1, x2, y2):
        raise IndexError("index out of range")
    if type(data) is list:
        raise TypeError("object with buffer protocol required")
    if skip_index:
        integer(skip_index)
    if fields[me + _BITS] == 1:
        first = y1 * fields[me + _STRIDE]
        for x in range(x1, x2):
            bitmap._data[first + x // 8] |= (data[x - x1] & 1) << x % 8


@timed
def blit(
    dest_bitmap,
    source_bitmap,
    x,
    y,
    x1=0,
    y1=0,
    x2=None,
    y2=None,
    *,
    skip_source_index=None,
    skip_dest_index=None,
):
    me, source = _usable(dest_bitmap), _usable(source_bitmap)
    width, height = fields[me + WIDTH], fields[me + HEIGHT]
    right = within(x, 0, width, "x") + _span(x1, x2, fields[source + WIDTH], "x")
    bottom = within(y, 0, height, "y") + _span(y1, y2, fields[source + HEIGHT], "y")
    if fields[me + _BITS] < fields[source + _BITS]:
        raise ValueError("source palette too large")
    if skip_source_index or skip_dest_index:
        integer(skip_source_index or 0)
        integer(skip_dest_index or 0)
    _touch(me, x, y, right if right < width else width, bottom if bottom < height else height)


Glyph = namedtuple("Glyph", "bitmap tile_index width height dx dy shift_x shift_y")

# Each language's build adds its own letters after the 95 of ASCII, so only those are certain.
_LETTERS = Bitmap(6 * 95, 12, 2)
fields[at(_LETTERS) + _READ_ONLY] = 1


class BuiltinFont(Native):
    bitmap = attribute(lambda self: _LETTERS)
    get_bounding_box = timed2(lambda self: (6, 12))

    @timed2
    def get_glyph(self, codepoint):
        if 32 <= integer(codepoint) <= 126:
            return Glyph(_LETTERS, codepoint - 32, 6, 12, 0, 0, 6, 0)
        fault("the font has no character %d" % codepoint)
