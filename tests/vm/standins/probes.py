"""Instruments: the unit of time, the depth of calls, and the heap that each import keeps."""

import builtins
import gc
import sys
from time import ticks_diff, ticks_us

from . import options
from .native import attribute, empty_collection, spent, timed, timed3

_DEEP = options["deep"]

stack = []
_weighed = [0]


def _passes(n):
    x = 0
    for i in range(n):
        x = (x + i) & 1023


class _Empty:
    plain = attribute(lambda self: None)
    __setitem__ = timed3(lambda self, index, value: None)
    call = timed(lambda self, x1=0, y1=0, x2=0, y2=0: None)


def _call2(n, empty=_Empty()):  # noqa: B008
    for _ in range(n):
        empty.plain  # noqa: B018


def _call3(n, empty=_Empty()):  # noqa: B008
    for _ in range(n):
        empty[0] = 0


def _call_any(n, empty=_Empty()):  # noqa: B008
    for _ in range(n):
        empty.call()


def _call_with_keywords(n, empty=_Empty()):  # noqa: B008
    for _ in range(n):
        empty.call(x1=0, y1=0, x2=0, y2=0)


def _call_native(n, buffer=bytearray(1)):  # noqa: B008
    for _ in range(n):
        buffer.endswith(b"")


def _microseconds(loop):
    """Of 1,000 turns, and so the nanoseconds of one."""
    spent[0], start = 0, ticks_us()
    loop(1000)
    return ticks_diff(ticks_us(), start) - spent[0]


def pass_nanoseconds():
    """A shared machine's speed changes by the second, so this is measured beside each timing."""
    return _microseconds(_passes)


def time_empty_collection():
    """Before the firmware starts, a collection's time is all the harness's."""
    empty_collection[0] = sorted(_microseconds(lambda _: gc.collect()) for _ in range(5))[1]


def calibrate():
    """In passes: a call to native code, then the harness's share of each count in `spent`."""
    loops = (_call_native, _call2, _call3, _call_any, _call_with_keywords)
    return [_microseconds(loop) / pass_nanoseconds() for loop in loops]


def enter(name, value=None):
    """This and the next two are called by the code that nesting.py writes."""
    stack.append(name)
    if len(stack) > _DEEP:
        print("DEEP", *stack)
    return value


def leave(value=None):
    stack.pop()
    return value


def through(name, iterable):
    generator = iter(iterable)
    while True:
        try:
            value = next(generator)
        except StopIteration as stop:
            return stop.value
        enter(name, (yield leave(value)))


def _weigh(label, function, *arguments, **keywords):
    """Call it, and print the bytes that stay in use, less those of weighed calls inside it."""
    gc.collect()
    outer, before = _weighed[0], gc.mem_alloc()
    _weighed[0] = 0
    try:
        return function(*arguments, **keywords)
    finally:
        gc.collect()
        kept = gc.mem_alloc() - before
        print("KEEPS", label, kept - _weighed[0])
        _weighed[0] = outer + kept


def _weigh_constructors(module):
    def weighing(label, construct):
        return lambda *arguments, **keywords: _weigh(label, construct, *arguments, **keywords)

    for name, value in module.__dict__.items():
        if isinstance(value, type) and getattr(value, "__module__", "") == module.__name__:
            if "__init__" in value.__dict__:
                value.__init__ = weighing(name + "()", value.__init__)


def keep_ledger():
    """From now on, print the bytes that each import and each new object keeps."""
    load = builtins.__import__

    def load_one(name):
        if name not in sys.modules:
            _weigh(name, load, name)
            if name.startswith("engine") or name.startswith("firmware"):
                _weigh("harness", _weigh_constructors, sys.modules[name])

    def load_all(name, globals=None, locals=None, names=(), level=0):
        parts = name.split(".")
        for depth in range(len(parts)):
            load_one(".".join(parts[: depth + 1]))
        for part in names or ():
            if name in sys.modules and not hasattr(sys.modules[name], part):
                load_one(name + "." + part)
        return load(name, globals, locals, names, level)

    builtins.__import__ = load_all


builtins.nest_enter, builtins.nest_leave, builtins.nest_through = enter, leave, through
