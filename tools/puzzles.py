"""Mines puzzles from real deals, and sorts the best into ten levels by how hard they are to see.

Puzzles keep their numbers from release to release, so this never replaces a file.
"""

import argparse
import struct
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from engine.deals import deal
from engine.game import Game
from engine.history import decode
from engine.packing import pack
from engine.position import CARDS, FIRST_CELL, HOME
from engine.rules import is_won, settled
from firmware.play import puzzles
from tools import searcher

_HOME = 0  # stands for all the goals of that kind
# Of each dozen in a level.
_SHARES = {_HOME: 5, puzzles.COLUMN: 2, puzzles.CELLS: 3, puzzles.WIN: 2}
# The difficulty at which each level begins, and the last one ends: see tools/search/puzzles.cpp.
_BOUNDS = (0.5, 1.3, 2.0, 2.7, 3.5, 4.3, 5.2, 6.3, 7.6, 9.2, 14.0)
_MOST_FROM_ONE_DEAL = 3
_MOST_AUTOMATIC = 7


class Found(NamedTuple):
    deal: int
    goal: int
    difficulty: float
    traps: int
    way: tuple[int, ...]
    solution: tuple[int, ...]
    win: tuple[int, ...]

    def start(self) -> Game:
        game = Game(settled(deal(self.deal)))
        if not all(game.move(*decode(move)) for move in self.way):
            raise ValueError(f"The way to a puzzle from deal {self.deal} is illegal.")
        return game

    @property
    def kind(self) -> int:
        return _HOME if self.goal < CARDS else self.goal

    @property
    def is_avalanche(self) -> bool:
        """A goal that is reached by autoplay of half the pack leaves nothing to see."""
        game = self.start()
        before = game.history.done
        for move in self.solution:
            game.move(*decode(move))
        automatic = game.history.done - before - len(self.solution)
        return self.kind != puzzles.WIN and automatic > _MOST_AUTOMATIC

    @property
    def is_dull(self) -> bool:
        """Digging in one pile, or moving only cards that have nothing to do with each other."""
        moves = [decode(move) for move in self.solution]
        sources = {source for source, _, _ in moves}
        if self.goal == puzzles.CELLS:
            return min(sources) >= FIRST_CELL and not self.traps
        only_parks = all(target >= FIRST_CELL for _, target, _ in moves)
        return (
            only_parks
            or all(target >= HOME for _, target, _ in moves[1:])
            or (len(sources) == 1 and not self.traps)
        )


def read_answer(number: int, answer: str) -> Iterator[Found]:
    for text in answer.split(";")[:-1]:
        facts, *lines = text.split("/")
        goal, difficulty, traps = facts.split()
        moves = [tuple(int(move, 16) for move in line.split()) for line in lines]
        yield Found(number, int(goal), float(difficulty), int(traps), *moves)


def choose(found: Iterable[Found], per_level: int) -> list[Found]:
    """In the file's order. A kind that a level is short of gives its share to the cards' homes."""
    # First those with the most traps; and the shorter, the more is in the seeing.
    ranked = sorted(found, key=lambda one: (-one.traps.bit_count(), len(one.solution), one.deal))
    ranked = [one for one in ranked if not (one.is_dull or one.is_avalanche)]
    used: Counter[int] = Counter()
    positions: set[bytes] = set()
    levels: list[list[Found]] = []
    for level in reversed(range(puzzles.LEVELS)):
        chosen: list[Found] = []
        for kind in sorted(_SHARES, reverse=True):
            full = per_level if kind == _HOME else len(chosen) + per_level * _SHARES[kind] // 12
            for one in ranked:
                fits = one.kind == kind and _BOUNDS[level] <= one.difficulty < _BOUNDS[level + 1]
                is_wanted = fits and len(chosen) < full and used[one.deal] < _MOST_FROM_ONE_DEAL
                if is_wanted and (position := bytes(one.start().position)) not in positions:
                    chosen.append(one)
                    used[one.deal] += 1
                    positions.add(position)
        if len(chosen) < per_level:
            raise ValueError(f"Level {level + 1} has only {len(chosen)} puzzles: mine more deals.")
        levels.insert(0, sorted(chosen, key=lambda one: (one.deal * 7919 % 1009, one.way)))
    return [one for turn in zip(*levels, strict=True) for one in turn]


def record(one: Found) -> bytes:
    """Replays it under the rules, to its goal and on to the win."""
    game = one.start()
    position = pack(game.position)
    legal = all(game.move(*decode(move)) for move in one.solution)
    reached = puzzles.is_reached(game.position, one.goal)
    legal &= all(game.move(*decode(move)) for move in one.win)
    if not (legal and reached and is_won(settled(game.position, False))):
        raise ValueError(f"A puzzle from deal {one.deal} does not hold under the rules.")
    return struct.pack(puzzles.PUZZLE, position, one.goal, *(one.solution + (0,) * 7)[:7])


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.puzzles", description=__doc__)
    add = parser.add_argument
    add("--deals", type=int, default=1500, help="how many to mine (default: %(default)s)")
    add("--per-level", type=int, default=120, help="default: %(default)s")
    add("--workers", type=int, help="default: all cores")
    add("--output", type=Path, default=searcher.ROOT / "build" / "puzzles.bin")
    options = parser.parse_args(arguments)
    numbers = range(1, options.deals + 1)
    try:
        if options.output.exists():
            raise ValueError(f"{options.output} exists: name another file with --output.")
        program = searcher.compiled("puzzles", options.output.parent)
        answers = searcher.answers(program, [str(n) for n in numbers], options.workers, "Mining")
        found = [one for pair in zip(numbers, answers, strict=True) for one in read_answer(*pair)]
        chosen = choose(found, options.per_level)
        options.output.write_bytes(b"".join(map(record, chosen)))
    except (OSError, ValueError) as error:
        print(error, file=sys.stderr)
        return 1
    trapped = sum(one.traps & 1 for one in chosen)
    print(f"{len(chosen)} puzzles of {len(found)}; in {trapped}, the best-looking move fails.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
