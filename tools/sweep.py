"""Solves a range of deals on all cores, beside fc-solve where that is installed.

Every line is replayed in a fresh game. The exit status is 1 if a verdict is wrong, or if fewer
than 99.7% of the deals are solved.
"""

import argparse
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from functools import partial
from multiprocessing import Pool
from typing import NamedTuple

from tqdm import tqdm

from engine.deals import deal
from engine.game import Game
from engine.notation import replay, write_position
from engine.solver import BACKGROUND_LIMIT
from host_sim.cli.solve import solve

LAST_DEAL = 1_000_000
UNWINNABLE = {11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948}  # up to LAST_DEAL
TARGET = 0.997


class Result(NamedTuple):
    verdict: str
    positions: int
    moves: int = 0
    seconds: float = 0


def run_solver(number: int) -> Result:
    began = time.process_time()
    verdict, moves, positions = solve(deal(number), True)
    seconds = time.process_time() - began
    game = Game(number)
    replay(game, " ".join(moves))
    if verdict == "winnable" and game.status != "won":
        verdict = "a line that does not win"
    return Result(verdict, positions, len(moves), seconds)


def run_fc_solve(program: str, number: int) -> Result:
    output = subprocess.run(
        [program, "-l", "lg", "-mi", "1000000", "-sel"],
        input=write_position(deal(number)),
        capture_output=True,
        text=True,
    ).stdout
    generated = re.search(r"generated (\d+) states", output)
    if not generated:
        raise RuntimeError(f"fc-solve gave no result for deal {number}")
    verdict = "lost" if "could not solve" in output else "unknown"
    return Result("winnable" if "is solveable" in output else verdict, int(generated[1]))


def run_both(fc_solve: str | None, number: int) -> tuple[Result, Result | None]:
    return run_solver(number), run_fc_solve(fc_solve, number) if fc_solve else None


def spread(values: Sequence[float]) -> str:
    if not values:
        return "none"
    ordered = sorted(values)
    high = ordered[-(-len(ordered) * 95 // 100) - 1]
    middle = statistics.median(ordered)
    return f"median {middle:,.0f}, 95th percentile {high:,.0f}, most {ordered[-1]:,.0f}"


def report(name: str, results: dict[int, Result]) -> list[Result]:
    """Print what both solvers can say, and return the wins."""
    wins = [result for result in results.values() if result.verdict == "winnable"]
    print(f"{name}\n  solved: {len(wins):,} of {len(results):,} ({len(wins) / len(results):.3%})")
    for verdict in ("lost", "unknown"):
        numbers = [str(number) for number, result in results.items() if result.verdict == verdict]
        print(f"  {verdict}: {' '.join(numbers) or 'none'}")
    print(f"  positions generated: {spread([result.positions for result in results.values()])}")
    return wins


def is_wrong(number: int, verdict: str) -> bool:
    return verdict not in ("unknown", "lost" if number in UNWINNABLE else "winnable")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.sweep", description=__doc__)
    parser.add_argument("--first", type=int, default=1, help="the first deal (default: 1)")
    parser.add_argument("--last", type=int, default=32_000, help="the last deal (default: 32000)")
    parser.add_argument("--alone", action="store_true", help="leave out fc-solve")
    options = parser.parse_args(arguments)
    if not 1 <= options.first <= options.last <= LAST_DEAL:
        parser.error(f"the deals must run upwards, within 1 to {LAST_DEAL}")
    numbers = range(options.first, options.last + 1)
    fc_solve = None if options.alone else shutil.which("fc-solve")

    with Pool() as pool:
        work = pool.imap(partial(run_both, fc_solve), numbers, chunksize=20)
        pairs = dict(zip(numbers, tqdm(work, total=len(numbers), unit="deal"), strict=True))

    ours = {number: result for number, (result, _) in pairs.items()}
    wins = report("Pocket FreeCell", ours)
    quick = sum(win.positions < BACKGROUND_LIMIT for win in wins)
    print(f"  solved within the background limit: {quick:,} ({quick / len(ours):.3%})")
    print(f"  player moves: {spread([win.moves for win in wins])}")
    print(f"  CPU milliseconds: {spread([1000 * result.seconds for result in ours.values()])}")
    if fc_solve:
        report("fc-solve -l lg", {number: other for number, (_, other) in pairs.items() if other})
    elif not options.alone:
        print("fc-solve is not installed, so there is nothing to compare with.")

    wrong = {n: result.verdict for n, result in ours.items() if is_wrong(n, result.verdict)}
    for number, verdict in wrong.items():
        print(f"Deal {number} got a wrong verdict: {verdict}.", file=sys.stderr)
    too_few = len(wins) < TARGET * len(ours.keys() - UNWINNABLE)
    if too_few:
        print(f"Fewer than {TARGET:.1%} of the deals were solved.", file=sys.stderr)
    return 1 if wrong or too_few else 0


if __name__ == "__main__":
    sys.exit(main())
