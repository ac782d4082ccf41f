"""All that each earlier release's manual offered still works."""

import doctest
import json
import shlex
import subprocess
from binascii import crc32
from pathlib import Path

import pytest
from PIL import Image

from host_sim.cli.arguments import parse
from host_sim.simulator.script import Script
from tests.firmware.player import case

HERE = Path(__file__).parent
# Commands with their input, and the status and output that those releases gave.
RECORDED = [then for n in "12" for then in json.loads((HERE / f"commands-{n}.json").read_bytes())]
# From the second release: the CRC-32 of each table above its band of text.
TABLES = json.loads((HERE / "tables-2.json").read_bytes())
BOARDS = ["pybadge", "pygamer", "pimoroni_picosystem", "seeeduino_wio_terminal"]


def is_within(old, new):
    """Whether a JSON value is as it was, but for new keys."""
    if isinstance(old, dict):
        return all(key in new and is_within(value, new[key]) for key, value in old.items())
    return old == new


@pytest.mark.parametrize("release", [1, 2])
def test_the_examples_of_the_engine(release):
    failed, attempted = doctest.testfile(str(HERE / f"engine-{release}.txt"), module_relative=False)
    assert attempted and not failed


@pytest.mark.parametrize("then", RECORDED, ids=lambda then: then["command"][-50:])
def test_a_command_answers_as_it_did(run, then):
    status, output, _ = run(*shlex.split(then["command"]), stdin=then["input"])
    assert status == then["status"]
    if "json" in then:
        assert is_within(then["json"], json.loads(output))
    else:
        assert output == then["output"]


def test_the_pipe_through_fc_solve(ask, fc_solve, run):
    board = run("deal", 617)[1]
    solved = subprocess.run([fc_solve, "-m", "-snx"], input=board, capture_output=True, text=True)
    assert ask("replay", 617, "--moves", "-", stdin=solved.stdout)["status"] == "won"


def test_solve_keeps_its_keys(ask):
    answer = ask("solve", 1, "--autoplay", "off")
    assert answer["verdict"] == "winnable" and answer["positions"] > 0
    assert ask("replay", 1, *answer["moves"], "--autoplay", "off")["status"] == "won"


def test_the_screenshot_example(run):
    assert run("script", 1, "--do", "click:3D click:2C settle", "--screenshot", "table.png")[0] == 0
    with Image.open("table.png") as image:
        assert image.size == (160, 128)


@pytest.mark.parametrize(
    ("steps", "screen", "cell"),
    [
        ("up down left right a a", "table", "6S"),
        ("right a b left key:enter key:space", "table", "6S"),
        ("click:6S click:6S hold:b:900", "table", None),
        ("drag:6S:a b hold:select:900 wait:500", "table", "6S"),
        *((f"key:a key:a key:{undo}", "table", None) for undo in ("z", "b", "backspace", "ctrl+z")),
        *((f"a a b key:{redo}", "table", "6S") for redo in ("ctrl+y", "ctrl+shift+z")),
        ("key:h settle key:escape select settle b", "table", None),
        ("key:m key:tab key:shift+tab key:enter", "new_game", None),
        ("key:ctrl+n", "new_game", None),
        ("start click:80,2", "table", None),
    ],
)
def test_every_step_does_what_it_did(ask, steps, screen, cell):
    report = ask("script", 1, "--do", steps)
    assert (report["screen"], report["cells"][0]) == (screen, cell)


@pytest.mark.parametrize("name", TABLES)
def test_a_settled_table_has_the_pixels_that_it_had(name):
    board, start, steps = name.split("|")
    image = Script(int(start) if start.isdigit() else case(start), board).do(steps).image()
    band = 30 if image.height == 128 else 48
    assert crc32(image.crop((0, 0, image.width, image.height - band)).tobytes()) == TABLES[name]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("", {"command": "play", "game": None, "board": "pybadge"}),
        ("617 --scale 16", {"command": "play", "game": "617", "scale": 16}),
        ("--data-dir saves 617", {"command": "play", "game": "617", "data_dir": "saves"}),
        *((f"play --board {board}", {"command": "play", "board": board}) for board in BOARDS),
        ("--cells 2 --board hack_club_sprig", {"command": "play", "cells": 2}),
        ("flash --debug", {"command": "flash", "debug": True}),
        ("uninstall --drive E: --dry-run", {"command": "uninstall", "dry_run": True}),
        ("backup f --drive E:", {"command": "backup", "file": "f", "drive": "E:"}),
        ("restore f --data-dir d --yes", {"command": "restore", "yes": True, "data_dir": "d"}),
        ("flash", {"command": "flash", "drive": None, "dry_run": False}),
        ("flash --drive E: --dry-run", {"command": "flash", "drive": "E:", "dry_run": True}),
    ],
)
def test_play_and_flash_take_their_arguments(line, expected):
    assert is_within(expected, vars(parse(line.split())))
