"""The crash screen appears, and can be read, whichever other file is missing or broken."""

import os
import re

import pytest

from firmware import VERSION
from tests.conftest import ROOT
from tests.vm.handheld import Handheld, run_alone

# Plants a fault in the first frame, in case the game gets that far, and prints the crash screen.
WATCH = """
import displayio
def look():
    if not ("crash" in harness.modules or "firmware.crash" in harness.modules):
        raise RuntimeError("planted")
    harness.panel.after_drawing = None
    root = harness.panel.root
    print("SHOWN", "console" if root is displayio.CIRCUITPYTHON_TERMINAL else "drawn")
    for index in range(len(root)):
        grid = root[index]
        dots = grid.bitmap
        assert grid.x + dots.width <= harness.panel.width
        assert grid.y + dots.height <= harness.panel.height
        print("LINE", *(
            sum(dots[x, y] << y for y in range(dots.height)) for x in range(dots.width - 1)
        ))
    raise SystemExit
harness.panel.after_drawing = look
execfile("code.py", {"__name__": "__main__"})
"""


def read_screen(vm, drive, board="pybadge", font="font160.txt", heap_kb=None):
    """The words on the crash screen, read back from its pixels, or else from its console."""
    (drive / "trial.py").write_text(WATCH)
    output = run_alone(vm, board, drive, heap_kb, files=["trial.py"], stop_at=5000)
    if "SHOWN drawn" not in output:
        return "console: " + output if "SHOWN console" in output else "nothing: " + output
    widths, *rows = (ROOT / "firmware/art" / font).read_text().splitlines()
    columns = [sum((dot == "#") << y for y, dot in enumerate(dots)) for dots in zip(*rows)]
    letters = {}
    for code, width in enumerate(widths[:95]):
        shape, columns = columns[: ord(width) - 48], columns[ord(width) - 48 :]
        if chr(32 + code) == "_":
            shape = [1 << len(rows) - 2] * len(shape)
        letters.setdefault("".join(f" {column}" for column in shape), chr(32 + code))
    shapes = "|".join(sorted(filter(None, letters), key=len, reverse=True))
    lines = re.findall(r"(?m)^LINE(.*)", output)
    return "".join(letters[shape] for line in lines for shape in re.findall(shapes, line))


@pytest.mark.parametrize("damage", ["removed", "corrupted"])
def test_the_crash_screen_needs_no_other_file(vm, drive, damage):
    paths = [
        path
        for folder in ("engine", "firmware", "lib")
        for path in sorted((drive / folder).rglob("*.*"))
        if path != drive / "firmware/crash.mpy"
    ]
    # Each file that a start reads is damaged alone. The others cannot differ, so they go together.
    with Handheld(vm, "pybadge", drive) as handheld:
        read = [path for path in paths if path.relative_to(drive).as_posix() in handheld.files_read]
    assert {"__init__.mpy", "main.mpy", "boards.txt", "font160.txt"} <= {p.name for p in read}
    failures = {}
    for group in [*([path] for path in read), [path for path in paths if path not in read]]:
        whole = {path: path.read_bytes() for path in group}
        for path in group:
            path.unlink()
            if damage == "corrupted":
                path.write_bytes(b"\xff" * len(whole[path]))
        text = read_screen(vm, drive)
        for path in group:
            path.write_bytes(whole[path])
        start = "console: " if group[0].name == "font160.txt" else "Sorry, a fault in FreeCell"
        if not (text.startswith(start) and "Sorry" in text and "install" in text):
            failures[group[0].relative_to(drive).as_posix()] = text
    assert not failures


@pytest.mark.parametrize(
    ("board", "font"), [("pybadge", "font160.txt"), ("pajenicko_picopad", "font240.txt")]
)
def test_it_names_the_version_and_the_place_and_the_buttons(vm, drive, board, font):
    # Source has line numbers, as a debug install does.
    (drive / "firmware/app.py").write_text(
        "def App(*_):\n    deal_out()\ndef deal_out():\n    [][0]"
    )
    text = read_screen(vm, drive, board, font)
    assert f"FreeCell {VERSION}" in text and "IndexError: " in text
    assert "In firmware.app, deal_out, line 4" in text
    assert text.endswith("A: go on   B: new game")


@pytest.mark.parametrize("length", [None, 0, 101, 20_000])
def test_a_missing_or_short_pixel_file_asks_for_flash(vm, drive, length):
    path = drive / "firmware/art/pixels160.bin"
    path.unlink() if length is None else os.truncate(path, length)
    assert "The cards for this screen are missing. Run flash again." in read_screen(vm, drive)


@pytest.mark.parametrize("length", [None, 0, 100_000])
def test_the_game_goes_on_without_whole_strips(vm, drive, length):
    path = drive / "firmware/art/strips160.bin"
    path.unlink() if length is None else os.truncate(path, length)
    with Handheld(vm, "pybadge", drive) as player:
        player.pick("Just play").expect("table")
        assert "firmware/draw/tiles.mpy" in player.files_read


@pytest.mark.parametrize(("length", "is_used"), [(None, True), (100_000, False)])
def test_only_a_whole_file_of_slots_is_used(vm, drive, length, is_used):
    if length:
        os.truncate(drive / "firmware/art/slots240.bin", length)
    with Handheld(vm, "pimoroni_picosystem", drive) as player:
        player.pick("Just play").expect("table")
        assert ("firmware/draw/slots.mpy" in player.files_read) == is_used


def test_it_names_a_missing_module_and_gives_no_false_line(vm, drive):
    (drive / "firmware/app.mpy").unlink()
    text = read_screen(vm, drive)
    assert "no module named 'firmware.app'" in text
    assert "In firmware." in text and "line" not in text


def test_it_is_drawn_in_a_heap_that_is_all_but_full(vm, drive):
    (drive / "firmware/app.py").write_text(
        "kept = None\n"
        "def App(*_):\n"
        "    global kept\n"
        "    spare = bytearray(20 * 1024)\n"
        "    while spare:\n"
        "        kept = kept, bytearray(200)\n"
    )
    text = read_screen(vm, drive, "pajenicko_picopad", "font240.txt", heap_kb=120)
    assert text.startswith("Sorry") and "MemoryError" in text
