"""The slimmed source must mean what the source means, on the desktop and on the VM."""

import subprocess
import sys

import pytest

from host_sim.build.payload import compile_module
from host_sim.build.slimming import slim
from host_sim.build.source import Source
from tests.flash.conftest import put

LIMITS = """from engine import const
_STEP = const(3)
LOW = const(-2)
HIGH = const(2 * _STEP + 1)
def top(): return HIGH
"""
OTHERS = {
    "engine": "def const(value): return value",
    "engine.limits": LIMITS,
    "firmware": "",
    "firmware.limits": LIMITS,
    "firmware.other": "from engine import const\nHIGH = const(70)\nWIDE = const(9)",
    "firmware.middle": "from firmware.other import WIDE\nfrom firmware import other",
    "firmware.loud": "from engine import const\nprint('loaded')\nLEVEL = const(11)",
    "firmware.via_loud": "from engine import const\nimport firmware.loud\nSIZE = const(1)",
}
PROGRAMS = {
    "the usual forms": """
from engine import const
from firmware import limits
from firmware.limits import (
    LOW as BOTTOM,
    top,
)
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
OWN = const(5)
class Box:
    size = (limits.HIGH, BOTTOM, len("é"), OWN)
    def grow(self, by: "Any" = limits.LOW): return by * BOTTOM ** 2 + (limits
        .HIGH)
print(Box.size, Box().grow(), Box().grow(by=1), top())
""",
    "an import inside a function": """
def f():
    from firmware.limits import HIGH
    from firmware import other
    return HIGH, other.HIGH
print(f())
""",
    "a parameter named like a constant": """
from firmware.limits import HIGH, LOW
def f(HIGH, LOW=LOW): return HIGH, LOW
print(f(1), HIGH, (lambda LOW: LOW)(3), [HIGH for HIGH in (4, 5)])
""",
    "a local named like a module": """
from firmware import limits, other
def f(limits): return limits.HIGH
print(f(other), limits.HIGH)
""",
    "nonlocal": """
from firmware.limits import HIGH
def f(count, HIGH=0):
    def g():
        nonlocal count, HIGH
        count += 1
        HIGH += 2
    g()
    return count, HIGH
print(f(1), HIGH)
""",
    "global": """
from firmware.limits import HIGH, LOW
def f():
    global HIGH
    HIGH = 0
print(HIGH, LOW)
f()
for LOW in (8,): pass
print(HIGH, LOW)
""",
    "a class attribute named like a constant": """
from firmware.limits import HIGH
class Box:
    HIGH = HIGH + 1
    higher = HIGH + 1
    def f(self, by=HIGH): return HIGH, self.HIGH, by
print(Box.higher, Box().f())
""",
    "one name from two modules": """
from firmware.limits import HIGH
print(HIGH)
from firmware.other import HIGH
print(HIGH)
""",
    "names passed on by another module": """
from firmware.middle import WIDE
from firmware import middle
print(WIDE, middle.other.HIGH)
""",
    "other ways to a constant": """
import firmware.limits
from firmware import other
from firmware.limits import LOW
print(firmware.limits.HIGH, getattr(other, "WI" + "DE"), f"{LOW} {other.HIGH}")
""",
    "reflection": """
from engine import const
from firmware.limits import LOW
OWN = const(5)
print(globals()["LOW"], eval("OWN"))
""",
    "an import that does something": """
from firmware.via_loud import SIZE
print(SIZE)
""",
    "the other branch of TYPE_CHECKING": """
TYPE_CHECKING = False
if TYPE_CHECKING:
    x = 1
else:
    x = 2
print(x, not TYPE_CHECKING)
""",
}


def slimmed(program, debug=True):
    texts = OTHERS | {"firmware.program": program}
    return slim([Source(name, text) for name, text in texts.items()], debug)


def install(folder, texts, compiled=False):
    for name, text in texts.items():
        place = name.replace(".", "/") if "." in name else f"{name}/__init__"
        if compiled:
            put(folder, {place + ".mpy": b"M" + compile_module(name, text, True)[1:]})
        else:
            put(folder, {place + ".py": text.encode()})
    return folder


def output(python, folder, then=""):
    words = [*python, "-c", f"import sys, firmware.program\n{then}"]
    result = subprocess.run(words, cwd=folder, capture_output=True, text=True)
    return result.stdout + result.stderr


@pytest.mark.parametrize("case", PROGRAMS)
def test_it_prints_what_cpython_prints_for_the_source(vm, tmp_path, case):
    program = PROGRAMS[case]
    source = install(tmp_path / "source", OTHERS | {"firmware.program": program})
    expected = output([sys.executable, "-SB"], source)
    assert expected and "Traceback" not in expected
    drive = install(tmp_path / "drive", slimmed(program), compiled=True)
    assert output([vm], drive) == expected


def test_a_source_file_finds_constants_that_the_compiled_game_does_without(vm, tmp_path):
    drive = install(tmp_path, slimmed(PROGRAMS["the usual forms"]), compiled=True)
    look = "print('engine._constants' in sys.modules, 'HIGH' in firmware.limits.__dict__)"
    assert output([vm], drive, look).endswith("False False\n")
    for case in ("the usual forms", "one name from two modules"):
        install(drive, {"firmware.program": PROGRAMS[case]})
        source = install(tmp_path / case, OTHERS | {"firmware.program": PROGRAMS[case]})
        assert output([vm], drive, look) == output([sys.executable, "-SB"], source) + "True True\n"
    assert "AttributeError: WIDE" in output([vm], drive, "firmware.limits.WIDE")


def test_nothing_is_left_of_a_constant_but_a_way_to_look_up_the_engines():
    texts = slimmed(PROGRAMS["the usual forms"], debug=False)
    for word in (b"HIGH", b"LOW", b"BOTTOM", b"OWN", b"const\0", b"typing", b"\x0climits"):
        assert word not in compile_module("program", texts["firmware.program"], False)
    for name, looks_up in ("engine.limits", True), ("firmware.limits", False):
        assert (b"engine._constants" in compile_module("limits", texts[name], False)) == looks_up


def test_a_traceback_gives_the_line_of_the_source(vm, tmp_path):
    program = PROGRAMS["the usual forms"] + "def f():\n    return 1 // (BOTTOM + 2)\nf()"
    drive = install(tmp_path, slimmed(program), compiled=True)
    line = program.count("\n")
    assert f'File "firmware.program", line {line}, in f' in output([vm], drive)


@pytest.mark.parametrize(
    "program, line, reason",
    [
        ("OWN = const(1)\ndef f(OWN): return OWN", 1, "also named OWN"),
        ("_OWN = const(1)\ndef f():\n    _OWN = 2", 1, "also named _OWN"),
        ("OWN = const(1)\nOWN = 2", 1, "also named OWN"),
        ("def f(): return _OWN\n_OWN = const(1)", 1, "above its const"),
        ("from firmware.limits import LOW\nOWN = const(LOW + 1)", 2, "earlier constants"),
        ("from firmware.limits import _STEP", 1, "keeps no _STEP"),
        ("from firmware import limits\nlimits.LOW += 1", 2, "limits.LOW is a constant"),
        ("\nfrom firmware.limits import *", 2, "import \\*"),
    ],
)
def test_what_the_device_would_get_wrong_is_refused(program, line, reason):
    with pytest.raises(SyntaxError, match=reason) as caught:
        slimmed(program)
    assert (caught.value.filename, caught.value.lineno) == ("firmware.program", line)
