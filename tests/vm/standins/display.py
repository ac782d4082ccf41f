"""The display and its bus. It counts the pixels that it would send."""

from . import options
from .bitmaps import frame
from .layers import IN_GROUP, Group, mark, refresh
from .native import Native, at, attribute, fault, fields, of_type, timed, timed3, within
from .pins import SPI, claim

CIRCUITPYTHON_TERMINAL = Group()


class Panel:
    """The harness's view of the screen."""

    width = height = rotation = 0
    backlight = "pwm"  # or "fixed", or "none"
    asleep = False
    bus = None
    wiring = None  # of a display that Python made: what its bus and its driver were given
    root = None
    all_dirty = auto_refresh = True
    brightness = light = 1  # what was asked for, and what the backlight gives
    pixels = 0
    columns = rows = 0  # of the window
    offsets = (0, 0)
    after_drawing = None  # called when pixels have been sent


panel = Panel()


def _redraw(x1, y1, x2, y2):
    across = min(x2, panel.width) - max(x1, 0)
    down = min(y2, panel.height) - max(y1, 0)
    if across > 0 and down > 0:
        panel.pixels += across * down


def _set_root(display, group):
    if group is panel.root:
        return
    if group is not None:
        if not isinstance(group, Group):
            raise ValueError("Must be a Group subclass.")
        if fields[at(group) + IN_GROUP]:
            raise ValueError("Group already used")
        fields[at(group) + IN_GROUP] = 1
        mark(group)
    if panel.root is not None:
        fields[at(panel.root) + IN_GROUP] = 0
    panel.root, panel.all_dirty = group, True


def _set_brightness(display, level):
    if not 0 <= level <= 1:
        raise ValueError("brightness must be 0-1")
    if panel.backlight == "none":
        raise RuntimeError("Brightness not adjustable")
    panel.brightness = level
    panel.light = level if panel.backlight == "pwm" else int(level > 0.99)


def _set_rotation(display, rotation):
    if rotation % 90:
        raise ValueError("Display rotation must be in 90 degree increments")
    if (rotation - panel.rotation) % 180:
        panel.width, panel.height = panel.height, panel.width
    panel.rotation = rotation % 360


def built_in(width, height, rotation, backlight):
    """board.DISPLAY."""
    panel.width, panel.height, panel.rotation, panel.backlight = width, height, rotation, backlight
    panel.bus = object.__new__(FourWire)
    return object.__new__(BusDisplay)


def release_displays():
    panel.bus = None


def _length(span, axis):
    """Of a window's side, which must lie on the glass. The panel knows of no rotation."""
    first, last = span[0] << 8 | span[1], span[2] << 8 | span[3]
    size = panel.height if axis ^ (panel.rotation // 90 & 1) else panel.width
    if not panel.offsets[axis] <= first <= last < panel.offsets[axis] + size:
        fault("a window is not on the glass")
    return last - first + 1


class FourWire(Native):
    def __init__(
        self, spi_bus, *, command, chip_select, reset=None, baudrate=24_000_000, polarity=0, phase=0
    ):
        of_type(spi_bus, SPI, "spi_bus")
        if panel.bus:
            raise RuntimeError("Too many display busses; forgot displayio.release_displays() ?")
        names = [pin and claim(pin, "digital").name for pin in (command, chip_select, reset)]
        panel.bus, panel.wiring = self, names + [polarity, phase]

    @timed3
    def send(self, command, data):
        if within(command, 0, 255, "command") in (0x10, 0x11):
            panel.asleep = command == 0x10
        elif command == 0x2A:
            panel.columns = _length(data, 0)
        elif command == 0x2B:
            panel.rows = _length(data, 1)
        elif command == 0x2C:
            if len(data) != panel.columns * panel.rows:
                fault("the pixels do not fill their window")
            panel.pixels += len(data)
            if panel.after_drawing:
                panel.after_drawing()


class BusDisplay(Native):
    def __init__(
        self,
        display_bus,
        init_sequence,
        *,
        width,
        height,
        colstart=0,
        rowstart=0,
        rotation=0,
        backlight_pin=None,
    ):
        of_type(display_bus, FourWire, "display_bus")
        panel.width, panel.height, panel.rotation = width, height, rotation
        panel.backlight = "pwm" if backlight_pin and claim(backlight_pin, "pwm") else "none"
        panel.offsets = colstart, rowstart
        panel.wiring += [colstart, rowstart, bytes(init_sequence[-5:])]

    bus = attribute(lambda self: panel.bus)
    rotation = attribute(lambda self: panel.rotation, _set_rotation)
    width = attribute(lambda self: panel.width)
    height = attribute(lambda self: panel.height)
    root_group = attribute(lambda self: panel.root, _set_root)
    brightness = attribute(lambda self: float(panel.brightness), _set_brightness)
    auto_refresh = attribute(
        lambda self: panel.auto_refresh, lambda self, on: setattr(panel, "auto_refresh", bool(on))
    )

    @timed
    def refresh(self, *, target_frames_per_second=None, minimum_frames_per_second=0):
        before = panel.pixels
        if panel.root is not None and options["count_pixels"]:
            refresh(panel.root, _redraw)
        if panel.all_dirty:
            panel.pixels, panel.all_dirty = before + panel.width * panel.height, False
        frame[0] += 1
        if panel.after_drawing:
            panel.after_drawing()
        return True
