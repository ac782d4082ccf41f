"""The books on the drive: grades, best counts and winning lines. docs/book.md has their formats."""

from struct import pack, unpack

from engine import const
from firmware.loader import data_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

CLASSIC_DEALS = const(32000)
NO_WIN = const(5)  # in place of the fewest cells

GRADES_FILE = data_path("play/grades.txt")
_DEALS_PER_LINE = const(100)
_GRADES_SIZE = const(32320)
_CHUNK = const(256)
_MOST_READS = const(150)  # The whole book, and the deals skipped.

# An entry is a deal with four cells, or after those one of the games with fewer.
BEST_FILE = data_path("play/best.bin")
FEWER = ">BHB"  # its cells, deal and best
_FEWER_SIZE = const(4)
# lines.bin
BLOCK = const(32)  # entries
_STEP_SIZE = const(8)  # in journey.txt
_FROM_END = const(2)


def fewest_cells(deal: int | None) -> int:
    """The fewest cells that are known to win a deal, or NO_WIN; -1 outside the book."""
    if not deal or deal > CLASSIC_DEALS:
        return -1
    with open(GRADES_FILE, "rb") as file:
        file.seek(deal - 1 + (deal - 1) // _DEALS_PER_LINE)
        return min(file.read(1)[0] - ord("0"), NO_WIN)


def grade(deal: int | None) -> int:
    """0 (Easy) to 3 (Expert), 4 for the impossible deal, and -1 outside the book."""
    return grade_of(fewest_cells(deal))


def grade_of(fewest: int) -> int:
    return fewest - 1 if fewest > 0 else fewest


def journey(step: int) -> list[int]:
    """The deal and the cells of a step, from 1."""
    with open(data_path("play/journey.txt"), "rb") as file:
        file.seek(_STEP_SIZE * (step - 1))
        return [int(word) for word in file.read(_STEP_SIZE).decode().split()]


def best(deal: int | None, cells: int) -> int:
    """The counted moves of the shortest win that is known, or 0."""
    return _find(deal, cells)[1]


def par(best: int) -> int:
    return best + best // 3


def line(deal: int | None, cells: int) -> bytes:
    """That win as firmware.play.plans reads it; empty if this drive lacks it."""
    entry, count = _find(deal, cells)
    return read_line(entry) if count else b""


def pick(wanted: int, cells: int, seed: int) -> int:
    """A deal of a grade, 0 (Easy) to 3 (Expert), that `cells` cells win. `seed` is 30 random bits.

    The grade must allow it: Medium needs two cells, Hard three and Expert four.
    """
    return (cells < 4 and _pick_with_line(wanted, cells, seed)) or _pick_graded(wanted, cells, seed)


def _pick_graded(wanted: int, cells: int, seed: int) -> int:
    mark = b"%d" % (wanted + 1 if cells else 0)
    place = seed % _GRADES_SIZE
    # Always taking the first match would favour a deal that follows a long gap.
    skip = seed >> 15 & 7
    with open(GRADES_FILE, "rb") as file:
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
    raise ValueError("grades.txt is damaged")


def _pick_with_line(wanted: int, cells: int, seed: int) -> int:
    """0 if the books are damaged."""
    try:
        with open(BEST_FILE, "rb") as file:
            first, end = bisect(file, cells, 0), bisect(file, cells + 1, 0)
            for turn in range(end - first):
                # Long strides, since a small drive has only the first lines of each kind.
                index = first + (seed % (end - first) + 7919 * turn) % (end - first)
                deal = _fewer(file, index)[1]
                if read_line(CLASSIC_DEALS + index) and grade(deal) == wanted:
                    return deal
    except OSError:
        pass
    return 0


def _find(deal: int | None, cells: int) -> tuple[int, int]:
    """A game's entry and its best, which is 0 if it has none."""
    try:
        if deal and deal <= CLASSIC_DEALS:
            with open(BEST_FILE, "rb") as file:
                if cells == 4:
                    file.seek(deal - 1)
                    return deal - 1, file.read(1)[0]
                index = bisect(file, cells, deal)
                found = _fewer(file, index)
                if found[:2] == (cells, deal):
                    return CLASSIC_DEALS + index, found[2]
    except (OSError, IndexError):
        pass
    return 0, 0


def bisect(file: "BinaryIO", cells: int, deal: int) -> int:
    """The index of the first game with fewer cells that does not come before this one."""
    low, high = 0, (file.seek(0, _FROM_END) - CLASSIC_DEALS) // _FEWER_SIZE
    wanted = pack(FEWER, cells, deal, 0)
    while low < high:
        middle = (low + high) // 2
        file.seek(CLASSIC_DEALS + _FEWER_SIZE * middle)
        if file.read(_FEWER_SIZE) < wanted:
            low = middle + 1
        else:
            high = middle
    return low


def _fewer(file: "BinaryIO", index: int) -> tuple[int, ...]:
    file.seek(CLASSIC_DEALS + _FEWER_SIZE * index)
    data = file.read(_FEWER_SIZE)
    return unpack(FEWER, data) if len(data) == _FEWER_SIZE else ()


def read_line(entry: int) -> bytes:
    try:
        with open(data_path("play/lines.bin"), "rb") as file:
            file.seek(3 * (entry // BLOCK))
            at, end = int.from_bytes(file.read(3), "big"), int.from_bytes(file.read(3), "big")
            for _ in range(entry % BLOCK):
                if at < end:
                    file.seek(at)
                    at += 1 + file.read(1)[0]
            file.seek(at)
            return file.read(file.read(1)[0]) if at < end else b""
    except (OSError, IndexError):
        return b""
