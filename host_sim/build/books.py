"""Writes the book of lines: whole, or in part for a small drive. See docs/book.md."""

import struct
from collections.abc import Mapping
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path

from firmware.loader import data_path
from firmware.play import book

BEST, LINES = "play/best.bin", "play/lines.bin"
_OFFSET_SIZE = 3

Key = tuple[int, int]  # the cells and the deal


def best_file(counts: Mapping[Key, int]) -> bytes:
    four = bytes(counts.get((4, deal), 0) for deal in range(1, book.CLASSIC_DEALS + 1))
    fewer = (struct.pack(book.FEWER, *key, counts[key]) for key in sorted(counts) if key[0] < 4)
    return four + b"".join(fewer)


def entries(best: bytes) -> list[Key]:
    fewer = struct.iter_unpack(book.FEWER, best[book.CLASSIC_DEALS :])
    four = [(4, deal) for deal in range(1, book.CLASSIC_DEALS + 1)]
    return four + [(cells, deal) for cells, deal, _ in fewer]


def lines_file(keys: list[Key], lines: Mapping[Key, bytes]) -> bytes:
    """An entry without a line has a length of 0, which is left out at the end of a block."""
    blocks = []
    for first in range(0, len(keys), book.BLOCK):
        found = [lines.get(key, b"") for key in keys[first : first + book.BLOCK]]
        while found and not found[-1]:
            found.pop()
        blocks.append(b"".join(bytes([len(line)]) + line for line in found))
    offsets = accumulate(map(len, blocks), initial=_OFFSET_SIZE * (len(blocks) + 1))
    return b"".join(offset.to_bytes(_OFFSET_SIZE, "big") for offset in offsets) + b"".join(blocks)


def read_lines(keys: list[Key], data: bytes) -> dict[Key, bytes]:
    starts = range(0, min(len(data), int.from_bytes(data[:_OFFSET_SIZE], "big")), _OFFSET_SIZE)
    offsets = [int.from_bytes(data[at : at + _OFFSET_SIZE], "big") for at in starts]
    lines = {}
    for block, (at, end) in enumerate(pairwise(offsets)):
        for key in keys[block * book.BLOCK : (block + 1) * book.BLOCK]:
            if at < end:
                lines[key] = data[at + 1 : at + 1 + data[at]]
                at += 1 + data[at]
    return {key: line for key, line in lines.items() if line}


def journey() -> list[Key]:
    rows = Path(data_path("play/journey.txt")).read_text().splitlines()
    return [(int(cells), int(deal)) for deal, cells in map(str.split, rows)]


@cache
def _by_need() -> tuple[list[Key], dict[Key, bytes]]:
    """The entries; and the lines, those first that a small drive needs most."""
    keys = entries(Path(data_path(BEST)).read_bytes())
    lines = read_lines(keys, Path(data_path(LINES)).read_bytes())
    # With fewer cells, New game deals only what has a line. So each kind takes turns.
    kinds: dict[tuple[int, int], list[Key]] = {}
    for cells, deal in keys[book.CLASSIC_DEALS :]:
        kinds.setdefault((cells, book.grade(deal)), []).append((cells, deal))
    turn = {key: index for kind in kinds.values() for index, key in enumerate(kind)}
    order = [*journey(), *sorted(turn, key=turn.__getitem__), *keys[: book.CLASSIC_DEALS]]
    return keys, {key: lines[key] for key in order if key in lines}


def line_count() -> int:
    return len(_by_need()[1])


def count_in(data: bytes) -> int:
    """How many lines a drive's file has; 0 if it is cut short."""
    try:
        return len(read_lines(_by_need()[0], data))
    except IndexError:
        return 0


def some_lines(count: int) -> bytes:
    """The file with only so many lines."""
    keys, lines = _by_need()
    return lines_file(keys, dict(list(lines.items())[:count]))
