"""displayio's TileGrid and Group, and what each of them has to redraw."""

from micropython import const

from .bitmaps import CHANGED_IN, DIRTY, HEIGHT, WIDTH, Bitmap, Palette, frame, pixel_place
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

# Fields of both classes.
_X = const(0)
_Y = const(1)
_HIDDEN = const(2)
IN_GROUP = const(3)
_DIRTY = const(4)  # four fields: a grid's changed tiles, or all that a group has lost
_SCALE = const(8)
# Fields of a TileGrid.
_CHANGES = const(9)
_SHOWN = const(10)  # four fields: where it was last drawn
_COLUMNS = const(14)
_ROWS = const(15)
_TILE_WIDTH = const(16)
_TILE_HEIGHT = const(17)
_TILE_COUNT = const(18)
_TILES = const(19)
_FLIP_X = const(20)
_FLIP_Y = const(21)
_FEW_TILES = const(22)  # four fields
# Bits of _CHANGES.
_MOVED = const(1)
_WHOLE = const(2)
_PART = const(4)


def _setting(offset, change, convert):
    def get(self):
        return convert(fields[_ready(self) + offset])

    def put(self, value):
        me, value = _ready(self), int(convert(value))
        within(value, 1 if offset == _SCALE else -32768, 32767, "value")
        # Showing a grid redraws it even if it was showing.
        if fields[me + offset] != value or offset == _HIDDEN and type(self) is TileGrid:
            fields[me + offset] = value
            mark(self, change)

    return attribute(get, put)


def _ready(layer):
    if not hasattr(layer, "_native"):
        raise NotImplementedError("Call super().__init__() before accessing native object.")
    return at(layer)


def mark(layer, change=_MOVED):
    if type(layer) is TileGrid:
        fields[at(layer) + _CHANGES] |= change
    else:
        for member in layer._native[0]:
            mark(member, change)


class TileGrid(Native):
    """96 bytes, and a byte for each tile if there are more than four."""

    @timed
    def __init__(
        self,
        bitmap,
        *,
        pixel_shader,
        width=1,
        height=1,
        tile_width=0,
        tile_height=0,
        default_tile=0,
        x=0,
        y=0,
    ):
        me, sheet = fresh(self), at(of_type(bitmap, Bitmap, "bitmap"))
        fields[me + _TILE_WIDTH] = tile_width = integer(tile_width) or fields[sheet + WIDTH]
        fields[me + _TILE_HEIGHT] = tile_height = integer(tile_height) or fields[sheet + HEIGHT]
        if fields[sheet + WIDTH] % tile_width or fields[sheet + HEIGHT] % tile_height:
            raise ValueError("Tile size must exactly divide bitmap size")
        count = fields[sheet + WIDTH] // tile_width * (fields[sheet + HEIGHT] // tile_height)
        if not 0 <= integer(default_tile) < min(count, 256):
            fault("default_tile is not in the bitmap")
        fields[me + _TILE_COUNT] = count
        fields[me + _COLUMNS] = within(width, 1, 65535, "width")
        fields[me + _ROWS] = within(height, 1, 65535, "height")
        fields[me + _X], fields[me + _Y] = integer(x), integer(y)
        size = width * height * (2 if count > 255 else 1)
        store(self, "_bitmap", bitmap)
        store(self, "_shader", of_type(pixel_shader, Palette, "pixel_shader"))
        store(self, "_native", padding(48 + (size if size > 4 else 0)))
        # Finding the padding's fields leaves garbage, which the native constructor does not.
        fields[me + _TILES] = first = me + _FEW_TILES if size <= 4 else padding_at(self._native)
        for index in range(first, first + width * height):
            fields[index] = default_tile

    x = _setting(_X, _MOVED, integer)
    y = _setting(_Y, _MOVED, integer)
    hidden = _setting(_HIDDEN, _WHOLE, bool)
    flip_x = _setting(_FLIP_X, _WHOLE, bool)
    flip_y = _setting(_FLIP_Y, _WHOLE, bool)
    width = field(_COLUMNS)
    height = field(_ROWS)
    tile_width = field(_TILE_WIDTH)
    tile_height = field(_TILE_HEIGHT)

    def _set_shader(self, shader):
        store(self, "_shader", of_type(shader, Palette, "pixel_shader"))
        mark(self, _WHOLE)

    def _set_bitmap(self, bitmap):
        new, old = at(of_type(bitmap, Bitmap, "bitmap")), at(self._bitmap)
        if any(fields[new + side] != fields[old + side] for side in (WIDTH, HEIGHT)):
            raise ValueError("New bitmap must be same size as old bitmap")
        store(self, "_bitmap", bitmap)
        mark(self, _WHOLE)

    pixel_shader = attribute(lambda self: self._shader, _set_shader)
    bitmap = attribute(lambda self: self._bitmap, _set_bitmap)

    def _tile(self, index):
        me = at(self)
        place = pixel_place(index, fields[me + _COLUMNS], fields[me + _ROWS])
        return fields[fields[me + _TILES] + place]

    __getitem__ = timed2(_tile)

    @timed3
    def __setitem__(self, index, tile):
        me = at(self)
        columns = fields[me + _COLUMNS]
        place = pixel_place(index, columns, fields[me + _ROWS])
        last = min(255, fields[me + _TILE_COUNT] - 1)
        fields[fields[me + _TILES] + place] = within(tile, 0, last, "tile")
        width, height = fields[me + _TILE_WIDTH], fields[me + _TILE_HEIGHT]
        x, y = place % columns * width, place // columns * height
        include(me + _DIRTY, x, y, x + width, y + height)
        fields[me + _CHANGES] |= _PART


class Group:
    """48 bytes and a list. A subclass has 32 more, and attributes of its own."""

    @timed
    def __init__(self, *, scale=1, x=0, y=0):
        me = fresh(self)
        fields[me + _SCALE] = within(scale, 1, 32767, "scale")
        fields[me + _X], fields[me + _Y] = integer(x), integer(y)
        store(self, "_native", ([],) if type(self) is Group else ([], padding(48)))

    @timed3
    def __setattr__(self, name, value):
        if type(self) is Group:
            raise AttributeError("can't set attribute '%s'" % name)
        store(self, name, value)

    x = _setting(_X, _MOVED, integer)
    y = _setting(_Y, _MOVED, integer)
    scale = _setting(_SCALE, _MOVED, integer)
    hidden = _setting(_HIDDEN, _WHOLE, bool)

    def _adopt(self, layer):
        _ready(self)
        if not isinstance(layer, (TileGrid, Group)):
            raise ValueError("Layer must be a Group or TileGrid subclass")
        if fields[_ready(layer) + IN_GROUP]:
            raise ValueError("Layer already in a group")
        fields[at(layer) + IN_GROUP] = 1
        mark(layer)
        return layer

    def _release(self, layer):
        fields[at(layer) + IN_GROUP] = 0
        _include_shown(at(self) + _DIRTY, layer)
        return layer

    def _pop(self, i=-1):
        return self._release(self._native[0].pop(integer(i)))

    @timed3
    def insert(self, index, layer):
        members = self._native[0]
        within(index, -len(members), len(members), "index", IndexError)
        members.insert(index, self._adopt(layer))

    @timed3
    def __setitem__(self, index, layer):
        old = self._native[0][integer(index)]
        self._native[0][index] = self._adopt(layer)
        self._release(old)

    @timed2
    def remove(self, layer):
        self._pop(self._native[0].index(layer))

    pop = __delitem__ = timed2(_pop)
    append = timed2(lambda self, layer: self._native[0].append(self._adopt(layer)))
    index = timed2(lambda self, layer: self._native[0].index(layer))
    __getitem__ = timed2(lambda self, index: self._native[0][integer(index)])
    __len__ = timed2(lambda self: len(self._native[0]))


def _include_shown(area, layer):
    if type(layer) is TileGrid:
        old = at(layer) + _SHOWN
    else:
        old = at(layer) + _DIRTY
        for member in layer._native[0]:
            _include_shown(area, member)
    include(area, fields[old], fields[old + 1], fields[old + 2], fields[old + 3])


def _redraw_stored(area, redraw):
    if fields[area] != fields[area + 2]:
        redraw(fields[area], fields[area + 1], fields[area + 2], fields[area + 3])
        fields[area + 2] = fields[area]


def refresh(group, redraw, x=0, y=0, scale=1, hidden=0):
    """Call redraw(x1, y1, x2, y2) for each rectangle that the device would send."""
    me = at(group)
    x += scale * fields[me + _X]
    y += scale * fields[me + _Y]
    scale *= fields[me + _SCALE]
    hidden |= fields[me + _HIDDEN]
    _redraw_stored(me + _DIRTY, redraw)
    art_changed = frame[0] == frame[1]
    for layer in group._native[0]:
        if type(layer) is not TileGrid:
            refresh(layer, redraw, x, y, scale, hidden)
        elif art_changed or fields[at(layer) + _CHANGES]:
            _refresh_grid(layer, redraw, x, y, scale, hidden)


def _refresh_grid(grid, redraw, x, y, scale, hidden):
    me, sheet = at(grid), at(grid._bitmap)
    changes, shown, dirty = fields[me + _CHANGES], me + _SHOWN, me + _DIRTY
    fields[me + _CHANGES] = 0
    if hidden or fields[me + _HIDDEN]:
        _redraw_stored(shown, redraw)
        fields[dirty + 2] = fields[dirty]
        return
    if grid._bitmap._data is None:
        fault("a bitmap on the screen has been deinitialized")
    x += scale * fields[me + _X]
    y += scale * fields[me + _Y]
    width = fields[me + _COLUMNS] * fields[me + _TILE_WIDTH]
    height = fields[me + _ROWS] * fields[me + _TILE_HEIGHT]
    right, bottom = x + scale * width, y + scale * height
    part = dirty
    if fields[sheet + CHANGED_IN] == frame[0]:
        changes |= _PART if fields[me + _TILE_COUNT] == 1 else _WHOLE
        part = sheet + DIRTY
    if fields[at(grid._shader) + CHANGED_IN] == frame[0] or fields[shown] == fields[shown + 2]:
        changes |= _WHOLE
    if changes & _MOVED:
        # One rectangle around the old and the new place, if that is no more than the two apart.
        across = max(right, fields[shown + 2]) - min(x, fields[shown])
        down = max(bottom, fields[shown + 3]) - min(y, fields[shown + 1])
        if across * down > 2 * width * height:
            _redraw_stored(shown, redraw)
        include(shown, x, y, right, bottom)
        _redraw_stored(shown, redraw)
    elif changes & _WHOLE:
        redraw(x, y, right, bottom)
    elif changes & _PART:
        left, top = x + scale * fields[part], y + scale * fields[part + 1]
        redraw(left, top, x + scale * fields[part + 2], y + scale * fields[part + 3])
    fields[dirty + 2] = fields[dirty]
    fields[shown + 2] = fields[shown]
    include(shown, x, y, right, bottom)
