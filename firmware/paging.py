"""The heap cannot hold all the code, so it is paged from the drive, by one rule:

Keep what the open screen wants, the most urgent first, as far as there is room.
Release all others loaded since start-up, unless the board has RAM to spare.
"""

import gc
import sys

from engine import const
from firmware.loader import load, release

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import ModuleType

    from firmware.device import Device
    from firmware.play.advisor import Advisor

# Free bytes.
_PLENTY = const(28 * 1024)  # more than the code of any screen, with all that it makes
_FOR_A_SCREEN = const(13 * 1024)  # to open one whose code is ready, unless that states its ROOM
_FOR_A_PRESS = const(9 * 1024)  # With less, only the code that is at work stays.

_KEPT_BACK = const(8 * 1024)  # by code.py, for the drive's cache
_BLOCK = const(16)  # the heap's unit, and the size of a tuple of one

# Two packages with no code, and the table that `device.imports` reads.
_ALWAYS_KEPT = const(("firmware.screens", "firmware.activities", "firmware._imports"))

# What many screens want. A module's name stands for all that it imports too.
SOLVER = "firmware.play.thinker"
DEALING = "firmware.activities.saved_game"
CONTROLS = "firmware.table.controls"
COURSE = "firmware.table.course"
GUIDE = "firmware.table.guide"
FOR_MOVES = (CONTROLS, "firmware.table.motion", GUIDE, "firmware.screens.start_menu")
FOR_HINTS = ("firmware.table.modes.hint", "firmware.play.reasons")


def _with_next(name: str) -> tuple[str, ...]:
    """A module may list in LEADS_TO the others that opening it is likely to load."""
    return (name,) + getattr(sys.modules.get(name), "LEADS_TO", ())


class Pager:
    def __init__(self, device: "Device", advisor: "Advisor", is_tight: bool) -> None:
        """In a heap that `is_tight`, nothing is loaded ahead: it would cut up the long gaps."""
        self.is_tight = is_tight
        self.device = device
        self.advisor = advisor
        self._resident = set(tuple(sys.modules) + _ALWAYS_KEPT)
        self.busy = False  # whether it has work for idle turns
        self.in_use: tuple[str, ...] = ()
        self.likely: tuple[str, ...] = ()
        self.wanted: list[str] = []  # both of those, and all that they import
        self._essential = 0  # how many of those, from the first, are for the ones in use
        self.free_heap = _PLENTY
        self.last_block: tuple[object, ...] = ()
        self._claimed = False  # what the drive's cache has left

    @property
    def is_short(self) -> bool:
        return self.free_heap < _PLENTY

    def load(self, name: str, in_use: tuple[str, ...]) -> "ModuleType":
        """For a press. If room is short, all that it does not lead to makes way."""
        is_ready = name in sys.modules
        room = getattr(sys.modules[name], "ROOM", _FOR_A_SCREEN) if is_ready else _PLENTY
        if self.free_heap < room:
            kept = self._with_imports(in_use + _with_next(name), [GUIDE] * is_ready)
            if self.keep(kept) and not is_ready:
                gc.collect()  # It then goes into the lowest gaps, and large ones stay whole.
        return load(name)

    def make_way(self, in_use: tuple[str, ...]) -> None:
        """If room is short, the solver gives up its search, so that a press can import code."""
        if self.free_heap < _FOR_A_PRESS and self.keep(self._with_imports(in_use, [])):
            self.collect()

    def want(self, in_use: tuple[str, ...], likely: tuple[str, ...]) -> None:
        """For the idle turn after a press: collect its garbage, and plan for the next press."""
        if self.advisor.needs_solver and (SOLVER in likely or SOLVER in sys.modules):
            in_use += (SOLVER,)
        if in_use != self.in_use or likely != self.likely:
            self.in_use, self.likely = in_use, likely
            self.plan()
        self.collect()
        if self.free_heap < _FOR_A_PRESS and self.keep(self.wanted[: self._essential]):
            self.collect()
        self.busy = True

    def work(self, has_saved: bool, room: int) -> None:
        """For an idle turn: load one module if `room` bytes are free, or else release one.

        The drive's cache gets its RAM once the game `has_saved`. A full heap could take it first.
        """
        if has_saved and self.is_short and not self._claimed:
            self._claimed = True
            self.claim(_KEPT_BACK // 4)  # The cache has left half of it.
            self.collect()
            return
        wanted, place = self.wanted, 0
        while place < len(wanted) and wanted[place] in sys.modules:
            place += 1
        has_room = self.free_heap >= room + (0 if has_saved else _KEPT_BACK) and not self.is_tight
        has_released = self.is_short and self.keep(wanted)
        if has_released or (not has_room and self._release_last(max(place, self._essential))):
            self.collect()
        elif place < (len(wanted) if has_room else self._essential):
            self._load_ahead(place)
        else:
            self.busy = False

    def keep(self, kept: "Sequence[str]") -> bool:
        """Release all others. False if there were none."""
        resident = self._resident
        return self.drop([n for n in sys.modules if n not in resident and n not in kept])

    def claim(self, short_of: int) -> None:
        """Make the heap grow until so few bytes are left, and keep one block in its last piece.

        It grows only when it is quite full, and gives back a piece that is empty. So without this,
        a screen that only just fits would have its garbage collected every few milliseconds.
        """
        self.collect()
        chain: tuple[object, ...] = ()
        try:
            for _ in range((self.free_heap - short_of) // _BLOCK):
                chain = (chain,)
            self.last_block = (self.last_block,)
        except MemoryError:
            pass

    def _load_ahead(self, place: int) -> None:
        """If a module turns out not to fit, the plan gives up the likely ones, and then it."""
        name = self.wanted[place]
        try:
            if hasattr(load(name), "LEADS_TO"):
                self.plan()
            elif name == SOLVER:
                self.advisor.think()  # Its buffers are part of the room that it takes.
            self.measure()  # CircuitPython collects after an import.
        except Exception as error:
            # A damaged file is reported by the press that needs it, which may never come.
            if place < self._essential and not isinstance(error, MemoryError):
                raise
            if len(self.wanted) == self._essential:
                self._essential = place
            self.drop([name])
            self.free_heap = 0
        if self.free_heap < _FOR_A_PRESS:
            del self.wanted[max(place, self._essential) :]

    def _release_last(self, first: int) -> bool:
        """Of the wanted modules from this place on."""
        return self.drop([name for name in self.wanted[first:] if name in sys.modules][-1:])

    def drop(self, names: list[str]) -> bool:
        release(*names)
        if SOLVER in names:
            self.advisor.thinker = None  # Any object would keep its code in RAM.
        return bool(names)

    def plan(self) -> None:
        self.wanted = self._with_imports(self.in_use, [])
        self._essential = len(self.wanted)
        for name in self.likely:
            self._with_imports(_with_next(name), self.wanted)

    def _with_imports(self, names: tuple[str, ...], found: list[str]) -> list[str]:
        """Add to `found` each module, after those that it imports."""
        for name in names:
            for module in self.device.imports(name):
                if module not in found:
                    found.append(module)
        return found

    def collect(self) -> None:
        gc.collect()
        self.measure()

    def measure(self) -> None:
        """This takes 4 ms, so it is done in idle turns, and just after a collection."""
        free = self.device.free_heap()
        self.free_heap = _PLENTY if free is None else free
