"""Freecell Solver (fc-solve) called as a library, and a check of its wins by our own rules."""

import ctypes
import ctypes.util
from functools import cache

from engine.cards import name
from engine.deals import deal
from engine.game import Game
from engine.position import FIRST_CELL, HOME, cards

WON, LOST, UNKNOWN = "won", "lost", "unknown"

# The library's return codes, and the first pile of the source and target for each kind of move.
_SOLVED, _EXHAUSTED, _OUT_OF_POSITIONS = 0, 1, 5
_PILES = (
    (0, 0),
    (0, FIRST_CELL),
    (FIRST_CELL, 0),
    (FIRST_CELL, FIRST_CELL),
    (0, HOME),
    (FIRST_CELL, HOME),
)


@cache
def library() -> ctypes.CDLL:
    name = ctypes.util.find_library("freecell-solver")
    if not name:
        raise FileNotFoundError("This needs Freecell Solver: apt install freecell-solver-bin")
    loaded = ctypes.CDLL(name)
    loaded.freecell_solver_user_alloc.restype = ctypes.c_void_p
    return loaded


@cache
def _instance(options: str, cells: int) -> ctypes.c_void_p:
    """Reading a preset costs more than most searches, so each solver is kept."""
    instance = ctypes.c_void_p(library().freecell_solver_user_alloc())
    words = f"--freecells-num {cells} {options}".encode().split()
    error, last = ctypes.c_char_p(), ctypes.c_int()
    if library().freecell_solver_user_cmd_line_parse_args(
        instance,
        len(words),
        (ctypes.c_char_p * len(words))(*words),
        0,
        (ctypes.c_char_p * 1)(),
        None,
        None,
        ctypes.byref(error),
        ctypes.byref(last),
    ):
        raise ValueError(f"Freecell Solver refused the options {options}")
    return instance


def _board(number: int) -> bytes:
    position = deal(number)
    columns = (cards(position, column) for column in range(FIRST_CELL))
    return "".join(" ".join(map(name, column)) + "\n" for column in columns).encode()


def search(
    number: int, cells: int, options: str, limit: int
) -> tuple[str, list[tuple[int, int, int]]]:
    """The library's verdict within `limit` positions, and its moves as (source, target, count)."""
    solver, instance = library(), _instance(options, cells)
    solver.freecell_solver_user_limit_iterations_long(instance, ctypes.c_long(limit))
    code = solver.freecell_solver_user_solve_board(instance, _board(number))
    moves = []
    move = (ctypes.c_ubyte * 4)()
    while code == _SOLVED and not solver.freecell_solver_user_get_next_move(instance, move):
        kind, source, target, count = move
        sources, targets = _PILES[kind]
        moves.append((sources + source, targets + target, 1 if kind else count))
    solver.freecell_solver_user_recycle(instance)
    return {_SOLVED: WON, _EXHAUSTED: LOST, _OUT_OF_POSITIONS: UNKNOWN}[code], moves


def wins(number: int, cells: int, moves: list[tuple[int, int, int]]) -> bool:
    game = Game(number, autoplay=False, cells=cells)
    return all(game.move(*move) for move in moves) and game.status == "won"
