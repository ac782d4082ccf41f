"""Solves positions for the 32-bit VM, with the heap locked during every slice.

Reads the arguments of each `start` as JSON. CPython runs `run` too, and the two must agree.
"""

import gc
import json
import sys

from engine.solver import SEARCHING, Solver


def run(jobs, lock=lambda: None, unlock=lambda: None):
    solver = Solver()
    results = []
    for position, autoplay, limit, rejoin in jobs:
        solver.start(bytearray(position), autoplay, limit, rejoin)
        verdict, slices = SEARCHING, 0
        lock()
        while verdict == SEARCHING:
            verdict = solver.step()
            slices += 1
        unlock()
        line = list(solver.line)[: solver.length]
        results.append([verdict, solver.positions, line, solver.best_guess(), slices])
    return results


def bytes_kept():
    """The heap that a solver holds in the middle of a search."""
    from engine.deals import deal

    position = deal(11982)
    gc.collect()
    before = gc.mem_alloc()
    solver = Solver()
    solver.start(position, True, 2000)
    while solver.step() == SEARCHING:
        pass
    gc.collect()
    return gc.mem_alloc() - before


if __name__ == "__main__":
    from micropython import heap_lock, heap_unlock

    print(json.dumps([bytes_kept(), run(json.load(sys.stdin), heap_lock, heap_unlock)]))
