"""Positions for the solver's tests, and checks that share no code with it."""

import random

from engine.game import Game
from engine.history import decode
from engine.notation import read_position, replay
from engine.position import cell_count
from engine.rules import destinations
from engine.solver import ASKED_LIMIT, SEARCHING, Solver
from tests.conftest import CASES
from tests.engine import reference


def case(name):
    return read_position((CASES / f"{name}.txt").read_text())


def after(start, moves, autoplay=True):
    game = Game(start, autoplay)
    replay(game, moves)
    return game.position


def careless(number, autoplay=True, cells=4):
    """The deal after a few random moves, the same each time."""
    rng = random.Random(number)
    game = Game(number, autoplay, cells)
    for _ in range(rng.randint(2, 30)):
        moves = [(pile, to) for pile in range(12) for to in destinations(game.position, pile)]
        if moves:
            game.move(*rng.choice(moves))
    return game.position


def finish(solver, *slice_size):
    while (verdict := solver.step(*slice_size)) == SEARCHING:
        pass
    return verdict


def solve(position, autoplay=True, limit=ASKED_LIMIT):
    solver = Solver()
    solver.start(position, autoplay, limit)
    return finish(solver), solver


def line_of(solver):
    return [decode(move) for move in solver.line[: solver.length]]


def unordered(piles):
    """Equal for positions that differ only in the order of their cells or columns."""
    return frozenset(map(tuple, piles[:8])) - {()}, frozenset(map(tuple, piles[8:12])) - {()}


def assert_wins(position, autoplay, line):
    """The line is legal, is what the buttons offer, never repeats a position, and wins."""
    piles, game = reference.piles_of(position), Game(position, autoplay)
    seen = {unordered(piles)}
    for source, target, count in line:
        assert not 8 + game.cells <= target < 12
        assert reference.is_legal(piles, source, min(target, reference.HOME), count)
        assert target in destinations(game.position, source, count)
        reference.play(piles, source, min(target, reference.HOME), count, autoplay)
        assert game.move(source, target, count)
        assert unordered(piles) not in seen
        seen.add(unordered(piles))
    assert not any(piles[:12]) and game.status == "won"


def others_if_lost(position, autoplay, most=3000):
    """How many other positions a lost one leads to. None if it is not lost, or leads to more."""
    waiting = [reference.piles_of(position)]
    closed = range(8 + cell_count(position), 12)
    seen = {unordered(waiting[0])}
    while waiting:
        piles = waiting.pop()
        if not any(piles[:12]) or len(seen) - 1 > most:
            return None
        # To the reference, a closed cell is one that is full for ever.
        blocked = [["closed"] if pile in closed else cards for pile, cards in enumerate(piles)]
        for move in legal_moves(blocked, closed):
            child = [list(pile) for pile in piles]
            reference.play(child, *move, autoplay)
            if unordered(child) not in seen:
                seen.add(unordered(child))
                waiting.append(child)
    return len(seen) - 1


def legal_moves(piles, closed):
    return [
        (source, target, count)
        for source in range(reference.HOME)
        if source not in closed
        for count in range(1, len(piles[source]) + 1)
        if all(map(reference.lies_on, piles[source][-count:][1:], piles[source][-count:]))
        for target in range(reference.HOME + 1)
        if reference.is_legal(piles, source, target, count)
    ]
