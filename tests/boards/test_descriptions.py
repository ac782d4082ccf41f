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

MANUAL = (ROOT / "docs/adding-a-board.md").read_text(encoding="utf-8")
NEEDED = {"title", "chip", "size", "buttons", "names", "restart"}
OPTIONAL = {"rotation", "brightness", "register", "stick", "sound", "battery", "off"}


def stub(board_id):
    """What circuitpython-stubs generated from the board's folder in CircuitPython's source."""
    path = f"board_definitions/{board_id}/__init__.pyi"
    return distribution("circuitpython-stubs").locate_file(path).read_text(encoding="utf-8")


@pytest.mark.parametrize("board_id", BOARDS)
def test_a_description_is_whole(board_id):
    entry, board = describe(board_id), BOARDS[board_id]
    assert NEEDED <= entry.keys() <= NEEDED | OPTIONAL
    assert len(entry["buttons"].split()) == 4 + len(set(board.button_names)) >= 7
    assert board.size in ((160, 128), (240, 240), (320, 240))
    assert max(map(len, board.button_names)) <= 6


@pytest.mark.parametrize("board_id", BOARDS)
def test_circuitpython_has_the_boards_pins_and_modules(board_id):
    text, entry = stub(board_id), describe(board_id)
    assert {"SAMD51": "port: atmel-samd", "RP2040": "port: raspberrypi"}[entry["chip"]] in text
    assert "\nDISPLAY: " in text
    assert hardware(board_id)["pins"].keys() <= set(re.findall(r"(\w+): microcontroller.Pin", text))
    needed = set(
        "analogio binascii bitmaptools displayio keypad nvm storage traceback ulab".split()
    )
    needed |= {"audiocore", "audioio"} if " " in entry.get("sound", "") else {"pwmio"}
    assert needed <= set(re.search("Included modules: (.*)", text)[1].split(", "))


def test_the_manual_names_each_board():
    assert all(f"`{board_id}`" in MANUAL for board_id in BOARDS)


def test_the_manual_has_the_example_and_every_key():
    assert f"```toml\n{EXAMPLE}```" in MANUAL and tomllib.loads(EXAMPLE)
    for key in NEEDED | OPTIONAL | {"FREECELL_" + key for key in settings.KEYS.split()}:
        assert f"`{key}`" in MANUAL


def test_the_manuals_home_made_picopad_is_a_picopad():
    text = re.findall(r"(?s)```toml\n(.*?)```", MANUAL)[1]
    board = identify("raspberry_pi_pico", text.encode())
    assert board._replace(title="Picopad", libraries=()) == BOARDS["pajenicko_picopad"]
