"""Makes the device from the board's description. This runs once, and then leaves RAM.

Hardware is imported only by `connect`, so the desktop can read the descriptions too.
"""

from engine import const
from firmware.loader import release

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.boards.handheld import Handheld

# keypad scans in the background. This holds 16 presses, more than fit into the longest save.
_QUEUE_LENGTH = const(32)
# A change counts once three scans agree. That takes 4 to 6 ms, and hides 9 ms of bounce.
_SCAN_MS = const(2)
_SCANS = const(3)


def describe(name: str) -> "dict[str, str]":
    """The entry of boards.txt with this board id, or an empty one."""
    with open(__file__[: __file__.rfind("setup")] + "boards.txt") as file:
        text = file.read()
    # The last entry must be there, or a damaged file would make every board look unknown.
    if "[home-made]\n" not in text:
        raise ValueError("boards.txt is damaged")
    entry = {}
    for line in text.partition("[" + name + "]\n")[2].partition("\n\n")[0].split("\n"):
        if line:
            key, value = line.split(": ")
            entry[key] = value
    return entry


def connect() -> "Handheld":
    """The board that this runs on. Where the game cannot run, says why and never returns."""
    import board
    import keypad
    import microcontroller
    import storage
    import supervisor
    from digitalio import DigitalInOut

    from firmware.boards.handheld import Handheld
    from firmware.boards.lcd import Lcd

    entry = describe(board.board_id)
    display: Any = getattr(board, "DISPLAY", None)
    # A released display prints as None, but it is another object, and a true one.
    if not (entry and hasattr(display, "width")):
        from firmware.boards.screen import connect

        entry, display = connect(entry, describe("home-made"))
    # A reload keeps the rotation that the last program chose.
    rotation = int(entry.get("rotation", 0))
    if display.rotation != rotation:
        display.rotation = rotation
    display.auto_refresh = False

    def pins(key: str) -> "list[Any]":
        return [getattr(board, name) for name in entry.get(key, "").split()]

    device = Handheld()
    device.name = board.board_id
    device.display = display
    offsets = int(entry.get("colstart", 0)), int(entry.get("rowstart", 0))
    if rotation:
        from firmware.boards.turned_lcd import TurnedLcd

        device.lcd = TurnedLcd(display, *offsets)
    else:
        device.lcd = Lcd(display.bus, *offsets)
    device.button_names = tuple(entry["names"].split(", "))
    device.restart = entry["restart"]
    device.ticks = supervisor.ticks_ms
    device.memory = microcontroller.nvm, storage, supervisor.runtime
    device.has_light_switch = entry.get("brightness") != "none"
    device.dims = "brightness" not in entry
    # Until they are driven low, an amplifier's switch floats and a Wi-Fi chip stays on.
    device.outputs = [DigitalInOut(pin) for pin in pins("sound")[1:] + pins("off")]
    for output in device.outputs:
        output.switch_to_output()
    device.pins, device.has_speaker = pins("sound")[:1], len(pins("sound")) > 1
    device.wakes_by_button = entry.get("chip") != "SAMD51"
    device.event = keypad.Event()
    options: dict[str, Any] = {
        "interval": _SCAN_MS / 1000,
        "debounce_threshold": _SCANS,
        "max_events": _QUEUE_LENGTH,
    }
    # A description lists the buttons in the order of their event codes.
    if "register" in entry:
        clock, data, latch = pins("register")
        keys = entry["buttons"].split()
        device.buttons = bytes(keys.index(key) for key in sorted(keys) if key != "-")
        device.keys = keypad.ShiftRegisterKeys(
            clock=clock,
            data=data,
            latch=latch,
            key_count=len(device.buttons),
            value_when_pressed=True,
            **options,
        )
    else:
        device.buttons, device.wake_pins = range(8), pins("buttons")
        device.keys = keypad.Keys(device.wake_pins, value_when_pressed=False, **options)
    if "stick" in entry:
        from firmware.boards.stick import Stick

        device.stick = Stick(*pins("stick"))
    if "battery" in entry:
        from analogio import AnalogIn

        pin, divider, drop = entry["battery"].split()
        device.cell = AnalogIn(getattr(board, pin)), int(divider), int(drop)
    release(__name__)
    return device
