"""Compares the board's pictures with the simulator's, and reads times from what was drawn."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from PIL import Image, ImageChops

from host_sim.simulator.script import Script
from tools.emulate.native import Patch

Box = tuple[int, int, int, int]


def differing(first: Image.Image, second: Image.Image) -> Image.Image:
    """Not 0 wherever they differ in any way."""
    red, green, blue = ImageChops.difference(first, second).split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue)


def count(marked: Image.Image, leaving_out: Iterable[Box], least: int = 1) -> int:
    """How many pixels have at least this value."""
    for box in leaving_out:
        marked.paste(0, box)
    return sum(marked.histogram()[least:])


def side_by_side(first: Image.Image, second: Image.Image) -> Image.Image:
    """The two pictures, and then where they differ."""
    marked = ImageChops.difference(first, second).point(lambda value: 255 * (value > 0))
    sheet = Image.new("RGB", (3 * first.width, first.height))
    for place, picture in enumerate((first, second, marked)):
        sheet.paste(picture, (place * first.width, 0))
    return sheet


def clock_box(script: Script) -> Box:
    band = script.table.band
    row = band.rows[-1]
    return band.right - band.painter.font.measure("00:00 "), row.top, band.right, row.bottom


def counters_box(script: Script) -> Box:
    row = script.table.band.rows[-1]
    return row.left, row.top, row.right, row.bottom


def verdict_box(script: Script) -> Box:
    label = script.table.marks.plate[0]
    return label.left, label.top, label.right, label.bottom


def changes(patches: Iterable[Patch], leaving_out: Sequence[Box]) -> list[Patch]:
    """Those that changed something outside these boxes."""
    changed = (patch for patch in patches if patch.changed_at)
    return [patch for patch in changed if not any(_within(patch.box, box) for box in leaving_out)]


def frame_ends(changed: Sequence[Patch]) -> list[float]:
    """A frame is over when the processor has slept, or when one of its pixels changes again."""
    frames: list[list[Patch]] = []
    for patch in changed:
        if not frames or patch.slept > frames[-1][-1].slept or _changes_again(patch, frames[-1]):
            frames.append([])
        frames[-1].append(patch)
    return [frame[-1].changed_at for frame in frames]


def longest_gap(ends: Sequence[float]) -> float | None:
    return max((later - earlier for earlier, later in pairwise(ends)), default=None)


def _changes_again(patch: Patch, frame: Sequence[Patch]) -> bool:
    """Each edge of a patch's box has a changed pixel."""
    left, top, right, bottom = patch.box
    edges = (
        (left, top, left + 1, bottom),
        (right - 1, top, right, bottom),
        (left, top, right, top + 1),
        (left, bottom - 1, right, bottom),
    )
    return any(_within(edge, earlier.box) for edge in edges for earlier in frame)


def _within(inner: Sequence[int], outer: Sequence[int]) -> bool:
    left, top, right, bottom = inner
    return outer[0] <= left and outer[1] <= top and right <= outer[2] and bottom <= outer[3]
