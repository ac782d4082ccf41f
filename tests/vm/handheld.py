"""A handheld on the 32-bit VM, seen from the desktop: press its buttons, read it, cut its power."""

import ast
import json
import os
import re
import subprocess
import threading
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from host_sim.boards import BOARDS as KNOWN_BOARDS
from tests.vm.hardware import HOME_MADE, hardware, switches
from tools.steering import Steering

KB = 1024
UNCAPPED_KB = 4096
_HARNESS_KB = 256
_PARSING = threading.Lock()  # Python 3.11's parser fails if two threads use it at once.

BUTTONS = "up down left right a b start select".split()
BOARDS = (*KNOWN_BOARDS, HOME_MADE)
_DEFAULTS = {
    "files": ["boot.py", "code.py"],
    "usb": False,
    "font": True,
    "seed": 1,
    "safe_mode": "NONE",
    "run_reason": "STARTUP",
    "released": False,  # whether the last program released board.DISPLAY
    "volts": 3.3,
    "stop_at": None,
    "count_pixels": True,  # which takes a third of a tour's time
    "timing": False,
    "ledger": False,
    "names": 0,
    "deep": 13,  # calls that nest deeper are reported
}


class Failed(AssertionError):
    """The firmware crashed, stopped, or did something that the device gets wrong."""


def command(vm, board, drive, heap_kb=None, **options):
    """The VM's command line. nvm is a file beside the drive, and the harness a link there.

    The VM is given no absolute path, since its length would change how the heap fragments.
    """
    nvm, harness = drive.with_name(drive.name + ".nvm"), drive.with_name("harness")
    if not nvm.exists():
        nvm.write_bytes(b"\xff" * 8192)
    if not harness.exists():
        harness.symlink_to(Path(__file__).parent)
    given = {"board": board, "drive": drive.name, "nvm": nvm.name, "heap": (heap_kb or 0) * KB}
    size = heap_kb + _HARNESS_KB if heap_kb else UNCAPPED_KB
    setting = json.dumps(_DEFAULTS | hardware(board) | given | options)  # too long for its argv
    place = ["env", "-C", str(drive.parent), "MICROPYPATH=harness", "HANDHELD=" + setting]
    program = os.path.abspath(vm), "-X", f"heapsize={size}K"
    return [*place, *program, "-c", "import agent; agent.start()"]


class Cost(NamedTuple):
    pixels: int
    collections: int
    imports: int
    bytes: int


class Handheld(Steering):
    survey = None  # a dictionary, to be given the least free heap seen on each screen

    def __init__(self, vm, board, drive, heap_kb=None, **options):
        self.vm, self.board, self.drive = vm, board, drive
        self.heap_kb, self.options = heap_kb, options
        self.files_read = set()
        self.ledger = Counter()
        self.most_names = 0
        self.deep_calls = set()  # known only on a drive that nesting.py has rewritten
        self.presses = 0
        self.costs = {}  # for each kind of press, the most of each count in Cost
        self.expect_crash = False
        self._switches = dict(zip(BUTTONS, switches(board)))
        self._process = None

    def __enter__(self):
        self.switch_on()
        return self

    def __exit__(self, *_):
        self._kill()

    def switch_on(self, **options):
        self.console, self.requests, self.times, self._names = [], [], [], []
        self.arguments = command(
            self.vm, self.board, self.drive, self.heap_kb, **self.options | options
        )
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            self.arguments, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, text=True
        )
        try:
            self._answer()
        except BaseException:
            self._kill()
            raise

    def cut_power(self):
        assert not self.get("session.crashed"), "the last turn crashed"
        assert not self.get("drive.unsynced"), "a save was left in the drive's cache"
        self.ask("names")
        self.most_names = max(self.most_names, self._names[-1] - self._names[0])
        self._kill()

    def _kill(self):
        with suppress(BrokenPipeError), self._process as process:
            process.kill()

    def tell(self, *words):
        self.requests.append(" ".join(map(str, words)) + "\n")
        self._process.stdin.write(self.requests[-1])

    def ask(self, *words):
        self.tell(*words)
        self._process.stdin.flush()
        return self._answer()

    def _answer(self):
        for line in self._process.stdout:
            kind, _, rest = line.rstrip().partition(" ")
            if kind == "=":
                self._check_console()
                return None if rest == "None" else _parse(rest)[0]
            if kind == "READ":
                self.files_read.add(rest.lstrip("/"))
            elif kind == "DEEP":
                self.deep_calls.add(tuple(rest.split()))
            elif kind == "TIME":
                self.times.append(rest)
            elif kind == "KEEPS":
                name, size = rest.split()
                if name != "harness" and int(size):
                    self.ledger[name] += int(size)
            elif line.startswith("qstr pool:"):
                self._names.append(int(re.search(r"n_qstr=(\d+)", line)[1]))
            elif kind != "UNIT":
                self.console.append(line)
        raise Failed("The firmware stopped:\n" + "".join(self.console))

    def _check_console(self):
        text = "".join(self.console)
        planned = self.expect_crash and text.count("Traceback") == 1 and "planted" in text
        if text and not planned or "FAULT" in text:
            raise Failed("The firmware printed:\n" + text)

    def get(self, path):
        """An attribute of the agent, such as "clock.now"."""
        return self.ask("get", path)

    def read(self, path):
        return self.get("session.app." + path)

    def wait(self, milliseconds=0, *while_any):
        self.ask("run", milliseconds, *while_any)

    @contextmanager
    def hurrying(self, milliseconds_a_turn):
        usual = self.get("pace")
        self.tell("put", ".", "pace", milliseconds_a_turn)
        yield
        self.tell("put", ".", "pace", usual)

    def settle(self, milliseconds=600_000):
        self.wait(milliseconds, "animating", "thinking")

    def set(self, button, pressed):
        switch, _, level = self._switches[button].partition(":")
        if level:
            self.tell("put", "board." + switch, "level", level if pressed else 32768)
        else:
            self.tell("switch", switch, int(pressed))
        self.presses += pressed

    def hold(self, button, milliseconds):
        """Its animation is played out. Without Select, the menu stands in for that."""
        if button == "select" and button not in self._switches:
            self._do_without_select(milliseconds)
            return
        self.set(button, True)
        self.wait(milliseconds)
        self.set(button, False)
        self.wait(20_000, "animating")

    def _do_without_select(self, milliseconds):
        if self.screen == "review":
            self.tap("down")
        else:
            self.pick("Redo" if milliseconds else "Hint")

    @property
    def screen(self):
        if self.get("session.crashed"):
            if not self.expect_crash:
                self.wait()  # The next turn prints the traceback, which fails the run.
            return "crash"
        return super().screen

    @property
    def message(self):
        return "" if self.screen == "crash" else super().message

    def expect(self, screen, words=""):
        super().expect(screen, words)
        if self.survey is not None:
            free = self.ask("free")
            self.survey[screen] = min(free, self.survey.get(screen, free))
        return self

    def count(self, kind, button=None):
        """Note what a press costs until its pixels are sent; with no button, an idle second."""
        self.settle()
        self.wait(50)
        self.tell("count", 1)
        if button:
            self.set(button, True)
        self.wait(0 if button else 1000)
        cost = self.get("cost")
        self.costs[kind] = Cost(*map(max, cost, self.costs.get(kind, cost)))
        self.tell("count", 0)
        if button:
            self.set(button, False)
        self.wait(20_000, "animating")


def _parse(text):
    with _PARSING:
        return ast.literal_eval(re.sub(r"(?:bytearray\(|array\('\w',? ?)", "(", text))


def run_alone(vm, board, drive, heap_kb=None, **options):
    """Run files that end by themselves, or sleep for ever. Returns all that they printed."""
    arguments = command(vm, board, drive, heap_kb, **{"stop_at": 100_000} | options)
    output = subprocess.run(
        arguments,
        input="",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=600,
    ).stdout
    return re.sub(r"(?m)^(READ|qstr pool:) .*\n", "", output)
