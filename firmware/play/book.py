"""The book of grades: one character a deal, read from the drive. See docs/grades.md."""

from engine import const
from firmware.loader import data_path

_BOOK = "play/grades.txt"
_LAST_DEAL = const(32000)
_DEALS_PER_LINE = const(100)
_SIZE = const(32320)
_STAGE_SIZE = const(16)
_CHUNK = const(256)
_MOST_READS = const(150)  # The whole book, and the deals skipped.


def fewest_cells(deal: int) -> int:
    """The fewest cells that are known to win a deal: 0-4, 5 if none do, -1 outside the book."""
    if not 0 < deal <= _LAST_DEAL:
        return -1
    with open(data_path(_BOOK), "rb") as file:
        file.seek(deal - 1 + (deal - 1) // _DEALS_PER_LINE)
        return min(file.read(1)[0] - 48, 5)


def grade(deal: int | None) -> int:
    """0 (Easy) to 3 (Expert), 4 for the impossible deal, and -1 outside the book."""
    cells = fewest_cells(deal or 0)
    return cells - 1 if cells > 0 else cells


def pick(grade: int, cells: int, seed: int) -> int:
    """A deal of a grade, 0 (Easy) to 3 (Expert), that `cells` cells win. `seed` is 30 random bits.

    The grade must allow it: Medium needs two cells, Hard three and Expert four.
    """
    mark = b"%d" % (grade + 1 if cells else 0)
    place = seed % _SIZE
    # Always taking the first match would favour a deal that follows a long gap.
    skip = seed >> 15 & 7
    with open(data_path(_BOOK), "rb") as file:
        for _ in range(_MOST_READS):
            file.seek(place)
            chunk = file.read(_CHUNK)
            found = (chunk.replace(b"0", b"1") if cells else chunk).find(mark)
            if found < 0:
                place = place + _CHUNK if chunk else 0
                continue
            place += found + 1
            if not skip:
                return place - place // (_DEALS_PER_LINE + 1)
            skip -= 1
    raise ValueError(_BOOK)


def journey(index: int) -> list[int]:
    """A stage of the journey, from 1: its deal, cells, and par with autoplay and without."""
    with open(data_path("play/journey.txt"), "rb") as file:
        file.seek(_STAGE_SIZE * (index - 1))
        return [int(word) for word in file.read(_STAGE_SIZE).decode().split()]
