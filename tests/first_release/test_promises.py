"""All that the first release's manual offered still works."""

import doctest
import json
import shlex
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from host_sim.cli.arguments import parse

HERE = Path(__file__).parent
# Commands with their input, and the status and output that the first release gave.
RECORDED = json.loads((HERE / "commands.json").read_text("utf-8"))
BOARDS = ["pybadge", "pygamer", "pimoroni_picosystem", "seeeduino_wio_terminal"]
KEYS = "enter space escape tab shift+tab ctrl+z ctrl+y ctrl+shift+z ctrl+n a z b backspace m h"


def is_within(old, new):
    """Whether a JSON value is as it was, but for new keys."""
    if isinstance(old, dict):
        return all(key in new and is_within(value, new[key]) for key, value in old.items())
    return old == new


def test_the_examples_of_the_engine():
    failed, attempted = doctest.testfile(str(HERE / "engine.txt"), module_relative=False)
    assert attempted and not failed


@pytest.mark.parametrize("case", RECORDED, ids=lambda case: case["command"][:50])
def test_a_command_answers_as_it_did(run, case):
    status, output, _ = run(*shlex.split(case["command"]), stdin=case["input"])
    assert status == case["status"]
    if "json" in case:
        assert is_within(case["json"], json.loads(output))
    else:
        assert output == case["output"]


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


def test_every_step_is_still_taken(ask):
    steps = "up down left right a b select hold:b:900 wait:500 click:6S click:80,40 drag:6S:a start"
    keys = "".join(f" key:{key}" for key in KEYS.split())
    assert isinstance(ask("script", 1, "--do", steps + keys)["message"], str)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("", {"command": "play", "game": None, "board": "pybadge"}),
        ("617 --scale 16", {"command": "play", "game": "617", "scale": 16}),
        ("--data-dir saves 617", {"command": "play", "game": "617", "data_dir": "saves"}),
        *((f"play --board {board}", {"command": "play", "board": board}) for board in BOARDS),
        ("flash", {"command": "flash", "drive": None, "dry_run": False}),
        ("flash --drive E: --dry-run", {"command": "flash", "drive": "E:", "dry_run": True}),
    ],
)
def test_play_and_flash_take_their_arguments(line, expected):
    assert is_within(expected, vars(parse(line.split())))
