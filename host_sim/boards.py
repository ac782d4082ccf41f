"""The boards as the desktop sees them, read by the firmware's own code."""

import re
from pathlib import Path
from typing import NamedTuple

import firmware.boards
from firmware.boards import settings
from firmware.boards.setup import describe
from host_sim.errors import FAILED, CommandError

_FOLDER = Path(firmware.boards.__file__).parent
_HOME_MADE = "home-made"
EXAMPLE = (_FOLDER / "example.toml").read_text(encoding="utf-8")

# A Pico's pins by CircuitPython's names for them, each with its GPIO number. The Pico W lacks the
# ones that its radio takes, but nobody can wire a button to those on either.
_PICO_PINS = {f"GP{number}": number for number in (*range(23), 26, 27, 28)}
_PICO_PINS |= {name: 26 + n for n in range(3) for name in (f"A{n}", f"GP{26 + n}_A{n}")}


class Board(NamedTuple):
    title: str
    size: tuple[int, int]
    button_names: tuple[str, ...]
    restart: str
    dims: bool  # whether the backlight has levels between on and off
    wakes_by_button: bool
    libraries: tuple[str, ...]  # single-file libraries that only this board needs


def _board(entry: dict[str, str]) -> Board:
    width, height = entry["size"].split("x")
    return Board(
        entry["title"],
        (int(width), int(height)),
        tuple(entry["names"].split(", ")),
        entry["restart"],
        "brightness" not in entry,
        entry.get("chip") != "SAMD51",
        tuple(entry.get("library", "").split()),
    )


DEFAULT_BOARD = "pybadge"
BOARDS = {
    board_id: _board(describe(board_id))
    for board_id in re.findall(r"(?m)^\[(.+)\]$", (_FOLDER / "boards.txt").read_text("utf-8"))
    if board_id != _HOME_MADE
}


def identify(board_id: str, settings_toml: bytes | None) -> Board:
    """A board that we know, or else the one that its settings.toml describes."""
    if board_id in BOARDS:
        return BOARDS[board_id]
    is_pico = board_id.startswith("raspberry_pi_pico")
    data = settings_toml or b""
    # Only the board itself knows the pins of another kind, so here any name will do.
    words = re.findall(r"[A-Z]\w*", data.replace(b"\0", b"").decode("ascii", "replace").upper())
    pins = _PICO_PINS if is_pico else {word: word for word in words}
    try:
        entry = settings.read(data, pins)
        if entry and is_pico:
            _check_pico_spi(entry["sck"], entry["mosi"])
    except ValueError as error:
        raise CommandError(f"{error} See docs/adding-a-board.md.", FAILED) from None
    if not entry:
        raise CommandError(
            f"The board {board_id} is not one of {', '.join(BOARDS)}, so the game must be told "
            "about its screen and buttons. Add lines like these to settings.toml on its drive, "
            "with your own pins, and run flash again. docs/adding-a-board.md explains them.\n\n"
            + EXAMPLE.rstrip(),
            FAILED,
        )
    return _board(describe(_HOME_MADE) | entry)


def _check_pico_spi(clock: str, output: str) -> None:
    """In each four GPIOs the third is a clock and the fourth an output; eights alternate ports."""
    port = _PICO_PINS[clock] // 8 % 2
    clocks = [f"GP{n}" for n in sorted(set(_PICO_PINS.values())) if n % 4 == 2]
    outputs = [
        f"GP{n}" for n in sorted(set(_PICO_PINS.values())) if (n % 4, n // 8 % 2) == (3, port)
    ]
    for key, pin, choices in (("SCK", clock, clocks), ("MOSI", output, outputs)):
        if f"GP{_PICO_PINS[pin]}" not in choices:
            raise ValueError(
                f"In settings.toml, FREECELL_{key} is {pin}, but the Pico's SPI needs it to be "
                f"one of {', '.join(choices)}."
            )
