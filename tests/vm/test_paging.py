"""Code is in RAM before the press that needs it."""

import pytest

from tests.vm.handheld import Handheld, run_alone
from tests.vm.planting import plant_game

# About what real CircuitPython leaves the game on a PyBadge.
_PYBADGE_KB = 144

_COMPARE = """
import sys
import firmware.main, firmware.app, firmware.play.play, firmware.table.screen
import firmware.screens, firmware.activities
from firmware._imports import imports
from firmware.loader import release

before = set(sys.modules)
for name in %r:
    __import__(name)
    loaded = set(sys.modules) - before
    if loaded != set(imports(name)) - before:
        print(name, "loads", loaded)
    release(*loaded)
    for module in imports(name):
        count = len(sys.modules)
        __import__(module)
        if len(sys.modules) > count + 1 and not module.startswith("engine.solver"):
            print(module, "comes too early for", name)
    release(*loaded)
print("compared")
"""


def test_the_table_of_imports_says_what_an_import_really_loads(vm, drive):
    rooms = ("screens", "activities", "play", "table", "table/modes")
    paths = [path for room in rooms for path in drive.glob(f"firmware/{room}/*.mpy")]
    names = [".".join(path.relative_to(drive).with_suffix("").parts) for path in paths]
    assert len(names) > 50
    (drive / "trial.py").write_text(
        'import sys\nsys.path.append("firmware/lib")' + _COMPARE % names
    )
    assert run_alone(vm, "pybadge", drive, files=["trial.py"]).strip() == "compared"


@pytest.mark.parametrize(
    "labels",
    [
        ("New game", "Deal now", "New game"),
        ("Journey",),
        ("Puzzles",),
        ("Coach", "Review"),
        ("Statistics", "By grade"),
        ("Settings",),
        ("Help", "The rules"),
    ],
)
def test_the_item_in_focus_opens_with_no_import(vm, drive, labels):
    plant_game(drive, 1)
    with Handheld(vm, "pybadge", drive, _PYBADGE_KB) as player:
        player.moves("6a").wait(3000)
        player.tap("start")
        for label in labels:
            before = player.screen
            player.repeat("down", lambda label=label: player.focus.startswith(label))
            player.count(label, "a")
            assert player.costs[label].pixels and player.costs[label].imports == 0, (before, label)


def test_a_damaged_screen_stops_nothing_until_it_is_opened(vm, drive):
    (drive / "firmware/screens/journey.mpy").write_bytes(b"damaged")
    plant_game(drive, 1)
    with Handheld(vm, "pybadge", drive, _PYBADGE_KB) as player:
        player.moves("6a").wait(3000)
        player.tap("start").repeat("down", lambda: player.focus == "Journey").settle()
        assert "firmware/screens/journey.mpy" in player.files_read
        player.pick("Settings").expect("settings")
