"""The verdict "lost": never wrong, and never missing for a small position."""

import subprocess
from array import array
from collections import Counter

import pytest
from hypothesis import given

from engine.deals import deal
from engine.game import Game
from engine.rules import next_home
from engine.solver import BACKGROUND_LIMIT, LOST, UNKNOWN, WINNABLE, Solver, board, search
from tests.engine import reference
from tests.engine.solver_helpers import (
    after,
    assert_wins,
    careless,
    case,
    finish,
    line_of,
    others_if_lost,
    solve,
    unordered,
)


def for_fc_solve(position):
    piles = reference.piles_of(position)
    homes = [f"{pile[-1][1]}-{pile[-1][0]}" for pile in piles[12:] if pile]
    lines = [["Foundations:", *homes], ["Freecells:", *(pile[0] for pile in piles[8:12] if pile)]]
    return "".join(" ".join(line) + "\n" for line in lines + [[":", *p] for p in piles[:8]])


def test_verdicts_agree_with_a_complete_search_by_fc_solve(fc_solve):
    verdicts = Counter()
    for number in range(1, 201):
        autoplay = number % 2 == 0
        cells = min(number % 7, 4)
        position = careless(number, autoplay, cells)
        verdict, solver = solve(position, autoplay, BACKGROUND_LIMIT)
        if verdict == WINNABLE:
            assert_wins(position, autoplay, line_of(solver))
        # Its complete search can wander for minutes in a position that is easy to win.
        answer = subprocess.run(
            [fc_solve, "--freecells-num", str(cells), "-to", "01ABCDE", "-mi", "20000", "-sel"],
            input=for_fc_solve(position),
            capture_output=True,
            text=True,
        ).stdout
        theirs = LOST if "could not solve" in answer else UNKNOWN
        verdicts[verdict, WINNABLE if "is solveable" in answer else theirs] += 1
    assert not (verdicts[WINNABLE, LOST] or verdicts[LOST, WINNABLE] or verdicts[LOST, UNKNOWN])
    assert min(verdicts[WINNABLE, WINNABLE], verdicts[LOST, LOST]) > 40


@pytest.mark.parametrize("cells", range(5))
def test_every_small_lost_position_from_careless_play_is_proved(cells):
    confirmed = 0
    for number in range(1001, 1041):
        autoplay = number % 2 == 0
        position = careless(number, autoplay, cells)
        verdict, solver = solve(position, autoplay, BACKGROUND_LIMIT)
        if verdict == WINNABLE:
            assert_wins(position, autoplay, line_of(solver))
        elif others_if_lost(position, autoplay, 300) is not None:
            assert verdict == LOST, number
            confirmed += 1
    assert confirmed >= 10


def positions_in_the_proof(position, solver=None):
    """The proof alone, with no attempt before it. None if it proves nothing."""
    solver = solver or Solver()
    solver._search = lambda proof: proof
    solver.start(position, True, 10**6)
    return solver.positions if finish(solver) == LOST else None


@pytest.mark.parametrize("cells", range(5))
def test_the_proof_visits_exactly_the_positions_that_brute_force_does(cells, monkeypatch):
    monkeypatch.setattr(search, "_PROOF_NODES", 250)
    sizes = []
    for number in range(2001, 2041):
        position = careless(number, True, cells)
        size = positions_in_the_proof(position) if next_home(position) < 0 else None
        if size:
            assert size == others_if_lost(position, True) + 1, number
            sizes.append(size)
    assert len(sizes) >= 8 and max(sizes) > 30


def test_deal_68_is_lost_after_eight_moves():
    position = after(68, "1h 82 81 7a 7b 8h 3c 23")
    assert solve(position, limit=BACKGROUND_LIMIT)[0] == LOST


def test_a_loss_near_the_size_of_the_table():
    position = after(48, "8h 28 56 15 21 7a 7h 47 4h 6b 3c b6 53 5b 53 5h 75v2", False)
    assert 2900 < positions_in_the_proof(position) <= 3001
    assert solve(position, False, BACKGROUND_LIMIT)[0] == LOST


def test_a_small_loss_is_proved_even_if_no_attempt_runs_out(monkeypatch):
    monkeypatch.setattr(search, "_EARLY", 2)
    monkeypatch.setattr(search, "_NODES", 20)
    verdict, solver = solve(after(68, "1h 82 81 7a 7b 8h 3c 23"))
    assert verdict == LOST and solver.positions > 15000


def test_a_larger_loss_stays_unknown():
    assert solve(after(1069, "15 7a 41 3b"))[0] == UNKNOWN


def test_closing_cells_can_lose_a_deal():
    assert solve(Game(1, cells=3).position)[0] == WINNABLE
    assert solve(Game(1, cells=0).position)[0] == LOST


@given(reference.positions())
def test_the_full_list_has_every_move_of_one_card_and_no_illegal_move(position):
    def supports(piles):
        found = {card: "home" for pile in piles[12:] for card in pile}
        for number, pile in enumerate(piles[:12]):
            found.update(zip(pile, ["floor" if number < 8 else "cell", *pile], strict=False))
        return tuple(found[rank + suit] for rank in reference.RANKS for suit in "CDHS")

    names = [rank + suit for rank in reference.RANKS for suit in "CDHS"]
    names += [None] * 4 + ["floor", "cell", "home"]
    piles = reference.piles_of(position)
    for pile in range(12):
        if reference._is_safe(piles, pile):
            reference.play(piles, pile, reference.HOME, 1, autoplay=True)
    singles, legal = set(), set()
    for source, target, count in reference.legal_moves(piles):
        child = [list(pile) for pile in piles]
        reference.play(child, source, target, count, autoplay=True)
        if unordered(child) != unordered(piles):
            legal.add(supports(child))
            if count == 1:
                singles.add(supports(child))

    root, moves, reached = bytearray(board.BOARD_SIZE), [0] * 56, set()
    board.load(root, position)
    listed = board.list_moves(root, moves, bytearray(80), True)
    for move in moves[:listed]:
        child = bytearray(root)
        board.play(child, move)
        reached.add(tuple(names[base] for base in child[:52]))
    assert singles <= reached <= legal


@pytest.fixture
def colliding_hashes():
    """Every position gets the same hash."""
    salt = board.SALT[:]
    board.SALT[:] = array("H", [0] * len(salt))
    yield
    board.SALT[:] = salt


def test_colliding_hashes_cause_no_false_loss(colliding_hashes):
    assert solve(deal(1), limit=120)[0] == UNKNOWN
    assert solve(case("unsafe-home"), limit=120)[0] != LOST
    assert solve(after(1, "2a 2b 2c 8d"))[0] == LOST


@pytest.mark.parametrize("bound, value", [("_PROOF_NODES", 3), ("DEEPEST", 2)])
def test_a_full_table_or_path_causes_no_false_loss(monkeypatch, bound, value):
    solver = Solver()
    monkeypatch.setattr(search, bound, value)
    for position in (deal(1), case("unsafe-home"), careless(301050, False)):
        assert positions_in_the_proof(position, solver) is None


def test_leaving_out_every_dear_move_causes_no_false_loss(monkeypatch):
    monkeypatch.setattr(board, "_CUTOFF", -500)
    assert solve(deal(2), limit=BACKGROUND_LIMIT)[0] != LOST


def test_a_path_that_the_rules_refuse_is_not_called_winnable(monkeypatch):
    def spoil(found):
        found._path[5], found._path[25] = found._path[25], found._path[5]
        yield 0

    monkeypatch.setattr(Solver, "_shorten", spoil)
    verdict, solver = solve(deal(1))
    assert (verdict, solver.length) == (UNKNOWN, 0)
