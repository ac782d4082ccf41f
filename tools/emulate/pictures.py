"""Compares the board's pictures with the simulator's, and reads times from what was drawn."""

import functools
from collections.abc import Iterable, Sequence
from itertools import pairwise

from PIL import Image, ImageChops

from host_sim.simulator.script import Script
from tools.emulate.native import Patch

Box = tuple[int, int, int, int]

# Within one refresh, the rectangles follow each other by about a millisecond.
_PAUSE_BETWEEN_FRAMES_MS = 2.5


def differences(first: Image.Image, second: Image.Image) -> int:
    """How many pixels differ in any way, leaving out the clock."""
    red, green, blue = ImageChops.difference(first, second).split()
    differing = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    differing.paste(0, clock_box())
    return first.width * first.height - differing.histogram()[0]


def side_by_side(first: Image.Image, second: Image.Image) -> Image.Image:
    """The two pictures, and then where they differ."""
    marked = ImageChops.difference(first, second).point(lambda value: 255 * (value > 0))
    sheet = Image.new("RGB", (3 * first.width, first.height))
    for place, picture in enumerate((first, second, marked)):
        sheet.paste(picture, (place * first.width, 0))
    return sheet


@functools.cache
def clock_box() -> Box:
    """Where the game's clock is: the part of the simulator's table that changes in a minute."""
    script = Script(1).do("a a settle wait:10000")
    first, changed = script.image(), []
    for _ in range(60):
        script.wait(1000)
        changed.append(ImageChops.difference(first, script.image()))
    return functools.reduce(ImageChops.lighter, changed).getbbox() or (0, 0, 0, 0)


def is_tick(patch: Patch) -> bool:
    """Whether it changed the clock, and nothing else."""
    return bool(patch.changed_at) and _within(patch.box, clock_box())


def changes(patches: Iterable[Patch]) -> list[Patch]:
    """Those that changed more than the clock."""
    return [patch for patch in patches if patch.changed_at and not is_tick(patch)]


def longest_gap(patches: Sequence[Patch]) -> float | None:
    """The longest time from the end of one frame to the end of the next; None without two."""
    frames: list[list[Patch]] = []
    for patch in patches:
        paused = not frames or patch.began - frames[-1][-1].ended > _PAUSE_BETWEEN_FRAMES_MS
        if paused or _changes_again(patch, frames[-1]):
            frames.append([])
        frames[-1].append(patch)
    ends = [frame[-1].ended for frame in frames if changes(frame)]
    return max((later - earlier for earlier, later in pairwise(ends)), default=None)


def _changes_again(patch: Patch, frame: Sequence[Patch]) -> bool:
    """No frame changes a pixel twice, and each edge of a patch's box has a changed pixel."""
    left, top, right, bottom = patch.box
    edges = (
        (left, top, left + 1, bottom),
        (right - 1, top, right, bottom),
        (left, top, right, top + 1),
        (left, bottom - 1, right, bottom),
    )
    sent = [earlier.box for earlier in frame if earlier.changed_at]
    return bool(patch.changed_at) and any(_within(edge, box) for edge in edges for box in sent)


def _within(inner: Sequence[int], outer: Sequence[int]) -> bool:
    left, top, right, bottom = inner
    return outer[0] <= left and outer[1] <= top and right <= outer[2] and bottom <= outer[3]
