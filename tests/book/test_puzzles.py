"""The puzzles, proved again by a brute force that shares no code with the miner or the engine."""

import functools
import random
from binascii import crc32
from collections import Counter

import pytest

from engine.game import Game
from engine.history import decode
from engine.notation import replay
from engine.position import cards
from engine.solver import WINNABLE
from firmware.play import puzzles
from tests.conftest import ROOT
from tests.firmware.player import solve

ALL = {number: puzzles.read(number) for number in range(1, puzzles.count() + 1)}


def is_red(card):
    return card % 4 in (1, 2)


def fits(card, base):
    return card // 4 + 1 == base // 4 and is_red(card) != is_red(base)


@functools.cache
def safe_cards(*home):
    def is_safe(card):
        others = [home[suit] for suit in range(4) if is_red(suit) != is_red(card)]
        return home[card % 4] == card // 4 and (card < 8 or min(others) >= card // 4)

    return set(filter(is_safe, range(52)))


def table(columns, cells, home):
    """After safe autoplay, with its columns and its cells in no particular order."""
    columns, cells, home = [tuple(column) for column in columns], set(cells), list(home)
    while safe := safe_cards(*home) & {*cells, *[column[-1] for column in columns if column]}:
        first = min(safe)
        home[first % 4] += 1
        cells.discard(first)
        columns = [column[:-1] if first in column else column for column in columns]
    return tuple(sorted(columns)), frozenset(cells), tuple(home)


def after_one_move(columns, cells, home):
    runs = [((card,), columns, cells - {card}) for card in cells]
    for index, column in enumerate(columns):
        for start in reversed(range(len(column))):
            runs.append(
                (column[start:], (*columns[:index], column[:start], *columns[index + 1 :]), cells)
            )
            if not (start and fits(column[start], column[start - 1])):
                break
    found, empty = set(), columns.count(())
    for run, rest, kept in runs:
        card = run[0]
        if len(run) == 1 and home[card % 4] == card // 4:
            found.add(table(rest, kept, [n + (suit == card % 4) for suit, n in enumerate(home)]))
        if len(run) == 1 and len(kept) < 4:
            found.add(table(rest, kept | {card}, home))
        for index, column in enumerate(columns):
            room = (5 - len(cells)) << empty - (not column)
            if len(run) <= room and card not in column and (not column or fits(card, column[-1])):
                found.add(table((*rest[:index], column + run, *rest[index + 1 :]), kept, home))
    return found - {(columns, cells, home)}


def is_reached(goal, columns, cells, home):
    if goal < 52:
        return home[goal % 4] > goal // 4
    if goal != puzzles.WIN:
        return () in columns if goal == puzzles.COLUMN else not cells
    out = [list(column) for column in columns] + [[card] for card in cells]
    home = list(home)
    while ready := [pile for pile in out if pile and home[pile[-1] % 4] == pile[-1] // 4]:
        home[ready[0].pop() % 4] += 1
    return not any(out)


def shortest(position, goal, most):
    """How many moves reach the goal, and how many first moves do so."""
    piles = [list(cards(position, pile)) for pile in range(16)]
    start = table(piles[:8], sum(piles[8:12], []), map(len, piles[12:]))
    assert not is_reached(goal, *start)
    level = {first: {first} for first in after_one_move(*start)}
    seen = {start, *level}
    for length in range(1, most + 1):
        if firsts := {f for state in level if is_reached(goal, *state) for f in level[state]}:
            return length, len(firsts)
        following = {}
        for state, firsts in level.items() if length < most else ():
            for new in after_one_move(*state) - seen:
                following.setdefault(new, set()).update(firsts)
        level = following
        seen |= level.keys()
    return None, 0


def test_there_are_enough_of_each_goal_and_all_differ():
    goals = Counter(max(goal, 51) for _, goal, _ in ALL.values())
    assert len(ALL) >= 1000 and len(goals) == 4 and min(goals.values()) >= 100
    assert len({bytes(position) for position, _, _ in ALL.values()}) == len(ALL)
    assert {len(moves) for _, _, moves in ALL.values()} <= set(range(2, 8))


def test_they_keep_their_numbers():
    assert crc32((ROOT / "firmware" / puzzles.PUZZLE_FILE).read_bytes()[: 1200 * 54]) == 1313952989


def test_each_solution_reaches_its_goal_at_its_last_move():
    for position, goal, moves in ALL.values():
        game = Game(position)
        for move in moves:
            assert not puzzles.is_reached(game.position, goal) and game.move(*decode(move))
        assert puzzles.is_reached(game.position, goal)


@pytest.mark.parametrize("number", random.Random(1).sample(sorted(ALL), 24))
def test_no_shorter_way_exists_at_most_two_first_moves_work_and_the_game_can_be_won(number):
    position, goal, moves = ALL[number]
    length, first_moves = shortest(position, goal, len(moves))
    assert length == len(moves) and first_moves <= 2
    game = Game(position)
    assert all(game.move(*decode(move)) for move in moves)
    assert solve(game.position)[0] == WINNABLE


@pytest.mark.parametrize(("more", "goal", "length"), [("", 1, 5), (" 15 6d 16", 4, 3)])
def test_the_brute_force_agrees_with_two_known_puzzles(more, goal, length):
    game = Game(101)
    replay(game, "8a 8b 58 87 6c 67" + more)
    assert shortest(game.position, goal, 7) == (length, 1)
