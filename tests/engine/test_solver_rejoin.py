"""Getting back onto the last winning path."""

import random
import statistics

import pytest

from engine.deals import deal
from engine.game import Game
from engine.rules import destinations
from engine.solver import ASKED_LIMIT, BACKGROUND_LIMIT, LOST, UNKNOWN, WINNABLE
from tests.engine.solver_helpers import after, assert_wins, finish, line_of, solve


def rejoin(solver, game, limit=ASKED_LIMIT):
    solver.start(game.position, game.autoplay, limit, rejoin=True)
    verdict = finish(solver)
    if verdict == WINNABLE:
        assert_wins(game.position, game.autoplay, line_of(solver))
    return verdict


@pytest.mark.parametrize("autoplay", [True, False])
def test_following_the_line_and_undoing_it_need_no_search(autoplay):
    game = Game(617, autoplay)
    solver = solve(game.position, autoplay)[1]
    line = line_of(solver)
    for done, move in enumerate(line, 1):
        game.move(*move)
        assert rejoin(solver, game) == WINNABLE
        assert line_of(solver) == line[done:] and solver.positions <= 1
    while game.undo():
        assert rejoin(solver, game) == WINNABLE and solver.positions <= 1


def test_a_stray_move_costs_far_less_than_a_fresh_search():
    rng, rejoined, fresh = random.Random(1), [], []
    for number in range(1, 41):
        game = Game(number)
        solver = solve(game.position)[1]
        for move in line_of(solver)[: rng.randrange(10)]:
            game.move(*move)
        moves = [(pile, to) for pile in range(12) for to in destinations(game.position, pile)]
        game.move(*rng.choice(moves))
        verdict, other = solve(game.position, limit=BACKGROUND_LIMIT)
        if verdict == WINNABLE:
            assert rejoin(solver, game) == WINNABLE
            rejoined.append(solver.positions)
            fresh.append(other.positions)
    assert statistics.median(rejoined) < statistics.median(fresh) / 2


def test_undoing_to_before_the_path_began():
    for number in (169, 617, 1941):
        game = Game(number)
        for move in line_of(solve(game.position)[1])[:3]:
            game.move(*move)
        solver = solve(game.position)[1]
        while game.undo():
            assert rejoin(solver, game, 300) == WINNABLE


def test_the_path_survives_searches_that_fail_or_are_abandoned():
    solver = solve(deal(1))[1]
    line = line_of(solver)
    assert rejoin(solver, Game(after(1, "2a 2b 2c 8d"))) == LOST
    assert rejoin(solver, Game(11982), 1500) == UNKNOWN
    solver.start(deal(2), True, ASKED_LIMIT)
    solver.step(40_000)
    assert rejoin(solver, Game(1), 1) == WINNABLE and line_of(solver) == line


def test_another_deal_is_searched_afresh():
    solver = solve(deal(1))[1]
    assert rejoin(solver, Game(2)) == WINNABLE
    assert line_of(solver) == line_of(solve(deal(2))[1])


@pytest.mark.parametrize("cells, verdict", [(3, WINNABLE), (0, LOST)])
def test_a_path_that_needs_a_closed_cell_misleads_nobody(cells, verdict):
    assert rejoin(solve(deal(1))[1], Game(1, cells=cells)) == verdict
