"""A displayio display in memory.

Blinka's own BusDisplay imports `microcontroller`, which probes for hardware, prints warnings and
fails on some desktops. So this drives the root group through the same private methods instead.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import displayio
from displayio._area import Area
from displayio._structs import TransformStruct
from PIL import Image

from host_sim.simulator.compose import compose

# Blinka's thread wakes every millisecond to refresh displays, of which it has none.
displayio._stop_background()


class Display:
    """As on the handheld, only the rectangles that displayio reports as changed are drawn.

    `refresh` collects them, and `image` composes them. So frames that nobody looks at cost
    little, while a change that never became a dirty rectangle stays off the screen.
    """

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.auto_refresh = True
        self.redrawn = 0  # pixels that a handheld would have sent to its screen so far
        self._brightness = 1.0
        self._root: Any = None
        self._root_is_new = False
        self._frame = Image.new("RGB", (width, height))
        self._stale_rows = [0] * height  # a bit for each pixel that awaits composing

    @property
    def brightness(self) -> float:
        return self._brightness

    @brightness.setter
    def brightness(self, level: float) -> None:
        if not 0 <= level <= 1:
            raise ValueError("brightness must be 0-1")
        self._brightness = level

    @property
    def root_group(self) -> Any:
        return self._root

    @root_group.setter
    def root_group(self, group: Any) -> None:
        if group is self._root:
            return
        if group is not None:
            if group._in_group:
                raise ValueError("Group already used")
            group._update_transform(TransformStruct())
        if self._root is not None:
            self._root._in_group = False
        self._root = group
        self._root_is_new = True

    def refresh(
        self, *, target_frames_per_second: int | None = None, minimum_frames_per_second: int = 0
    ) -> bool:
        areas: list[Area] = []
        if self._root is not None:
            self._root._get_refresh_areas(areas)
        if self._root_is_new:
            areas = [Area(0, 0, self.width, self.height)]
            self._root_is_new = False
        for area in areas:
            left, right = max(area.x1, 0), min(area.x2, self.width)
            if left < right:
                span = (1 << right) - (1 << left)
                for y in range(max(area.y1, 0), min(area.y2, self.height)):
                    self._stale_rows[y] |= span
                    self.redrawn += right - left
        if areas and self._root is not None:
            self._root._finish_refresh()
        return True

    def image(self) -> Image.Image:
        """What the screen shows, at its own size and whatever the brightness."""
        if self.auto_refresh:
            self.refresh()
        if boxes := list(_rectangles(self._stale_rows)):
            fresh = self.whole_image()
            for box in boxes:
                self._frame.paste(fresh.crop(box), box)
            self._stale_rows = [0] * self.height
        return self._frame.copy()

    def whole_image(self) -> Image.Image:
        """The root group composed afresh. It differs from `image` if a redraw was missed."""
        return compose(self._root, (self.width, self.height))


def _rectangles(rows: list[int]) -> Iterator[tuple[int, int, int, int]]:
    """Rectangles that cover each set bit of the rows exactly once."""
    top = 0
    for bits, equal_rows in groupby(rows):
        bottom = top + len(list(equal_rows))
        while bits:
            lowest = bits & -bits
            carried = bits + lowest
            beyond = carried & -carried
            yield lowest.bit_length() - 1, top, beyond.bit_length() - 1, bottom
            bits &= carried
        top = bottom
