"""Decides how much of the books a drive gets, and how long a ring."""

from bisect import bisect_left
from typing import NamedTuple

from firmware.play import puzzles
from firmware.saves.stores import RING_NAME, RING_SIZE, SMALL_RING_SIZE
from host_sim.build import books
from host_sim.flash import drives, steps
from host_sim.flash.contents import Contents
from host_sim.flash.plan import plan_install

_LINES, _PUZZLES = "firmware/" + books.LINES, "firmware/" + puzzles.PUZZLE_FILE
# The journey's lines and a few of each kind with fewer cells; and twenty puzzles of each level.
_FEWEST_LINES = 240
_FEWEST_PUZZLES = 200
# For settings.toml, and for what a computer leaves on any drive.
_LEFT_FREE = 6 * 1024
_LINES_AT_A_TIME = 40
# They only make drawing quicker, so they are the first to go.
_QUICK_WAYS = ("slots", "strips")
# The game never loads these on a handheld.
_DESKTOP_ONLY = ("engine/notation/", "firmware/pointer.")


class Fit(NamedTuple):
    plan: list[steps.Step]
    needed: int  # bytes
    note: str  # what was left out


def fit(drive: Contents, payload: dict[str, bytes]) -> Fit:
    """All of the payload if it fits. If not even the least does, the plan for that."""
    cluster, free = drives.cluster_size(drive.root), drives.free_space(drive.root)
    all_lines, all_puzzles = books.line_count(), len(payload[_PUZZLES]) // puzzles.PUZZLE_SIZE

    def trial(ring: int, puzzle_count: int, line_count: int) -> Fit:
        part = payload | {_PUZZLES: payload[_PUZZLES][: puzzle_count * puzzles.PUZZLE_SIZE]}
        note = ""
        if line_count < all_lines:
            part[_LINES] = books.some_lines(line_count)
            note = (
                f"This drive has room for {line_count:,} of the book's {all_lines:,} lines and "
                f"{puzzle_count:,} of the {all_puzzles:,} puzzles. Every par is there."
            )
        plan = plan_install(drive, part, ring)
        return Fit(plan, steps.space_needed(plan, cluster), note)

    whole = trial(RING_SIZE, all_puzzles, all_lines)
    for way in _QUICK_WAYS:
        if whole.needed > free:
            its = "firmware/art/" + way, "firmware/draw/" + way
            payload = {name: data for name, data in payload.items() if not name.startswith(its)}
            whole = trial(RING_SIZE, all_puzzles, all_lines)
    if whole.needed <= free:
        return whole

    def is_too_much(*amounts: int) -> bool:
        return trial(*amounts).needed > max(0, free - _LEFT_FREE)

    payload = {name: data for name, data in payload.items() if not name.startswith(_DESKTOP_ONLY)}
    least = _FEWEST_PUZZLES, _FEWEST_LINES
    ring = SMALL_RING_SIZE if is_too_much(RING_SIZE, *least) else RING_SIZE
    # A drive that is up to date stays as it is.
    ring_there, puzzles_there = (len(drive.read(name) or b"") for name in (RING_NAME, _PUZZLES))
    there = puzzles_there // puzzles.PUZZLE_SIZE, books.count_in(drive.read(_LINES) or b"")
    if ring_there in (RING_SIZE, SMALL_RING_SIZE) and there[0] >= least[0] and there[1] >= least[1]:
        if not (same := trial(ring_there, *there)).plan:
            return same
    counts = range(_FEWEST_PUZZLES, all_puzzles + 1, 10 * puzzles.LEVELS)
    most = bisect_left(counts, True, 1, key=lambda n: is_too_much(ring, n, _FEWEST_LINES))
    puzzle_count = counts[most - 1]
    counts = range(_FEWEST_LINES, all_lines, _LINES_AT_A_TIME)
    most = bisect_left(counts, True, 1, key=lambda n: is_too_much(ring, puzzle_count, n))
    return trial(ring, puzzle_count, counts[most - 1])
