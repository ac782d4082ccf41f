"""Shown after an unexpected exception. Any other file may be the cause, so this one needs none.

That is why it repeats a few numbers of events.py, and draws its letters by itself.
"""

import time
import traceback

import displayio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    from firmware.device import Device

_A, _B, _POINTER_UP, _RELEASED = 4, 5, 18, 32
_UNDERSCORE = ord("_") - 32
_DARK_MS, _TICKS_MASK = 120_000, 0x1FFFFFFF


class Crash:
    name = "crash"
    tools = 0
    takes_digits = False

    def __init__(self, device: "Device", error: "Any") -> None:
        self.device = device
        device.tone(0)
        self.text = show(
            device.display,
            error,
            "Your game goes on from its last good state. If this comes back, install it again.\n"
            "%s: go on   %s: new game" % device.button_names[:2],
        )
        device.light(50)
        self.now = device.ticks()
        self.dark = False

    def poll(self) -> "bool | None":
        """Whether the player wants a new game, or None while there is no answer."""
        device = self.device
        event = device.poll()
        if event < 0 or event & _RELEASED:
            if not self.dark and device.ticks() - self.now & _TICKS_MASK > _DARK_MS:
                self.dark = True
                device.light(0)
            return None
        self.now = device.ticks()
        if self.dark:
            self.dark = False
            device.light(50)
        elif event & 31 == _POINTER_UP:
            # Only a click on the words "new game", at the lower right, leaves the game.
            width, height = device.display.width, device.display.height
            return (event >> 8 & 1023) > width // 2 and event >> 18 > height * 7 // 8
        elif event in (_A, _B):
            return event == _B
        return None


def halt(display: "Any", error: "Any") -> "NoReturn":
    """For a game that cannot start. If code.py ended, the console would replace the message."""
    show(display, error, "Please install the game again.")
    while True:
        time.sleep(60)


def show(display: "Any", error: "Any", text: str) -> str:
    """Report the fault on the console and the display, with `text` below. Returns the words."""
    traceback.print_exception(error)
    try:
        from firmware import VERSION
    except Exception:
        VERSION = "(version unknown)"
    cause = ("%s: %s" % (type(error).__name__, error)).replace("\n", " ")[:80]
    text = "Sorry, a fault in FreeCell %s\n%s\n%s\n%s" % (VERSION, cause, _place(error), text)
    if hasattr(display, "width"):  # A released display is not None, but has no attributes.
        display.root_group = None
        try:
            display.root_group = _draw(text, display.width, display.height)
        except Exception:
            # No font, or no memory. A handheld can still show its console.
            display.root_group = getattr(displayio, "CIRCUITPYTHON_TERMINAL", None)
            print(text)
        display.refresh()
    else:
        print(text)
    return text


def _place(error: "Any") -> str:
    """The innermost frame of our own code, as "In firmware.app, step, line 12"."""
    text = ""
    for line in "".join(traceback.format_exception(error)).split("\n"):
        if line.startswith('  File "'):
            _, name, rest = line.replace("\\", "/").replace("/", ".").split('"', 2)
            start = max(name.rfind("firmware."), name.rfind("engine."))
            if start >= 0 or not text:
                number, _, function = rest.strip().partition(", in ")
                # Only a debug install has line numbers. Any other calls every line 1.
                number = "" if number == ", line 1" else number
                function = function.replace("<module>", "its import")
                name = name[max(start, 0) :]
                text = "In %s, %s%s" % (name[:-3] if name[-3:] == ".py" else name, function, number)
    return text


def _draw(text: str, width: int, height: int) -> displayio.Group:
    """A small bitmap a line, and the font a row at a time, because memory may be short."""
    name = __file__[: __file__.rfind("crash")] + "art/font%d.txt" % min(width, 240)
    with open(name) as file:
        widths = [ord(letter) - 48 for letter in file.readline().rstrip()]
        rows = sum(1 for _ in file)
    if rows < 8:
        raise ValueError(name)
    lines = _wrap(text, widths, width - 8)
    # The last line says what to press, so it stays at the foot whatever else must go.
    lines = lines[:-1][: (height - 8) // (rows + 2) - 1] + lines[-1:]
    palette = displayio.Palette(2)
    palette[1] = 0xFFFFFF
    group = displayio.Group()
    bitmaps = []
    for index, line in enumerate(lines):
        size = sum(widths[code] for code in line) + 1
        bitmaps.append(displayio.Bitmap(size, rows, 2))
        last = index == len(lines) - 1
        x, y = ((width - size) // 2, height - rows - 3) if last else (4, 4 + index * (rows + 2))
        group.append(displayio.TileGrid(bitmaps[-1], pixel_shader=palette, x=x, y=y))
    starts = [sum(widths[:code]) for code in range(len(widths))]
    with open(name) as file:
        file.readline()
        for y, row in enumerate(file):
            for bitmap, line in zip(bitmaps, lines):
                x = 0
                for code in line:
                    for index in range(starts[code], starts[code] + widths[code]):
                        # The font has a symbol in the place of the underscore.
                        if y == rows - 2 if code == _UNDERSCORE else row[index] == "#":
                            bitmap[x, y] = 1
                        x += 1
    return group


def _wrap(text: str, widths: "list[int]", width: int) -> "list[list[int]]":
    """Lines of places in the font. A word breaks only if it is wider than a line."""
    lines: list[list[int]] = []
    for paragraph in text.split("\n"):
        line: list[int] = []
        for letter in paragraph:
            # In the places of these signs, the font has symbols or nothing.
            if not " " <= letter <= "z" or letter in '*<>^`@$\\"':
                letter = " "
            line.append(ord(letter) - 32)
            if sum(widths[code] for code in line) > width:
                spaces = [index for index, code in enumerate(line) if code == 0]
                cut = spaces[-1] + 1 if spaces else len(line) - 1
                lines.append(line[:cut])
                line = line[cut:]
        lines.append(line)
    return lines
