"""The real game on a flashed drive, with the owner's files and our own sources beside it."""

import ast
import importlib
import re
import shutil

import pytest

from host_sim.build.payload import module_name
from tests.conftest import ROOT
from tests.flash.conftest import flash, make_drive, put
from tests.vm.handheld import Handheld, run_alone

SOURCES = sorted(
    path.relative_to(ROOT).as_posix()
    for package in ("engine", "firmware")
    for path in (ROOT / package).rglob("*.py")
)
START = "import sys, engine, firmware\nsys.path[:] = ['/firmware/lib']\n"


def flashed(root, files=None, debug=False):
    flash(make_drive(root, files), debug=debug)
    for path in root.rglob("*.mpy"):
        path.write_bytes(b"M" + path.read_bytes()[1:])
    return root


def run(vm, drive, source):
    return run_alone(vm, "pybadge", put(drive, {"trial.py": source.encode()}), files=["trial.py"])


def play_a_little(vm, drive):
    """Leaves the first screen, asks for a hint, and opens a page. Gives the files read."""
    with Handheld(vm, "pybadge", drive) as player:
        player.tap("down a")
        player.settle()
        player.tap("select")
        player.pick("Help")
        player.pick("The rules")
        assert not player.get("session.crashed")
        return player.files_read


def test_the_owners_modules_never_stand_in_for_the_games(vm, tmp_path):
    names = ("adafruit_display_text", "adafruit_displayio_layout", "array", "binascii", "os")
    theirs = {f"{at}{name}.py": b"raise OSError" for at in ("", "lib/") for name in names}
    drive = flashed(tmp_path / "CIRCUITPY", theirs)
    read = play_a_little(vm, drive)
    assert "firmware/lib/adafruit_display_text/__init__.mpy" in read
    assert all((drive / name).exists() for name in theirs)
    assert "engine/_constants.mpy" not in read, "only a source file needs it"


@pytest.mark.parametrize("half", [0, 1])
def test_the_game_plays_with_half_of_its_modules_as_source(vm, tmp_path, half):
    drive = flashed(tmp_path / "CIRCUITPY", debug=True)
    for name in SOURCES[half::2]:
        shutil.copy(ROOT / name, drive / name)
    assert play_a_little(vm, drive) & set(SOURCES)


def test_every_name_that_a_source_file_takes_from_a_compiled_one_is_there(vm, tmp_path):
    modules = {module_name(name) for name in SOURCES}
    wanted = set()
    for name in SOURCES:
        tree = ast.parse((ROOT / name).read_bytes())
        aliases = {}
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and node.module in modules:
                for alias in node.names:
                    wanted.add((node.module, alias.name))
                    aliases[alias.asname or alias.name] = f"{node.module}.{alias.name}"
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and aliases.get(ast.unparse(node.value)) in modules:
                wanted.add((aliases[node.value.id], node.attr))
    trial, expected = START, []
    for module, name in sorted(wanted):
        value = getattr(importlib.import_module(module), name, None) if name.isupper() else None
        if type(value) is int:
            trial += f"from {module} import {name}\nprint({name})\n"
            expected.append(str(value))
    assert (
        len(expected) > 50
        and run(vm, flashed(tmp_path / "d", debug=True), trial).split() == expected
    )


def test_a_debug_install_gives_the_line_of_the_source(vm, tmp_path):
    trial = START + "from engine.rules import is_won\nis_won(None)"
    frame = r'File "engine.rules", line (\d+), in is_won'
    line = int(re.search(frame, run(vm, flashed(tmp_path / "d", debug=True), trial))[1])
    tree = ast.parse((ROOT / "engine/rules.py").read_bytes())
    (function,) = (node for node in tree.body if getattr(node, "name", "") == "is_won")
    assert function.lineno < line <= function.end_lineno
