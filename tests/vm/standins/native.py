"""What lets Python pass for native code: the same bytes of heap, and no time.

A Python object with a native object's fields would be several times its size. So the numbers live
outside the heap, in `fields`, at a place that follows from the object's address. In the heap stay
its references, and padding up to the native size.
"""

from time import ticks_diff, ticks_us

import ffi
import uctypes
from micropython import const

from . import options

_BLOCKS = const(1 << 19)  # 16-byte blocks of the largest heap, 8 MB
_WORDS = const(32)  # fields for each block

_calloc = ffi.open("libc.so.6").func("p", "calloc", "ii")
store = object.__setattr__

# Microseconds inside stand-ins; calls through `timed2`, `timed3`, and `timed` without and with
# keywords, for which its wrapper builds a dictionary that native code does not.
spent = [0, 0, 0, 0, 0]
# Collections, those after an import included, and imports; since the agent last cleared them.
chores = [0, 0]
# Microseconds that a collection spends on the harness's own objects.
empty_collection = [0]


def bytes_outside_heap(count):
    return uctypes.bytearray_at(_calloc(count, 1), count)


def _words_outside_heap(count):
    layout = {"words": (uctypes.ARRAY, uctypes.INT32 | count)}
    return uctypes.struct(_calloc(count, 4), layout).words


fields = _words_outside_heap((_BLOCKS + 4096) * _WORDS)


def at(instance):
    """Where its fields begin. An instance hashes to its address, and unlike id() that is free."""
    return (hash(instance) >> 4 & _BLOCKS - 1) * _WORDS


def fresh(instance):
    """`at`, with the fields of the block's last owner cleared."""
    first = at(instance)
    for index in range(first, first + _WORDS):
        fields[index] = 0
    return first


def padding(size):
    """An object of `size` bytes, rounded up to whole blocks. It has 32 fields for each block."""
    return (None,) * ((size + 15 & -16) // 4 - 2) if size > 0 else None


def padding_at(block):
    return (id(block) >> 4 & _BLOCKS - 1) * _WORDS


def timed2(function):
    """Like `timed`, but quicker, for one or two plain arguments."""

    def call(first, second=spent):
        start = ticks_us()
        result = function(first) if second is spent else function(first, second)
        spent[1] += 1
        spent[0] += ticks_diff(ticks_us(), start)
        return result

    return call


def timed3(function):
    def call(first, second, third):
        start = ticks_us()
        result = function(first, second, third)
        spent[2] += 1
        spent[0] += ticks_diff(ticks_us(), start)
        return result

    return call


def timed(function):
    """Keep this function's time out of the measurements. It must call no other timed one."""

    def call(*arguments, **keywords):
        start = ticks_us()
        result = function(*arguments, **keywords)
        spent[4 if keywords else 3] += 1
        spent[0] += ticks_diff(ticks_us(), start)
        return result

    return call


if not options["timing"]:
    # `timed` leaves garbage between the firmware's objects, which would fragment its heap.
    timed = timed2 = timed3 = lambda function: function  # noqa: F811


def attribute(getter, setter=None):
    return property(timed2(getter), setter and timed2(setter))


def field(offset):
    """A read-only attribute that is one of the fields."""
    return attribute(lambda self: fields[at(self) + offset])


class Native:
    def __setattr__(self, name, value):
        raise AttributeError("can't set attribute '%s'" % name)


def integer(value):
    if not isinstance(value, int) and value is not True and value is not False:
        raise TypeError("can't convert %s to int" % type(value).__name__)
    return int(value)


def within(value, low, high, name, error=ValueError):
    if type(value) is int and low <= value <= high:  # A tour comes here millions of times.
        return value
    if not low <= integer(value) <= high:
        raise error("%s must be %d-%d" % (name, low, high))
    return int(value)


def of_type(value, kind, name):
    if type(value) is not kind:
        raise TypeError("%s must be of type %s" % (name, kind.__name__))
    return value


def fault(sentence):
    """Fail the run for something that the device would get wrong without a word."""
    print("FAULT", sentence)


def module(title, **names):
    return type(title, (object,), names)


def include(area, x1, y1, x2, y2):
    """Grow the rectangle in the four fields from `area`. It is empty while x1 == x2."""
    if x1 == x2:
        return
    if fields[area] != fields[area + 2]:
        x1, y1 = min(x1, fields[area]), min(y1, fields[area + 1])
        x2, y2 = max(x2, fields[area + 2]), max(y2, fields[area + 3])
    fields[area] = x1
    fields[area + 1] = y1
    fields[area + 2] = x2
    fields[area + 3] = y2
