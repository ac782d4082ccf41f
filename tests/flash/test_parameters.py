"""Shorter names for parameters change nothing that a program does."""

import pytest

from host_sim.build.parameters import shorten

PROGRAMS = [
    "def f(first, second=2): return first - second\nresult = f(5), f(1, second=0)",
    "def f(first, second): return first - second\n"
    "result = f(**{k: 3 for k in 'second first'.split()})",
    "first = 7\ndef f(first): return first\ndef g(): return first\nresult = f(1), g()",
    "def f(first, a):\n b = 3\n return [first + a + b for _ in 'x'], (lambda first: first)(9)\n"
    "result = f(1, 2)",
    "def f(first):\n def g():\n  nonlocal first\n  first += 1\n g()\n return first\nresult = f(1)",
    "def f(first): return 1\ndef first(): return 2\ndef g(): return first()\nresult = g()",
    "def f(math): return math\ndef g():\n import math\n return math.e\nresult = f(1), g()",
    "def f(len): return len\ndef g(): return len('ab')\nresult = f(1), g()",
    "def f(error):\n try: 1 / 0\n except Exception as error: return str(error)\nresult = f(1)",
    "class C:\n first = 4\n def f(self, first=first): return first\nresult = C().f(), C.first",
]


def result_of(text):
    names = {}
    exec(text, names)
    return names["result"]


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_program_gives_the_same_result(program):
    assert result_of(shorten({"firmware.program": program})["firmware.program"]) == result_of(
        program
    )


def test_nothing_else_of_the_text_changes():
    source = "def f(first):\n    x, y = '♠', first  # first\n"
    assert shorten({"a": source})["a"] == "def f(a):\n    x, y = '♠', a  # first\n"


def test_a_name_stays_only_if_some_caller_may_use_it():
    source = "def f(hidden, named): pass"
    texts = shorten({"firmware.a": source, "firmware.b": "f(1, named=2)", "engine.game": source})
    assert "hidden" not in texts["firmware.a"] and "named" in texts["firmware.a"]
    assert "hidden" in texts["engine.game"]
