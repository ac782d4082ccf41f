"""Reads a home-made handheld's description from settings.toml, on the device and in `flash`.

os.getenv is not used: its answers differ between CircuitPython 9 and 10, it misses keys after a
byte order mark or a [table], and it cannot list the keys, so a misspelt one would go unnoticed.
"""

from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

# Lists are long strings, because the device keeps every short string for good.
_BUTTONS = const("UP DOWN LEFT RIGHT A B START SELECT")
_NEEDED = const("DRIVER SIZE SCK MOSI DC UP DOWN LEFT RIGHT A B START")
_PINS = "SCK MOSI DC CS RESET BACKLIGHT BUZZER " + _BUTTONS
_CHOICES = const("""DRIVER ST7789 ST7735
SIZE 160X128 240X240 320X240
ROTATION 0 90 180 270
BGR 0 1
INVERT 0 1""")
KEYS = "DRIVER SIZE ROTATION BGR INVERT ROWSTART COLSTART NAMES " + _PINS


def read(data: bytes, pins: "Mapping[str, object]") -> "dict[str, str]":
    """The FREECELL_ keys in lower case without that prefix, checked and with their defaults.

    `pins` gives each of the board's pins by name, and one pin may have several names.
    Empty if there are no such keys. Raises ValueError with a sentence that names a wrong key.
    """
    given = _parse(data)
    if not given:
        return given
    missing = ["FREECELL_" + key for key in _NEEDED.split() if key not in given]
    if missing:
        raise ValueError("settings.toml lacks %s." % ", ".join(missing))
    for line in _CHOICES.split("\n"):
        key, *choices = line.split()
        if given.get(key, choices[0]) not in choices:
            raise _wrong(key, "must be one of " + ", ".join(choices).replace("X", "x"))
    used: dict[object, str] = {}
    for key in _PINS.split():
        if key in given:
            pin = given[key]
            if pin not in pins:
                raise _wrong(key, "is %s, which is not a pin of this board" % pin)
            if pins[pin] in used:
                raise _wrong(key, "is %s, and so is FREECELL_%s" % (pin, used[pins[pin]]))
            used[pins[pin]] = key
    for key in "ROWSTART COLSTART".split():
        if not (given.get(key, "0").isdigit() and int(given.get(key, 0)) <= 240):
            raise _wrong(key, "must be a number from 0 to 240")
    if "NAMES" in given:
        names = [name.strip() for name in given["NAMES"].split(",")]
        count = 4 if "SELECT" in given else 3
        if not count <= len(names) <= 4 or not all(0 < len(n) <= 6 and "?" not in n for n in names):
            many = "four" if count == 4 else "three"
            raise _wrong(
                "NAMES", "must be %s names of 1 to 6 ASCII letters, with commas between" % many
            )
        given["NAMES"] = ", ".join(names[:count])
    elif "SELECT" not in given:
        given["NAMES"] = "A, B, Start"
    return _complete({key.lower(): value for key, value in given.items()})


def _parse(data: bytes) -> "dict[str, str]":
    """The values by key, in upper case but for the names. The owner's other keys are ignored."""
    given: dict[str, str] = {}
    # An editor or a web page may have put in curly quotes, fixed spaces or a times sign.
    for fancy, plain in zip("\u201c\u201d\u2018\u2019\u00a0\u00d7", "\"\"'' x"):
        data = data.replace(fancy.encode(), plain.encode())
    # Dropping zeros and replacing what is not ASCII reads the file in whatever encoding it has.
    text = bytes(byte if byte < 128 else 63 for byte in data if byte).decode()
    for line in text.replace("\r", "\n").split("\n"):
        key, _, value = line.lstrip("? \t").partition("=")
        key, value = key.strip(" \t\"'").upper(), value.strip()
        if not key.startswith("FREECELL_"):
            if key[:1] not in "#[" and _is_nearly_ours(key):
                raise ValueError(
                    "In settings.toml, %s should perhaps begin with FREECELL_." % key[:30]
                )
            continue
        if "=" in value.partition("#")[0] and "FREEC" in value.partition("#")[0].upper():
            raise _wrong(key[9:], "has another key on its line. Give each a line of its own")
        key = key[9:]
        if key not in KEYS.split():
            raise _wrong(key, 'is not a key that the game knows, or lacks its "="')
        if value[:1] in ('"', "'"):
            value = value[1:].partition(value[0])[0]
        else:
            value = value.partition("#")[0]
        value = value.strip()
        if key != "NAMES":
            value = value.upper().replace("BOARD.", "")
            value = value.replace("TRUE", "1").replace("FALSE", "0").replace(" ", "")
        if key == "DRIVER":
            value = value.rstrip("RSVW")  # ST7735R, ST7735S and ST7789VW need no other driver.
        if value and given.setdefault(key, value) != value:
            raise _wrong(key, "is given twice")
    return given


def _is_nearly_ours(key: str) -> bool:
    """Whether it has our first word with a slip of a letter or two, or with the wrong marks."""
    letters = "".join([letter for letter in key if letter.isalpha()])
    for name in KEYS.split():
        if letters.endswith(name):
            first, wanted = list(letters[: -len(name)]), "FREECELL"
            missing = 0
            for letter in wanted:
                if letter in first:
                    first.remove(letter)
                else:
                    missing += 1
            if missing <= 2 and missing + len(first) <= 3:
                return True
    return letters.startswith("FREECELL")


def _complete(entry: "dict[str, str]") -> "dict[str, str]":
    """Add the defaults, and the keys that an entry of boards.txt would have."""
    size = entry["size"] = entry["size"].lower()
    large, square = entry["driver"] == "ST7789", size == "240x240"
    if not large and size != "160x128":
        raise _wrong("SIZE", "must be 160x128 for an ST7735")
    # Both controllers are upright by nature, so a wide screen lies on its side.
    if entry.setdefault("rotation", "0" if square else "90") in ("0", "180") and not square:
        raise _wrong("ROTATION", "must be 90 or 270 for a screen of " + size)
    entry.setdefault("rowstart", "80" if square else "0")
    entry.setdefault("colstart", "0")
    entry.setdefault("bgr", "1")
    entry.setdefault("invert", "1" if large else "0")
    entry["library"] = "adafruit_st7789" if large else "adafruit_st7735r"
    entry["buttons"] = " ".join(entry[key] for key in _BUTTONS.lower().split() if key in entry)
    if "buzzer" in entry:
        entry["sound"] = entry["buzzer"]
    if "backlight" not in entry:
        entry["brightness"] = "none"
    return entry


def _wrong(key: str, text: str) -> ValueError:
    return ValueError("In settings.toml, FREECELL_%s %s." % (key, text))
