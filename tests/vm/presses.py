"""The fewest presses that play the solver's line, found by a search over the firmware's cursor."""

import copy
import heapq
import itertools

from engine.game import Game
from engine.history import decode
from engine.position import FIRST_CELL, HOME, pile_of, top
from engine.rules import can_finish
from engine.solver import ASKED_LIMIT, SEARCHING, WINNABLE, Solver
from firmware import events
from firmware.table.controls import step
from firmware.table.cursor import Cursor

_ARROWS = {"up": events.UP, "down": events.DOWN, "left": events.LEFT, "right": events.RIGHT}


def solver_line(deal):
    """The moves as (source, target, count); none if the solver finds no win."""
    solver = Solver()
    solver.start(Game(deal).position, True, ASKED_LIMIT)
    while (verdict := solver.step()) == SEARCHING:
        pass
    return [decode(move) for move in solver.line[: solver.length]] if verdict == WINNABLE else []


def fewest_presses(deal):
    """For each move of the deal's line, its presses. The last of them makes the move."""
    written, played = Game(deal), Game(deal)
    ways = [([], Cursor(played.position))]
    for source, target, count in solver_line(deal):
        if can_finish(played.position):  # The table offers it, and A accepts.
            return [*ways[0][0], ["a"]]
        # The cursor offers one of several empty places, so the two games' piles drift apart.
        wanted = (pile_of(played.position, top(written.position, source)), count)
        landing = _landing(written.position, target)
        ways = _ways_to(ways, played.position, (*wanted, landing))
        assert played.move(wanted[0], ways[0][1].target, count)
        assert written.move(source, target, count)
        for _, cursor in ways:
            cursor.go_to(wanted[0])
    return ways[0][0]


def _landing(position, pile):
    """What a move to this pile lands on, whichever pile that is."""
    if pile >= FIRST_CELL:
        return "home" if pile >= HOME else "cell"
    return top(position, pile)


def _ways_to(ways, position, goal):
    """Each cursor that holds the goal's cards over its place, with the shortest way to it.

    All are kept, because the cursor remembers things that can make a later move cheaper.
    """
    order = itertools.count()
    queue = [(sum(map(len, moves)), next(order), moves, [], cursor) for moves, cursor in ways]
    heapq.heapify(queue)
    seen, found = set(), []
    while queue:
        cost, _, moves, presses, cursor = heapq.heappop(queue)
        key = repr([value for value in vars(cursor).values() if value is not position])
        if key in seen:
            continue
        seen.add(key)
        if (
            cursor.targets
            and (cursor.pile, cursor.count, _landing(position, cursor.target)) == goal
        ):
            found.append(([*moves, [*presses, "a"]], cursor))
            continue
        for button in (*_ARROWS, "a"):
            after = copy.copy(cursor)
            if button != "a":
                step(after, _ARROWS[button])
            elif cursor.targets or cursor.pile != goal[0] or not after.pick():
                continue
            heapq.heappush(queue, (cost + 1, next(order), moves, [*presses, button], after))
    assert found, f"the buttons cannot make the move {goal}"
    return found
