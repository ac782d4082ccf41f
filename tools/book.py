"""Builds the book of grades: the fewest cells with which each of deals 1-32,000 is known to be won.

Every search is noted in a journal as it ends, so a build that was stopped goes on where it was.
"""

import argparse
import os
import signal
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from multiprocessing import Pool
from pathlib import Path

from tqdm import tqdm

from tools.book_solver import LOST, UNKNOWN, WON, library, search, wins

ROOT = Path(__file__).parent.parent
BOOK = ROOT / "firmware" / "play" / "grades.txt"
JOURNAL = ROOT / "build" / "book-journal.txt"
PUBLISHED = ROOT / "tools" / "pringle.txt"
LAST_DEAL = 32_000
DEALS_PER_LINE = 100
NO_WIN = 5

# Options of fc-solve. The first five move whole runs, which is quick, but they skip some legal
# moves, so a deal that they call lost may still be won. The thorough scans try every move.
SCANS = {
    "preset": "-l lg",
    "two-cell-preset": "-l tea-for-two",
    "random": "-me random-dfs -to [0123456789] -sp r:tf",
    "sorted": "-to [0123456789]=asw(1) -sp r:tf",
    "best-first": "-me a-star -to 0123456789 -sp r:tf -asw 0.2,0.8,0,0,0",
    "singles": "-to 01ABCDE -sp r:tf",
    "mixed": "-me random-dfs -to [0123456789][ABCDE] -sp r:tf",
}
THOROUGH = ("singles", "mixed")

# Each round is (scan, limit in positions, the numbers of cells that it is worth its time for).
# A round only sees what the earlier ones left open. A win that one scan misses is often quick for
# another, so several short searches come before any long one.
ROUNDS = (
    ("preset", 5_000, (2, 3, 4)),
    ("random", 40_000, (0, 1, 2, 3, 4)),
    ("two-cell-preset", 12_000, (1, 2, 3)),
    ("preset", 40_000, (1, 2, 3, 4)),
    ("best-first", 50_000, (0, 1, 2, 3, 4)),
    ("sorted", 200_000, (0, 1, 2, 3, 4)),
    ("random", 1_000_000, (0, 3, 4)),
    ("singles", 20_000, (0, 1, 2, 3, 4)),
    ("mixed", 100_000, (1, 2)),
    ("mixed", 1_500_000, (0, 1, 2, 3, 4)),
    ("singles", 8_000_000, (3,)),
)

# The verdicts of one deal's searches, by (cells, scan, limit).
Searches = dict[tuple[int, str, int], str]


def verdict(number: int, cells: int, searches: Searches, rounds: int = len(ROUNDS)) -> str:
    """Search until a round settles the matter. What is not yet in `searches` is added to it."""
    seems_lost = False
    for scan, limit, worthwhile in ROUNDS[:rounds]:
        if cells not in worthwhile or (seems_lost and scan not in THOROUGH):
            continue
        if (cells, scan, limit) not in searches:
            found, moves = search(number, cells, SCANS[scan], limit)
            if found == WON and not wins(number, cells, moves):
                raise RuntimeError(f"The line for deal {number} with {cells} cells does not win.")
            searches[cells, scan, limit] = found
        found = searches[cells, scan, limit]
        if found == WON or (found == LOST and scan in THOROUGH):
            return found
        seems_lost |= found == LOST
    return UNKNOWN


def grade(number: int, searches: Searches, rounds: int = len(ROUNDS)) -> tuple[int, bool]:
    """The fewest cells that won, or NO_WIN; and whether one fewer is proved to lose."""
    # Most deals need two cells, so starting there takes the fewest searches.
    cells = 2
    while cells < NO_WIN and verdict(number, cells, searches, rounds) != WON:
        cells += 1
    while cells and verdict(number, cells - 1, searches, rounds) == WON:
        cells -= 1
    return cells, not cells or verdict(number, cells - 1, searches, rounds) == LOST


def _work(job: tuple[int, Searches, int]) -> tuple[Searches, int, bool]:
    number, searches, rounds = job
    return searches, *grade(number, searches, rounds)


def read_journal(journal: Path) -> dict[int, Searches]:
    known: dict[int, Searches] = defaultdict(dict)
    for line in journal.read_text().splitlines():
        # A line that a stop cut short has no verdict, and its search is simply made again.
        if line.endswith((WON, LOST, UNKNOWN)):
            number, cells, scan, limit, found = line.split()
            known[int(number)][int(cells), scan, int(limit)] = found
    return known


def build(last: int, journal: Path, workers: int | None) -> tuple[list[int], list[int]]:
    """The fewest cells for each deal up to `last`, and the deals that might need fewer."""
    journal.parent.mkdir(parents=True, exist_ok=True)
    fewest = [NO_WIN] * last
    unsettled = list(range(1, last + 1))
    with journal.open("a", buffering=1) as notes:
        print(file=notes)  # Ends any line that was cut short.
        known = read_journal(journal)
        # The first round alone settles too little to be worth a pass over the deals.
        for rounds in range(2, len(ROUNDS) + 1):
            numbers, unsettled = unsettled, []
            title = f"Pass {rounds - 1} of {len(ROUNDS) - 1}"
            # Fresh workers, because the library keeps the memory of its largest searches.
            with Pool(workers, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
                results = pool.imap(
                    _work, [(number, known[number], rounds) for number in numbers], 8
                )
                for number in tqdm(numbers, title, unit="deal"):
                    searches, fewest[number - 1], settled = next(results)
                    for key, found in searches.items():
                        if key not in known[number]:
                            print(number, *key, found, file=notes)
                    known[number] = searches
                    if not settled:
                        unsettled.append(number)
    known_better = published()
    return [min(cells, known_better.get(n, cells)) for n, cells in enumerate(fewest, 1)], unsettled


def published() -> dict[int, int]:
    """The fewest cells of the deals for which Theodore Pringle's search did better than ours."""
    rows = (line.split(":") for line in PUBLISHED.read_text().splitlines() if line[0] != "#")
    return {int(deal): int(cells) for cells, deals in rows for deal in deals.split()}


def book_text(fewest: Sequence[int]) -> str:
    marks = "".join("01234x"[cells] for cells in fewest)
    starts = range(0, len(marks), DEALS_PER_LINE)
    return "".join(marks[start : start + DEALS_PER_LINE] + "\n" for start in starts)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.book", description=__doc__)
    parser.add_argument("--workers", type=int, default=os.cpu_count(), help="default: all cores")
    parser.add_argument("--last", type=int, default=LAST_DEAL, help="stop early, for a trial")
    parser.add_argument("--journal", type=Path, default=JOURNAL, help="default: %(default)s")
    parser.add_argument("--output", type=Path, default=BOOK, help="default: %(default)s")
    options = parser.parse_args(arguments)
    if options.workers < 1 or options.last < 1:
        parser.error("--workers and --last must be at least 1")
    if options.last != LAST_DEAL and options.output.resolve() == BOOK.resolve():
        parser.error(f"the game's book holds {LAST_DEAL:,} deals, so --last needs --output")
    try:
        library()
        fewest, unsettled = build(options.last, options.journal, options.workers)
        options.output.write_text(book_text(fewest), newline="\n")
    except OSError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Stopped. The same command goes on from here.", file=sys.stderr)
        return 130

    totals, doubts = Counter(fewest), Counter(fewest[number - 1] for number in unsettled)
    print("Fewest cells   Deals   Not proved to be the fewest")
    for cells, label in enumerate([*"01234", "no win"]):
        print(f"{label:>12} {totals[cells]:7,} {doubts[cells]:7,}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
