"""The journey's data, the lines that reach its pars, and the tool that writes both."""

import pytest

from engine.game import Game
from engine.notation import replay
from firmware.play.book import fewest_cells
from tools import journey
from tools.model_player import measure

TEXT = journey.JOURNEY.read_bytes().decode()
STEPS = [tuple(map(int, line.split())) for line in TEXT.splitlines()]


def assert_pars_are_reached(journey_text, lines_text):
    lines = iter(lines_text.splitlines())
    for row in journey_text.splitlines():
        deal, cells, *pars = map(int, row.split())
        for autoplay, par in zip(("safe", "off"), pars, strict=True):
            *title, moves = next(lines).split(" ", 2)
            game = Game(deal, autoplay == "safe", cells)
            replay(game, moves)
            assert (title, game.status, game.moves) == ([str(deal), autoplay], "won", par)


def test_a_hundred_different_deals_in_lines_of_16_bytes():
    assert [len(line) for line in TEXT.splitlines(keepends=True)] == [16] * 100
    assert len({deal for deal, *_ in STEPS}) == 100


def test_every_par_is_reached_exactly():
    assert_pars_are_reached(TEXT, journey.LINES.read_text())


def test_it_climbs_through_the_grades_then_closes_cells_then_ends_with_the_famous():
    grades = [max(fewest_cells(deal), 1) for deal, *_ in STEPS[:85]]
    assert grades == sorted(grades) and set(grades) == {1, 2, 3, 4}
    assert [cells for _, cells, *_ in STEPS] == [4] * 85 + [*map(int, "333322211100444")]
    assert all(fewest_cells(deal) <= cells for deal, cells, *_ in STEPS)
    assert [deal for deal, *_ in STEPS[-3:]] == [169, 617, 1941]


def test_the_model_player_finds_the_start_far_gentler_than_the_hard_deals():
    start, later = (
        sum(measure(deal, cells, tries=4, seed=2)[0] for deal, cells, *_ in part) / len(part)
        for part in (STEPS[:10], STEPS[70:80])
    )
    assert start > 0.5 and later < 0.2


@pytest.fixture
def scratch(monkeypatch, tmp_path):
    monkeypatch.setattr(journey, "JOURNEY", tmp_path / "journey.txt")
    monkeypatch.setattr(journey, "LINES", tmp_path / "lines.txt")


def test_the_tool_keeps_the_deals_and_fixes_their_pars(scratch):
    journey.JOURNEY.write_text("    3 4   0   0\n    2 3   0   0\n")
    assert journey.main([]) == 0
    assert journey.read_steps() == [(3, 4), (2, 3)]
    assert_pars_are_reached(journey.JOURNEY.read_text(), journey.LINES.read_text())


def test_a_deal_that_the_solver_cannot_win_changes_nothing(scratch, capsys):
    journey.JOURNEY.write_text("    1 0   9   9\n")
    assert journey.main([]) == 1
    assert "does not win deal 1 with 0 cells" in capsys.readouterr().err
    assert journey.JOURNEY.read_text() == "    1 0   9   9\n"
