"""What `solve` and the sweep print."""

import json

import pytest

from engine.deals import deal
from engine.game import Game
from engine.notation import replay
from host_sim.cli.solve import run
from tests.engine.solver_helpers import after, case
from tools import sweep


@pytest.mark.parametrize("autoplay", [True, False])
def test_both_forms_of_a_solution_replay_to_a_win(capsys, autoplay):
    assert run(Game(1, autoplay), True) == 0
    answer = json.loads(capsys.readouterr().out)
    assert list(answer) == ["verdict", "moves", "positions"]
    assert answer["verdict"] == "winnable" and answer["positions"] > 0
    run(Game(1, autoplay), False)
    text = capsys.readouterr().out
    assert text.startswith(f"# winnable in {len(answer['moves'])} moves")
    for moves in (text, " ".join(answer["moves"])):
        game = Game(1, autoplay)
        replay(game, moves)
        assert (game.status, game.moves) == ("won", len(answer["moves"]))


@pytest.mark.parametrize(
    "position, verdict",
    [
        (after(9, "1a 4b 4c 6d"), "lost"),
        (deal(11982), "unknown"),
        (after(case("finish"), "1h"), "winnable"),
    ],
    ids=["lost", "unknown", "won"],
)
def test_answers_without_moves(capsys, position, verdict):
    assert run(Game(position), True) == run(Game(position), False) == 0
    as_json, as_text = capsys.readouterr().out.splitlines()
    assert (json.loads(as_json)["verdict"], json.loads(as_json)["moves"]) == (verdict, [])
    assert as_text.startswith(f"# {verdict} ")


def test_the_sweep_reports_both_solvers(capsys, fc_solve):
    assert sweep.main(["--first", "11981", "--last", "11983"]) == 0
    ours, theirs = capsys.readouterr().out.split("fc-solve")
    assert "solved: 2 of 3" in ours and "unknown: 11982" in ours
    assert "solved: 2 of 3" in theirs and "11982" in theirs


def test_the_sweep_fails_on_a_wrong_verdict(capsys, monkeypatch):
    monkeypatch.setattr(sweep, "UNWINNABLE", {2})
    assert sweep.main(["--last", "3", "--alone"]) == 1
    assert "Deal 2 got a wrong verdict: winnable." in capsys.readouterr().err
