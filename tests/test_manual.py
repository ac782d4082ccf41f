"""The examples of the manual and of the help run, and the manual's links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import pytest

from engine.game import Game
from engine.notation import replay
from host_sim.cli import main
from tests.conftest import ROOT
from tests.firmware.player import Player
from tests.flash.conftest import make_drive

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "firmware/art/README.md"]


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"))


def test_the_commands_run_in_their_order(tmp_path, fc_solve):
    drive = make_drive(tmp_path / "CIRCUITPY")
    commands = "".join(blocks("command-line.md", "sh")).replace("/media/CIRCUITPY", str(drive))
    program = f'pocket-freecell() {{ "{sys.executable}" -P -m host_sim "$@"; }}\n{commands}'
    assert commands.count("\n") >= 8
    result = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", program],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT), "FREECELL_SOLVER_QUIET": "1"},
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert (tmp_path / "table.png").exists() and (drive / "freecell.sav").exists()


def test_the_games_and_positions_are_read(tmp_path, capsys):
    examples = blocks("command-line.md", "text")
    for text in examples:
        (tmp_path / "game").write_text(text)
        assert main(["replay", str(tmp_path / "game")]) == 0
    _, typed, as_a_table = re.findall(
        r"(?s)Foundations.*?(?=Foundations|$)", capsys.readouterr().out
    )
    assert typed.strip() == as_a_table.strip() == examples[1].strip()


@pytest.mark.parametrize(
    ("line", "cells", "autoplay"),
    [(line, 2, True) for line in ("2 cells", "# 2 cells", "2 # cells", "Cells: 2")]
    + [
        ("Played with two free cells", 2, True),
        ("Autoplay off", 4, False),
        ("Autoplay safe", 4, True),
    ]
    + [(line, 4, True) for line in ("Game 617", "ms617", "#617", "#617 A. Name", "617:")],
)
def test_each_form_of_a_heading_means_what_the_manual_says(line, cells, autoplay):
    assert f"`{line}`" in (ROOT / "docs/command-line.md").read_text("utf-8")
    game = Game(617)
    replay(game, line + "\n83")
    assert (game.cells, game.autoplay, game.moves) == (cells, autoplay, 1)


def test_the_examples_of_the_help_run(capsys):
    def example(command):
        with pytest.raises(SystemExit):
            main([command, "--help"])
        return " ".join(capsys.readouterr().out.split()).partition("such as ")[2]

    moves = re.match(r"(\w+), (\w+) or (\w+)", example("replay")).groups()
    assert main(["script", "1", "--do", example("script").split("'")[1]]) == 0
    assert all(main(["replay", "1", move]) in (0, 1) for move in moves), "each can be read"


def test_the_example_of_an_activity_plays(monkeypatch):
    module = ModuleType("firmware.activities.one_cell")
    exec(blocks("architecture.md", "python")[0], vars(module))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    player = Player(1).moves("6a")
    player.app.stage.start("one_cell")
    assert "no hints" in player.do("settle select").words and player.game.cells == 1
    assert player.play_well(99).idle(600).pick("Leave").game.moves == 1


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_to_a_file_and_a_heading(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = Path(page.parent, target) if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings]
