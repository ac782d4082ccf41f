"""The heap cannot hold all the code, so it is paged from the drive, by one rule:

Keep the modules that the open screen wants, and release all others loaded since start-up.
A board with RAM to spare releases nothing.
"""

import gc
import sys

from engine import const
from firmware.loader import load, release

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

    from firmware.device import Device
    from firmware.play.advisor import Advisor

# More than the code of any screen, with all that it makes.
_ROOM_TO_SPARE = const(28 * 1024)

_PACKAGES = ("firmware.screens", "firmware.activities")  # They have no code.

# What screens may want, in the order in which it is loaded.
# In guide mode, the table cannot be shown again without the guide.
FOR_PANELS = ("firmware.screens.menu", "firmware.screens.panel", "firmware.table.guide")
FOR_PAGES = ("firmware.screens.menu", "firmware.screens.page", "firmware.table.guide")
FOR_MOVES = FOR_PANELS + ("firmware.screens.start_menu", "engine.runs", "firmware.table.motion")
FOR_SOLVING = (
    "engine.solver",
    "engine.solver.board",
    "engine.solver.search",
    "firmware.play.thinker",
)
FOR_HINTS = ("firmware.play.reasons", "firmware.table.modes.hint")
FOR_DEALING = (
    "engine.deals",
    "firmware.play.book",
    "firmware.play.tally",
    "firmware.activities.saved_game",
)
FOR_ASKING = ("firmware.screens.panel", "firmware.screens.questions")
FOR_REVIEW = ("firmware.play.study", "firmware.screens.review")


class Pager:
    def __init__(self, device: "Device", advisor: "Advisor") -> None:
        self.device = device
        self.advisor = advisor
        self._resident = set(tuple(sys.modules) + _PACKAGES)
        self.wanted: tuple[str, ...] = ()
        self._is_short = True
        self.missing: list[str] = []  # for idle turns to load, one at a time

    def want(self, names: tuple[str, ...]) -> None:
        self.wanted = names
        self.missing = [name for name in names if name not in sys.modules]
        if self.missing and self._is_short:
            self.release_unwanted()

    def load(self, name: str) -> "ModuleType":
        """If it is not ready, all makes way for it but what most screens share."""
        if name not in sys.modules and self._is_short:
            shared = FOR_PANELS + FOR_PAGES + FOR_DEALING
            self.wanted = tuple([kept for kept in self.wanted if kept in shared])
            if self.release_unwanted():
                gc.collect()  # It then goes into the lowest gaps, and large ones stay whole.
        return load(name)

    def load_missing(self) -> None:
        if self._is_short:
            self.release_unwanted()
        load(self.missing.pop(0))
        self._measure()

    def collect(self, tidy: bool) -> None:
        """For an idle turn. With `tidy`, what a single press had to load goes again."""
        if tidy and self._is_short:
            self.release_unwanted()
        gc.collect()
        self._measure()

    def release_unwanted(self) -> bool:
        """False if there was nothing to release."""
        resident, wanted = self._resident, self.wanted
        names = [name for name in sys.modules if name not in resident and name not in wanted]
        release(*names)
        if FOR_SOLVING[-1] in names:
            self.advisor.thinker = None  # Any object would keep its code in RAM.
        return bool(names)

    def _measure(self) -> None:
        """This takes 4 ms, so it is done in idle turns, and just after a collection."""
        free = self.device.free_heap()
        self._is_short = free is not None and free < _ROOM_TO_SPARE
