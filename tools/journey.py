"""Writes the journey: the par of each of its deals, and for the tests the lines that reach par.

The deals stay as they are unless --choose is given, because players' stars are kept by step.
"""

import argparse
import sys
from collections.abc import Sequence
from functools import cache
from itertools import islice
from multiprocessing import Pool
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from engine.game import Game
from engine.history import decode
from engine.notation import write_move
from engine.solver import ASKED_LIMIT, SEARCHING, Solver
from firmware.play.book import fewest_cells
from tools.model_player import measure

ROOT = Path(__file__).parent.parent
JOURNEY = ROOT / "firmware" / "play" / "journey.txt"
LINES = ROOT / "tests" / "book" / "journey-lines.txt"
TRIES = 30


class Stage(NamedTuple):
    steps: int
    cells: int
    fewest: tuple[int, ...]  # The kinds of deal in the book that the stage draws on,
    candidates: int  # and how many of each kind are measured.


STAGES = (
    Stage(30, 4, (0, 1), 69),
    Stage(27, 4, (2,), 90),
    Stage(22, 4, (3,), 70),
    Stage(6, 4, (4,), 24),
    Stage(4, 3, (2,), 12),
    Stage(3, 2, (1,), 12),
    Stage(3, 1, (1,), 12),
    Stage(2, 0, (0,), 12),
)
FAMOUS = (169, 617, 1941)


@cache
def winning_line(number: int, cells: int, autoplay: bool) -> list[str]:
    """The handheld's own line, or none if it finds no win."""
    game = Game(number, autoplay, cells)
    solver = Solver()
    solver.start(game.position, autoplay, ASKED_LIMIT)
    while solver.step() == SEARCHING:
        pass
    line = []
    for move in map(decode, solver.line[: solver.length]):
        line.append(write_move(game.position, *move))
        game.move(*move)
    return line if game.status == "won" else []


def has_par(number: int, cells: int) -> bool:
    return bool(winning_line(number, cells, True) and winning_line(number, cells, False))


def _ease(step: tuple[int, int]) -> float:
    # Cards brought home tell hard deals apart, where the share of wins is always nought.
    return measure(*step, TRIES)[1]


def choose(workers: int | None) -> list[tuple[int, int]]:
    """Each step's deal and cells. A stage takes the gentlest of its candidates, gentlest first."""
    steps: list[tuple[int, int]] = []
    ceiling = 52.0
    with Pool(workers) as pool:
        for stage in tqdm(STAGES, "Choosing", unit="stage"):
            taken = {number for number, _ in steps}.union(FAMOUS)
            candidates = []
            for fewest in stage.fewest:
                kind = (n for n in range(1, 32_001) if n not in taken and fewest_cells(n) == fewest)
                candidates += [(number, stage.cells) for number in islice(kind, stage.candidates)]
            ease = dict(zip(candidates, pool.map(_ease, candidates), strict=True))
            # While all four cells are open, no step is gentler than the one before it.
            suitable = (
                step
                for step in sorted(ease, key=ease.__getitem__, reverse=True)
                if (stage.cells < 4 or ease[step] <= ceiling) and has_par(*step)
            )
            chosen = list(islice(suitable, stage.steps))
            if len(chosen) < stage.steps:
                raise ValueError(f"{stage} has only {len(chosen)} suitable deals.")
            steps += chosen
            ceiling = ease[chosen[-1]]
    return steps + [(number, 4) for number in FAMOUS]


def read_steps() -> list[tuple[int, int]]:
    rows = [line.split() for line in JOURNEY.read_text().splitlines()]
    return [(int(row[0]), int(row[1])) for row in rows]


def write(steps: Sequence[tuple[int, int]]) -> None:
    rows, lines = [], []
    for number, cells in tqdm(steps, "Solving", unit="deal"):
        if not has_par(number, cells):
            raise ValueError(f"The solver does not win deal {number} with {cells} cells.")
        safe, off = winning_line(number, cells, True), winning_line(number, cells, False)
        rows.append(f"{number:5} {cells} {len(safe):3} {len(off):3}\n")
        lines += [f"{number} safe {' '.join(safe)}\n", f"{number} off {' '.join(off)}\n"]
    JOURNEY.write_text("".join(rows), newline="\n")
    LINES.write_text("".join(lines), newline="\n")


def report(steps: Sequence[tuple[int, int]]) -> None:
    """Measure each stage with fresh tries, since those that chose its deals flatter them."""
    first = 0
    for count in [stage.steps for stage in STAGES] + [len(FAMOUS)]:
        results = [measure(*step, TRIES, seed=1) for step in steps[first : first + count]]
        won, home = (sum(column) / count for column in zip(*results, strict=True))
        print(f"Steps {first + 1}-{first + count}: {won:.0%} won, {home:.1f} cards home")
        first += count


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.journey", description=__doc__)
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--choose", action="store_true", help="choose the deals afresh")
    action.add_argument("--measure", action="store_true", help="only print each stage's difficulty")
    parser.add_argument("--workers", type=int, help="for --choose (default: all cores)")
    options = parser.parse_args(arguments)
    try:
        steps = choose(options.workers) if options.choose else read_steps()
        (report if options.measure else write)(steps)
    except (OSError, ValueError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
