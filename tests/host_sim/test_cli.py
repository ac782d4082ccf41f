import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from host_sim.boards import BOARDS
from tests.conftest import CASES, ROOT
from tests.engine.test_notation import DEAL, FC_SOLVE, ROWS

RUN_LIMIT = str(CASES / "run-limit.txt")


def spawn(*words, **environment):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    environment = {k: v for k, v in os.environ.items() if k not in hidden} | environment
    command = [sys.executable, *words]
    return subprocess.run(
        command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=120
    )


def test_deal_prints_a_position(run):
    status, output, _ = run("deal", 1)
    assert status == 0
    assert output.startswith("Foundations: H-0 C-0 D-0 S-0\nFreecells: - - - -\n: JD KD 2S 4C 3S")
    assert run("replay", "-", stdin=ROWS) == run("replay", "#1") == (0, output, "")


def test_replay_reports_json(ask):
    report = ask("replay", 1, "6a", "--autoplay", "safe", "6b")
    assert report.pop("columns")[5] == ["7H", "QC"]
    assert report == {
        "cells": ["3D", None, None, None],
        "cell_count": 4,
        "foundations": {"C": 2, "D": 0, "H": 0, "S": 1},
        "moves": 2,
        "status": "playing",
    }
    assert ask("replay", 1, "6a 6b", "--autoplay", "off")["columns"][5][-1] == "AC"
    assert ask("replay", 1, "1a", "2b", "3c", "4d")["status"] == "stuck"


def test_moves_come_from_arguments_and_then_from_a_file(ask, tmp_path):
    (tmp_path / "my moves.txt").write_text(FC_SOLVE.format("6b 6h"), "utf-16")
    report = ask("replay", 1, "6a", "--moves", "my moves.txt")
    assert (report["moves"], report["cells"][:2]) == (3, ["3D", "2C"])
    assert ask("replay", 1, "--moves", "-", stdin="6a\n6b\n")["moves"] == 2


@pytest.mark.parametrize("autoplay", ["safe", "off"])
def test_the_moves_of_solve_replay_to_a_win(ask, autoplay):
    solution = ask("solve", "-", "--autoplay", autoplay, stdin=DEAL)
    assert solution["verdict"] == "winnable"
    assert ask("replay", 1, *solution["moves"], "--autoplay", autoplay)["status"] == "won"


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        *((["deal", number], 2, "8589934591") for number in ("0", "-1", "8589934592", "x", "١")),
        *((["replay", game], 2, "8589934591") for game in ("0", "-3", "1.5", "9" * 5000, "")),
        (["play", "0"], 2, "8589934591"),
        (["solve", "lost.txt"], 2, "no file lost.txt"),
        (["replay", "."], 2, "Cannot read ."),
        (["replay", "two\nlines"], 2, "two\\nlines"),
        (["replay", "-"], 2, "no cards"),
        (["replay", CASES.parent / "conftest.py"], 2, "conftest.py: "),
        (["replay", "-", "--moves", "-"], 2, "not both"),
        (["replay", 1, "--moves", "lost.txt"], 2, "no file lost.txt"),
        (["replay", 1, "6a", "6z", "--json"], 2, 'Move 2 cannot be read: "6z"'),
        (["replay", 1, "6a", "h1", "--json"], 1, "Move 2 (h1)"),
        (["replay", RUN_LIMIT, "13"], 1, "5 cards where 4 may move"),
        (["replay", 1, "--autoplay", "bold"], 2, "bold"),
        (["replay"], 2, "GAME"),
        (["sovle", 1], 2, "sovle"),
        (["--json", "sovle", 1], 2, "sovle"),
        *((["deal", number], 2, "8589934591") for number in ("11,98", "617.000", "1,,000")),
        *((["solve", 1, "--cells", cells], 2, "0 to 4 cells") for cells in ("5", "-1", "two")),
        (["replay", 1, "1a", "1b", "--cells", 1], 1, "cell b is closed"),
        (["script", RUN_LIMIT, "--cells", 2, "--do", ""], 2, "Cell c holds KH"),
        (["script", "--cells", 2, "--do", ""], 2, "give --cells a GAME"),
        (["script", "1: 6a h1", "--do", ""], 1, "Move 2 (h1)"),
        (["script", 1, "--puzzle", 1, "--do", ""], 2, "its own cards"),
        *((["puzzle", number], 2, "from 1 to 1200") for number in ("0", "1201", "x")),
        *((["solve", *game, "--best"], 2, "no line") for game in ([11982], [40001], [RUN_LIMIT])),
        (["solve", 617, "--cells", 1, "--best"], 2, "no line"),
        (["script", 1, "--do", "choose:nothing-such"], 2, "nothing such"),
        (["review", 1, "h1"], 1, "Move 1 (h1)"),
        (["grade", "0"], 2, "8589934591"),
        (["export", "--data-dir", "a", "--drive", "b"], 2, "not allowed with"),
        (["uninstall", "--drive", "nowhere"], 1, "nowhere"),
        (["--scale", "0"], 2, "whole number"),
        (["play", "--board", "gameboy"], 2, "pybadge"),
        (["script", 1], 2, "--do"),
        (["script", 1, "--do", "a jump"], 2, 'Step 2, "jump"'),
        (["script", 1, "--do", "hold:c:5"], 2, "the buttons are"),
        (["script", 1, "--do", "wait:-5"], 2, "milliseconds"),
        (["script", 1, "--do", "wait:99999999"], 2, "up to 3600000"),
        (["script", 1, "--do", "click:9X"], 2, "a card is"),
        (["script", 1, "--do", "drag:6S:9"], 2, "the piles are"),
        (["script", 1, "--do", "key:f1"], 2, "the keys are"),
        (["script", 1, "--do", "", "--screenshot", "no/such.png"], 2, "no/such.png"),
        (["flash", "--drive", "nowhere"], 1, "nowhere"),
    ],
    ids=lambda value: " ".join(str(w)[-14:] for w in value) if isinstance(value, list) else "",
)
def test_a_failure_is_one_sentence_and_a_status(run, words, status, cause):
    actual, output, errors = run(*words)
    assert (actual, output) == (status, "")
    assert cause in errors and errors.count("\n") == 1 and errors.endswith(".\n")


def test_a_file_over_the_limit_is_refused(run, tmp_path):
    (tmp_path / "large.txt").write_text(DEAL + "\n" * 2_000_000)
    for words in (["large.txt"], [1, "--moves", "large.txt"]):
        status, _, errors = run("replay", *words)
        assert status == 2 and "1 MB" in errors


def test_script_adds_to_the_report_of_replay(ask):
    report = ask("script", 1, "--do", "a a settle")
    assert report | ask("replay", 1, "1a") == report
    assert (report["deal"], report["screen"]) == (1, "table")
    assert report["statistics"] == {
        "played": 1,
        "won": 0,
        "won_without_help": 0,
        "win_rate": 0,
        "streak": 0,
        "unaided_streak": 0,
        "best_streak": 0,
        "best_seconds": None,
        "fewest_moves": None,
        "puzzles_solved": 0,
        "one_try_streak": 0,
        "best_one_try_streak": 0,
    }
    assert ask("script", RUN_LIMIT, "--do", "")["deal"] is None


@pytest.mark.parametrize("written", ["11,982", "#11,982", "11 982", "11\u202f982", "11'982"])
def test_a_deal_may_be_written_in_thousands(run, written):
    assert run("deal", written) == run("replay", written) == run("deal", 11982)


def test_options_may_come_before_the_command(run):
    assert run("--cells", 2, "--json", "replay", 1, "6a") == run(
        *"replay 1 6a --json --cells 2".split()
    )
    assert run("--data-dir", "deal", "--do", "", "script", 1)[0] == 0
    assert Path("deal", "freecell.sav").exists()


@pytest.mark.parametrize("cells", range(5))
def test_cells_reach_each_command_and_travel_with_a_position(ask, run, cells):
    report = ask("replay", 25904, "--cells", cells)
    assert (report["cell_count"], report["cells"]) == (cells, [None] * 4)
    assert ask("script", 25904, "--cells", cells, "--do", "")["cell_count"] == cells
    position = run("replay", 25904, "--cells", cells)[1]
    assert ask("replay", "-", stdin=position) == report
    assert ask("script", "-", "--do", "", stdin=position)["cell_count"] == cells
    assert ask("replay", "-", "--cells", 3, stdin=position)["cell_count"] == 3


def test_solve_and_review_keep_to_the_cells(ask):
    moves = ask("solve", 1, "--cells", 3)["moves"]
    assert ask("replay", 1, "--cells", 3, *moves)["status"] == "won"
    assert ask("solve", 1, "--cells", 0)["verdict"] == "lost"
    assert ask("review", 1, "--cells", 0)["verdicts"] == ["lost"]
    assert ask("review", "1: 6a")["verdicts"] == ["winnable", "winnable"]


def test_play_with_cells_alone_deals_a_game_that_they_can_win(ask, run, monkeypatch):
    opened = []
    monkeypatch.setattr("host_sim.window.play", lambda *arguments: opened.append(arguments))
    assert run("--cells", 1)[0] == 0
    ((deal, *_, cells, _),) = opened
    assert cells == 1 and ask("grade", deal)["fewest_cells"] <= 1


@pytest.mark.parametrize(
    ("deal", "grade", "cells", "words"),
    [
        (617, "expert", 4, "Expert: it can be won with 4 cells"),
        (11982, "impossible", None, "cannot be won"),
        (32001, None, None, "no grade"),
    ],
)
def test_grade(ask, run, deal, grade, cells, words):
    best = len(ask("solve", deal, "--best")["moves"]) if cells else None
    expected = {"deal": deal, "grade": grade, "fewest_cells": cells}
    assert ask("grade", deal) == expected | {"best": best, "par": best and best * 4 // 3}
    assert words in run("grade", deal)[1]


def test_script_prints_a_position(run):
    assert run("replay", "-", stdin=run("script", 1, "--do", "a a")[1]) == run("replay", 1, "1a")


@pytest.mark.parametrize(("autoplay", "clubs"), [("safe", 2), ("off", 0)])
def test_script_takes_autoplay(ask, autoplay, clubs):
    report = ask("script", 1, "--autoplay", autoplay, "--do", "drag:3D:a drag:2C:b")
    assert (report["moves"], report["foundations"]["C"]) == (2, clubs)


def test_script_keeps_only_what_was_saved_before_its_end(ask, run):
    def moves(*words):
        return ask("script", "--data-dir", "saves", *words)["moves"]

    assert moves(1, "--do", "a a wait:2500 right a a") == 2
    assert moves("--do", "") == 1
    assert run("script", 2, "--data-dir", "saves", "--do", "wait:2500 jump")[0] == 2
    assert moves("--do", "") == 1
    assert ask("script", "--do", "")["statistics"]["played"] == 0


@pytest.mark.parametrize("board", BOARDS)
def test_a_screenshot_has_the_size_of_the_screen(ask, board):
    ask("script", 1, "--board", board, "--do", "", "--screenshot", "table.png")
    with Image.open("table.png") as image:
        assert image.size == BOARDS[board].size and len(image.getcolors()) > 3


@pytest.mark.parametrize("environment", [{}, {"SDL_VIDEODRIVER": "none-such"}])
def test_play_with_no_display_points_to_script(tmp_path, environment):
    if sys.platform != "linux" and not environment:
        pytest.skip("this system always has a display")
    result = spawn("-m", "host_sim", "1", "--data-dir", tmp_path / "saves", **environment)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "no display" in result.stderr and "script" in result.stderr
    assert not (tmp_path / "saves").exists()


def loaded_by(*words):
    result = spawn("-X", "importtime", "-m", "host_sim", *words)
    assert "Traceback" not in result.stderr
    return {line.rsplit("|", 1)[-1].strip() for line in result.stderr.splitlines()}


@pytest.mark.parametrize(
    "words", ["deal 1", "replay 1 6a", "solve 1", "export --drive nowhere", "flash --drive nowhere"]
)
def test_only_play_and_script_load_display_libraries(words):
    modules = loaded_by(*words.split())
    assert "host_sim.cli" in modules and not modules & {"displayio", "pygame", "PIL"}


def test_script_is_quiet_and_probes_no_hardware():
    words = "script", "1", "--do", "start", "--json"
    result = spawn("-m", "host_sim", *words)
    assert (json.loads(result.stdout)["screen"], result.stderr) == ("menu", "")
    modules = loaded_by(*words)
    assert "displayio" in modules and not modules & {"board", "microcontroller", "pygame"}
