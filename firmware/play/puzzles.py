"""The puzzles on the drive, and their goals. docs/book.md has the file's format."""

from os import stat
from struct import unpack

from engine import const
from engine.position import CARDS, FIRST_CELL, HOME, is_free, pile_of
from engine.rules import is_won, settled
from engine.unpacking import unpack as unpack_position
from firmware.loader import data_path

PUZZLE_FILE = "play/puzzles.bin"
# The packed position, the goal, and the solution as moves of engine.history, followed by zeros.
PUZZLE = ">39sB7H"
PUZZLE_SIZE = const(54)
LEVELS = const(10)  # Puzzles take turns by level, so that any first part of the file has all ten.

# A goal below these is to get that card home.
COLUMN = const(52)
CELLS = const(53)
WIN = const(54)


def count() -> int:
    return stat(data_path(PUZZLE_FILE))[6] // PUZZLE_SIZE


def read(number: int) -> tuple[bytearray, int, list[int]]:
    """The position, the goal and the solution of a puzzle, from 1."""
    with open(data_path(PUZZLE_FILE), "rb") as file:
        file.seek(PUZZLE_SIZE * (number - 1))
        packed, goal, *moves = unpack(PUZZLE, file.read(PUZZLE_SIZE))
    return unpack_position(packed), goal, [move for move in moves if move]


def is_reached(position: bytearray, goal: int) -> bool:
    if goal < CARDS:
        return pile_of(position, goal) >= HOME
    if goal == COLUMN:
        return any(is_free(position, pile) for pile in range(FIRST_CELL))
    if goal == CELLS:
        return all(is_free(position, pile) for pile in range(FIRST_CELL, HOME))
    return is_won(settled(position, False))
