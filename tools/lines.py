"""Builds the book of lines: a short win for every classic deal, and for some with fewer cells.

Every search is noted in a journal as it ends, so a build that was stopped goes on where it was.
A line replaces the book's only if it is shorter.
"""

import argparse
import statistics
import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from engine.deals import deal
from engine.history import apply, decode
from engine.position import HOME, set_cell_count
from engine.rules import check, destinations, is_won, settled
from firmware.play import book, plans
from host_sim.build import books
from host_sim.build.books import Key
from tools import searcher

ROOT = searcher.ROOT
# How many deals of each grade get a line, by their cells. With none, all that can be won do.
FEWER = {3: 180, 2: 270, 1: 540}
JOURNEY_WIDTH = 40_000
LONG = 38  # counted moves, from which a line is worth a wider search
WIDER = (4000, 16_000, 64_000, 256_000)  # in turn, for a game that has no line yet


class Book:
    def __init__(self, folder: Path) -> None:
        self._paths = folder / books.BEST, folder / books.LINES
        self.counts: dict[Key, int] = {}
        self.lines: dict[Key, bytes] = {}
        if all(path.exists() for path in self._paths):
            best, lines = (path.read_bytes() for path in self._paths)
            keys = books.entries(best)
            counts = [*best[: book.CLASSIC_DEALS], *best[book.CLASSIC_DEALS + 3 :: 4]]
            self.lines = books.read_lines(keys, lines)
            self.counts = {key: n for key, n in zip(keys, counts, strict=True) if key in self.lines}

    def offer(self, key: Key, moves: Sequence[int]) -> None:
        """Keep the search's line if it is shorter. Raises ValueError unless it wins."""
        if len(moves) < self.counts.get(key, 255):
            line, count = coded(key, moves)
            if count < self.counts.get(key, 255):
                self.lines[key], self.counts[key] = line, count

    def save(self) -> None:
        best = books.best_file(self.counts)
        self._paths[0].parent.mkdir(parents=True, exist_ok=True)
        self._paths[0].write_bytes(best)
        self._paths[1].write_bytes(books.lines_file(books.entries(best), self.lines))


def coded(key: Key, moves: Sequence[int]) -> tuple[bytes, int]:
    """A line as the book has it, and its counted moves, from a replay under the rules."""
    position = deal(key[1])
    set_cell_count(position, key[0])
    position, codes = settled(position), []
    for move in moves:
        source, target, count = decode(move)
        if check(position, source, target, count) != count:
            raise ValueError(f"The line for deal {key[1]} with {key[0]} cells is illegal.")
        places = destinations(position, source)[: plans.IN_FULL - HOME + 1]
        if target in places and check(position, source, target) == count:
            codes += [HOME + places.index(target) - 1] * (target != places[0]) + [source]
        else:
            codes += [plans.IN_FULL, source, target, count]
        apply(position, move)
        position = settled(position)
    if not is_won(settled(position, False)):
        raise ValueError(f"The line for deal {key[1]} with {key[0]} cells does not win.")
    codes += [plans.IN_FULL] * (len(codes) % 2)
    line = bytes(high << 4 | low for high, low in zip(codes[::2], codes[1::2], strict=True))
    return line, len(moves) + (not is_won(position))


def wanted(last: int) -> list[Key]:
    fewest = {number: book.fewest_cells(number) for number in range(1, last + 1)}
    keys = [(cells, number) for number in fewest for cells in (4, 0) if fewest[number] <= cells]
    for cells, count in FEWER.items():
        for grade in range(cells):
            graded = (number for number in fewest if max(0, fewest[number] - 1) == grade)
            keys += [(cells, number) for number in islice(graded, count)]
    return keys


def rounds(found: Book, last: int, width: int) -> Iterator[tuple[list[Key], int]]:
    """The games to search, and how widely. Each round depends on what the earlier ones found."""
    keys, journey = wanted(last), [key for key in books.journey() if key[1] <= last]
    yield keys, width
    yield journey, JOURNEY_WIDTH
    for wider in WIDER:
        # A game with fewer cells may be left out, unless it needs none or is on the journey.
        needed = [key for key in keys if key[0] in (0, 4) or wider == WIDER[0]] + journey
        yield [key for key in needed if key not in found.counts], wider
    yield [key for key in keys if key[0] == 4 and found.counts.get(key, 0) >= LONG], 3 * width


def build(found: Book, journal: Path, last: int, width: int, workers: int | None) -> None:
    program = searcher.compiled("lines", journal.parent)
    done = set()

    def take(answer: str) -> None:
        # A line that a stop cut short has no last word, and its search is simply made again.
        if answer.endswith((" end", " none")):
            number, cells, searched, *moves, result = answer.split()
            done.add(f"{number} {cells} {searched}")
            if result == "end":
                found.offer((int(cells), int(number)), [int(move, 16) for move in moves])

    with journal.open("a", buffering=1) as notes:
        print(file=notes)  # Ends any line that was cut short.
        for answer in journal.read_text().splitlines():
            take(answer)
        for keys, beam in rounds(found, last, width):
            jobs = [job for cells, n in keys if (job := f"{n} {cells} {beam}") not in done]
            for answer in searcher.answers(program, jobs, workers, f"Width {beam:,}"):
                print(answer, file=notes)
                take(answer)
            found.save()


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.lines", description=__doc__)
    add = parser.add_argument
    add("--width", type=int, default=1000, help="of the first search (default: %(default)s)")
    add("--workers", type=int, help="default: all cores")
    add("--last", type=int, default=book.CLASSIC_DEALS, help="search no deal above this one")
    add("--journal", type=Path, default=ROOT / "build" / "lines-journal.txt")
    add("--output", type=Path, default=ROOT / "firmware", help="the folder that has play/")
    options = parser.parse_args(arguments)
    found = Book(options.output)
    try:
        build(found, options.journal, options.last, options.width, options.workers)
    except (OSError, ValueError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Stopped. The same command goes on from here.", file=sys.stderr)
        return 130
    print("Cells   Lines   Mean of counted moves")
    for cells in range(5):
        if counts := [count for key, count in found.counts.items() if key[0] == cells]:
            print(f"{cells:5} {len(counts):7,}   {statistics.mean(counts):.2f}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
