"""Device code keeps to CircuitPython's language. The VM alone would let some of this through."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DEVICE_FILES = [
    *(ROOT / name for name in ("boot.py", "code.py", "safemode.py")),
    *(
        path
        for package in ("engine", "firmware")
        for path in sorted((ROOT / package).rglob("*.py"))
    ),
]

# In every supported board's build, or installed by `flash`. Notably not: typing, dataclasses,
# enum, abc, itertools, functools, copy, heapq, __future__.
MODULES = set(
    """adafruit_display_text adafruit_displayio_layout analogio array audiocore audioio binascii
    bitmaptools board busio collections digitalio displayio engine errno firmware fourwire gc
    keypad math microcontroller micropython os pwmio random storage struct supervisor sys
    terminalio time traceback ulab""".split()
)
ABSENT_ATTRIBUTES = set(
    """ljust rjust zfill capitalize shuffle bit_length bit_count removeprefix removesuffix
    casefold swapcase isalnum expandtabs translate monotonic itemsize""".split()
)
IGNORED_NAMES = {"__slots__", "__setattr__", "__delattr__", "__imul__", "__ior__", "execfile"}
NOT_ON_BYTEARRAY = {"pop", "insert", "clear", "copy", "remove", "reverse"}
SEARCHES = {"index", "find", "count", "rfind"}
GENERICS = {"list", "dict", "tuple", "set", "type"}


def _name(node):
    """`x` and `self.x` go by one name: with no types at hand, names are all there is to go on."""
    return getattr(node, "id", None) or getattr(node, "attr", None) or getattr(node, "arg", None)


def _is_bytes(node):
    if isinstance(node, ast.Call):
        return _name(node.func) in ("bytes", "bytearray")
    return isinstance(node, ast.Constant) and isinstance(node.value, bytes)


def _byte_names(tree):
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign) and _is_bytes(node.value):
            names.update(map(_name, node.targets))
        elif isinstance(node, ast.arg | ast.AnnAssign):
            if _name(node.annotation) in ("bytes", "bytearray"):
                names.add(_name(getattr(node, "target", node)))
    return names - {None}


def _running(node):
    """Every node that the device executes: no annotations, type-only imports or desktop branch."""
    yield node
    test = ast.unparse(node.test) if isinstance(node, ast.If) else ""
    skipped = {"TYPE_CHECKING": "body", "__name__ == '__main__'": "orelse"}.get(test)
    for field, value in ast.iter_fields(node):
        if field not in ("annotation", "returns", skipped):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from _running(child)


def _is_absent(node, holds_bytes):
    match node:
        case ast.Import(names=names):
            return any(alias.name.split(".")[0] not in MODULES for alias in names)
        case ast.ImportFrom(module=module, names=names, level=0):
            absent = any(alias.name in ABSENT_ATTRIBUTES for alias in names)
            return absent or module.split(".")[0] not in MODULES
        case ast.Match() | ast.AsyncFunctionDef() | ast.arguments(posonlyargs=[_, *_]):
            return True
        case ast.List(ctx=ast.Load()) | ast.Tuple(ctx=ast.Load()) | ast.Set():
            return any(isinstance(item, ast.Starred) for item in node.elts)
        case ast.Dict(keys=keys):
            return None in keys
        case ast.Call(func=ast.Name(id="next"), args=[_, _]):
            return True
        case ast.Call(func=ast.Attribute(attr="title"), args=[]):
            return True
        case ast.Call(func=ast.Attribute(attr=method, value=owner)) if holds_bytes(owner):
            return (
                method in NOT_ON_BYTEARRAY or method in SEARCHES and not holds_bytes(node.args[0])
            )
        case ast.Attribute(attr=name):
            return name in ABSENT_ATTRIBUTES
        case ast.Compare(left=item, ops=[ast.In() | ast.NotIn()], comparators=[owner]):
            return holds_bytes(owner) and not holds_bytes(item)
        case ast.Subscript(ctx=ast.Del(), value=owner):
            return holds_bytes(owner)
        case ast.Subscript(slice=ast.Slice(step=step)):
            return step is not None
        case ast.Subscript(value=ast.Name(id=name)):
            return name in GENERICS
        case ast.Name(id=name) | ast.FunctionDef(name=name):
            return name in IGNORED_NAMES
    return False


def absences(source, byte_attributes=frozenset()):
    tree = ast.parse(source)
    names = _byte_names(tree)

    def holds_bytes(node):
        shared = isinstance(node, ast.Attribute) and node.attr in byte_attributes
        return shared or _is_bytes(node) or _name(node) in names

    return [ast.unparse(node) for node in _running(tree) if _is_absent(node, holds_bytes)]


def test_device_code_uses_nothing_that_circuitpython_lacks():
    found = {
        str(path.relative_to(ROOT)): absences(path.read_text("utf-8"), {"position", "settings"})
        for path in DEVICE_FILES
    }
    assert len(found) > 20
    assert {name: lines for name, lines in found.items() if lines} == {
        "firmware/boards/handheld.py": ["import alarm"],  # It does without.
        "firmware/boards/turned_lcd.py": [
            "part[::-1]",
            "part.T[::-1]",
        ],  # ulab's arrays have steps.
    }


@pytest.mark.parametrize(
    "source",
    [
        *(f"import {name}" for name in "typing dataclasses enum abc itertools copy heapq".split()),
        "from functools import partial",
        "from __future__ import annotations",
        "from random import shuffle",
        "match x:\n case 1: pass",
        "async def f(): pass",
        "[*a, b]",
        "def f(a, /): pass",
        "next(items, None)",
        *(f"text.{name}()" for name in "ljust rjust zfill title capitalize".split()),
        *(f"b = bytearray(2); b.{call}" for call in "pop() insert(0,1) clear() copy()".split()),
        *(f"def f(b: bytearray): b.{name}(3)" for name in ("index", "find", "count")),
        "self.b = bytearray(2); del self.b[0]",
        "b = bytearray(2); 3 in b",
        "text[::-1]",
        "Cards = list[int]",
        "__slots__ = ()",
        "def __setattr__(self, name, value): pass",
        "time.monotonic()",
    ],
)
def test_each_absence_is_noticed(source):
    assert absences(source)


def test_annotations_and_lists_are_left_alone():
    source = "if TYPE_CHECKING:\n import typing\ndef f(a: list[int]): a.pop(); return 3 in a"
    assert not absences(source)
