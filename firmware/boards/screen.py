"""Gets a screen where the board brings none. A ready-made handheld seldom loads this."""

import time

import board
import microcontroller
import supervisor

from firmware.boards.settings import read
from firmware.loader import release

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn


def connect(entry: "dict[str, str]", defaults: "dict[str, str]") -> "tuple[dict[str, str], Any]":
    """The description and the display. If there can be none, says why and never returns."""
    if entry:
        _reset()
    try:
        with open("/settings.toml", "rb") as file:
            data = file.read()
    except OSError:
        data = b""
    pins = {name: getattr(board, name) for name in dir(board)}
    pins = {name: pin for name, pin in pins.items() if isinstance(pin, microcontroller.Pin)}
    try:
        entry = read(data, pins)
        if not entry:
            raise ValueError(
                "FreeCell does not know the board %s. Describe its screen and buttons in "
                "settings.toml: see docs/adding-a-board.md." % board.board_id
            )
        display = _open(entry)
    except ValueError as error:
        _refuse(str(error))
    defaults.update(entry)
    # These modules have done their work, so they are not kept in RAM.
    type(display).__init__ = None  # It would keep the driver's.
    release(__name__, "firmware.boards.settings", entry["library"])
    return defaults, display


def _open(entry: "dict[str, str]") -> "Any":
    import busio
    import displayio
    import fourwire

    def pin(key: str) -> "Any":
        return getattr(board, entry[key]) if key in entry else None

    try:
        library = __import__(entry["library"])
    except ImportError:
        raise ValueError(
            "The driver that FREECELL_DRIVER names is not installed. Run flash again."
        ) from None
    displayio.release_displays()  # The last run's display still holds the pins.
    try:
        spi = busio.SPI(pin("sck"), pin("mosi"))
    except ValueError:
        raise ValueError(
            "In settings.toml, FREECELL_SCK and FREECELL_MOSI are not the clock and the output "
            "of one SPI port."
        ) from None
    # Without a select line, a controller keeps in step only if the clock rests high.
    mode = 0 if "cs" in entry else 1
    bus = fourwire.FourWire(
        spi, command=pin("dc"), chip_select=pin("cs"), reset=pin("reset"), polarity=mode, phase=mode
    )
    width, height = entry["size"].split("x")
    driver = library.ST7789 if entry["driver"] == "ST7789" else library.ST7735R
    return driver(
        bus,
        width=int(width),
        height=int(height),
        backlight_pin=pin("backlight"),
        **{key: int(entry[key]) for key in "rotation rowstart colstart bgr invert".split()},
    )


def _reset() -> "NoReturn":
    """The last program released the board's own display, and only a reset brings that back."""
    if supervisor.runtime.run_reason == supervisor.RunReason.STARTUP:
        _refuse("The screen was released before the game began. Run flash again.")
    print("The last program released the screen. Restarting in 10 seconds.")
    # A write from the computer begins this wait again, so the reset does not cut an install short.
    time.sleep(10)
    microcontroller.reset()
    raise SystemExit


def _refuse(text: str) -> "NoReturn":
    """Say it now, and again to each serial console that connects. A new install ends this."""
    print(text)
    display: Any = getattr(board, "DISPLAY", None)
    if hasattr(display, "width"):
        display.auto_refresh = True  # code.py has stopped it showing the console.
    heard = supervisor.runtime.serial_connected
    while True:
        time.sleep(1)
        if supervisor.runtime.serial_connected and not heard:
            print(text)
        heard = supervisor.runtime.serial_connected
