"""Runs inside the VM: starts a file from the drive, and obeys handheld.py between its turns.

A request is one line, and its answer one line that starts with "=". It knows next to nothing
of the firmware, so that the tour takes none of the heap that it measures.
"""

import builtins
import gc
import sys
from time import clock as cpu_seconds
from time import ticks_diff, ticks_us

import micropython
from standins import circuitpython, engine_timings, heap, memories, options, pins, probes
from standins.circuitpython import clock
from standins.display import panel
from standins.native import chores, spent


class Agent:
    """Each public method is a request. One that returns True lets the firmware run."""

    def __init__(self):
        self.clock, self.panel, self.flash = clock, panel, memories.flash
        self.wiring, self.modules = pins.wiring, sys.modules
        self.drive = circuitpython.install()
        self.board = sys.modules["board"]
        self.session = self._step = self._failure = None
        self.pace = 25  # milliseconds that a turn takes, besides its sleep
        self.turns = 0
        self.cost = None  # while counting: pixels, collections, imports and bytes
        self._deadline, self._flags = 0, ()
        self._timing = options["timing"]
        self._start_watch()
        panel.after_drawing = self._after_drawing

    def _start_watch(self):
        if self._timing:
            self._unit = probes.pass_nanoseconds()
            self._cpu_started = cpu_seconds()
        spent[0] = spent[1] = spent[2] = spent[3] = spent[4] = 0
        panel.pixels = 0
        self._started = ticks_us()

    def _report(self):
        """Print the passes since the watch was started, leaving out the time in stand-ins."""
        wall = ticks_diff(ticks_us(), self._started)
        # On a busy machine, every repeat of a long turn is interrupted. CPU time moves by 1 ms.
        # Both are upper bounds, so an interruption never makes a turn look quicker than it is.
        most_cpu = (cpu_seconds() - self._cpu_started) * 1e6 + 1000
        elapsed = min(wall - spent[0], most_cpu)
        passes = round(1000.0 * elapsed / min(self._unit, probes.pass_nanoseconds()))
        print("TIME", passes, spent[1], spent[2], spent[3], spent[4], panel.pixels)

    def _after_drawing(self):
        if self._failure:
            self._failure = None
            raise RuntimeError("planted by the tour")
        if self._step is None and "firmware.main" in sys.modules:
            self._take_over(sys.modules["firmware.main"].Session)

    def _take_over(self, session):
        self._step = session.step
        session.step = lambda session: self._turn(session)

    def _turn(self, session):
        if self.session is None:
            self.session, clock.stop_at = session, options["stop_at"]
            if self._timing:
                self._report()
        waiting = clock.now < self._deadline
        if waiting and self._flags:
            waiting = False
            for flag in () if session.crashed else self._flags:
                waiting = waiting or getattr(session.app, flag)
        if not waiting:
            self.serve()
        clock.now += self.pace
        self.turns += 1
        if self._timing and self.turns % 16 == 0:
            gc.collect()  # now, so that none falls into a timed turn
        self._start_watch()
        pause = self._counted(session) if self.cost else self._step(session)
        if self._timing:
            self._report()
        return pause

    def _counted(self, session):
        cost = self.cost
        chores[0] = chores[1] = 0
        before = gc.mem_alloc()
        pause = self._step(session)
        grown = gc.mem_alloc() - before
        cost[0] += panel.pixels
        cost[1] += chores[0] or grown < 0  # A full heap is collected unasked.
        cost[2] += chores[1]
        cost[3] += max(0, grown)
        return pause

    def count(self, on):
        self.cost = [0, 0, 0, 0] if int(on) else None
        gc.collect()  # of the harness's own litter

    def serve(self):
        print("= None")
        while True:
            words = sys.stdin.readline().split()
            if not words:
                raise SystemExit
            if getattr(self, words[0])(*words[1:]):
                return

    def _find(self, path):
        thing = self
        for name in path.split("."):
            thing = thing[int(name)] if name.isdigit() else getattr(thing, name)
        return thing

    def get(self, path):
        print("=", [self._find(path)])

    def put(self, path, name, value):
        setattr(self if path == "." else self._find(path), name, int(value))

    def send(self, event):
        """One that the board cannot report, such as a pointer's."""
        device = self.session.device

        def poll():
            del device.poll
            return int(event)

        device.poll = poll

    def switch(self, name, closed):
        pins.switch(name, int(closed))

    def run(self, milliseconds, *flags):
        """One turn at least; then until the time is up, or none of the app's `flags` is set."""
        self._deadline, self._flags = clock.now + int(milliseconds), flags
        return True

    def fail(self):
        self._failure = True

    def free(self):
        gc.collect()
        print("=", [gc.mem_free()])

    def holes(self):
        gc.collect()
        micropython.mem_info(1)
        print("= None")

    def names(self):
        micropython.qstr_info()
        print("= None")

    def calibrate(self):
        print("UNIT", probes.calibrate())
        print("= None")


def start():
    """Called once this module is imported, since an import takes much of the VM's stack."""
    builtins.harness = agent = Agent()
    builtins.engine_timings = engine_timings
    if options["ledger"]:
        probes.keep_ledger()
    if not options["timing"]:  # The VM searches all those names for each new string.
        heap.open_large_name_table()
    if options["heap"]:
        heap.hand_over()
    if options["timing"]:
        probes.time_empty_collection()
    micropython.qstr_info()
    agent.drive.log_reads = not options["timing"]
    clock.stop_at = options["stop_at"] or 100_000  # A game that cannot start sleeps for ever.
    agent._start_watch()
    for path in options["files"]:
        execfile(path, {"__name__": "__main__"})  # noqa: F821 (MicroPython's own)
