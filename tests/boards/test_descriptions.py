"""boards.txt agrees with CircuitPython's own account of each board, and the manual with both."""

import re
import tomllib
from importlib.metadata import distribution

import pytest

from firmware.boards import settings
from firmware.boards.setup import describe
from host_sim.boards import BOARDS, EXAMPLE, identify
from tests.conftest import ROOT
from tests.vm.hardware import hardware
from tests.vm.install import flash_drive

MANUAL = (ROOT / "docs/adding-a-board.md").read_text(encoding="utf-8")
NEEDED = {"title", "chip", "size", "buttons", "names", "restart"}
OPTIONAL = {"rotation", "brightness", "register", "stick", "sound", "battery"}


def stub(board_id):
    """What circuitpython-stubs generated from the board's folder in CircuitPython's source."""
    path = f"board_definitions/{board_id}/__init__.pyi"
    return distribution("circuitpython-stubs").locate_file(path).read_text(encoding="utf-8")


@pytest.mark.parametrize("board_id", BOARDS)
def test_a_description_is_whole(board_id):
    entry, board = describe(board_id), BOARDS[board_id]
    assert NEEDED <= entry.keys() <= NEEDED | OPTIONAL
    assert len(entry["buttons"].split()) == 8
    assert board.size in ((160, 128), (240, 240), (320, 240))
    assert len(set(board.button_names)) == 4 and max(map(len, board.button_names)) <= 6


@pytest.mark.parametrize("board_id", BOARDS)
def test_circuitpython_has_the_boards_pins_and_modules(board_id):
    text, entry = stub(board_id), describe(board_id)
    assert {"SAMD51": "port: atmel-samd", "RP2040": "port: raspberrypi"}[entry["chip"]] in text
    assert "\nDISPLAY: " in text
    assert hardware(board_id)["pins"].keys() <= set(re.findall(r"(\w+): microcontroller.Pin", text))
    needed = set("analogio binascii bitmaptools displayio keypad nvm storage traceback".split())
    needed |= {"audiocore", "audioio"} if " " in entry.get("sound", "") else {"pwmio"}
    assert needed <= set(re.search("Included modules: (.*)", text)[1].split(", "))


def row(board_id):
    entry = describe(board_id)
    sound = ("No", "Buzzer", "Speaker")[len(entry.get("sound", "").split())]
    battery = "Yes" if "battery" in entry else "No"
    cells = [entry["title"], f"`{board_id}`", entry["chip"], entry["size"], entry["names"]]
    return f"| {' | '.join([*cells, sound, battery, entry['restart']])} |\n"


def test_the_manual_has_a_row_for_each_board():
    table = "---|\n" + "".join(map(row, BOARDS)) + "\n"
    assert table in MANUAL, "The table should be:\n" + table


def test_the_manual_has_the_example_and_every_key():
    assert f"```toml\n{EXAMPLE}```" in MANUAL and tomllib.loads(EXAMPLE)
    for key in NEEDED | OPTIONAL | {"FREECELL_" + key for key in settings.KEYS.split()}:
        assert f"`{key}`" in MANUAL


def test_the_game_fits_the_picopads_drive(tmp_path):
    """Its 2 MB of flash hold 1,536 KB of firmware and 4 KB of nvm, and the FAT takes 20 KB."""
    drive = flash_drive(tmp_path / "CIRCUITPY", "pajenicko_picopad")
    # A cluster is 512 bytes, and a folder has 32 for each of up to three entries a file.
    sizes = [
        path.stat().st_size if path.is_file() else 96 * (2 + len(list(path.iterdir())))
        for path in drive.rglob("*")
    ]
    assert sum(-(-size // 512) * 512 for size in sizes) <= (2048 - 1536 - 4 - 20) * 1024


def test_the_manuals_home_made_picopad_is_a_picopad():
    text = re.findall(r"(?s)```toml\n(.*?)```", MANUAL)[1]
    board = identify("raspberry_pi_pico", text.encode())
    assert board._replace(title="Picopad", libraries=()) == BOARDS["pajenicko_picopad"]
