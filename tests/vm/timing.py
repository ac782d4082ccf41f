"""Times the firmware's turns in passes, with the time inside stand-ins left out."""

import ast
import statistics
import subprocess
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

from tests.vm.handheld import Handheld
from tests.vm.install import copy_drive
from tests.vm.planting import case, plant_game
from tests.vm.presses import fewest_presses

_ROOMY_KB = 600  # so that no collection falls into a turn
_RETRIES = 3
_ARROWS = ("up", "down", "left", "right")


@dataclass
class Turn:
    passes: int
    pixels: int
    what: str


def typical(repeats):
    """The one a third of the way up. Interruptions make many too slow; the least is a fluke."""
    return sorted(repeats)[len(repeats) // 3]


class _Stopwatch(Handheld):
    """Notes which turn answers each press."""

    def __init__(self, *arguments):
        super().__init__(*arguments, _ROOMY_KB, timing=True)
        self.kinds = {0: ("boot", "")}
        self.place = ""

    def timed(self, kind, button, played_out=True):
        self.kinds[len(self.times)] = (kind, f"{button} in {self.place}")
        self.set(button, True)
        self.wait()
        self.set(button, False)
        self.wait(20_000 if played_out else 0, "animating")

    def step_everywhere(self):
        """Along every column and run, with nothing held and with each run held."""
        for _ in range(8):
            for button in ("right", "up", "up", "down", "down"):
                self.timed("cursor", button)
            self.timed("pick", "a")
            if self.at_cursor("targets"):
                for button in ("right", "up", "down", "right", "left"):
                    self.timed("cursor", button)
                self.tap("b")


class NegativeTime(Exception):
    """The harness's share of a turn came out as more than the whole."""


def time_turns(*arguments):
    """As `_time_turns`. A busy computer can spoil a measurement, so that is made again."""
    for _ in range(_RETRIES):
        with suppress(NegativeTime):
            return _time_turns(*arguments)
    return _time_turns(*arguments)


def _time_turns(vm, board, flashed, scratch, prepare, act, repeats):
    """Act once, then replay the same inputs to time each turn several times.

    Returns a list of Turns for each kind that `act` gave to `timed`, and for "boot" and "other".
    """
    start = copy_drive(flashed, scratch / "start")
    prepare(start)
    with _Stopwatch(vm, board, copy_drive(start, scratch / "timed")) as watch:
        act(watch)
        for _ in range(5):
            watch.ask("calibrate")
    script = scratch / "requests"
    script.write_text("".join(watch.requests))
    runs, units = [], []
    for _ in range(repeats):
        copy_drive(start, watch.drive)
        watch.drive.with_name("timed.nvm").write_bytes(b"\xff" * 8192)
        # Through files, so that no other process is woken between two turns.
        with script.open() as requests, (scratch / "answers").open("w+") as answers:
            subprocess.run(watch.arguments, stdin=requests, stdout=answers, check=True)
            answers.seek(0)
            lines = answers.readlines()
        runs.append([list(map(int, line.split()[1:])) for line in lines if line[:4] == "TIME"])
        units += [ast.literal_eval(line[5:]) for line in lines if line[:4] == "UNIT"]
        assert len(runs[-1]) == len(watch.times), "the replay went another way"
    native, *leaks = map(statistics.median, zip(*units))
    turns, what = defaultdict(list), "start"
    for index, versions in enumerate(zip(*runs)):
        passes, *calls, pixels = typical(versions)
        # A stand-in's call still costs what a call to native code does.
        leaked = sum(count * (leak - native) for count, leak in zip(calls, leaks))
        kind, what = watch.kinds.get(index, ("other", what))
        if passes <= leaked:
            raise NegativeTime(
                f"A turn after {what} took a negative time, however often it was timed."
            )
        turns[kind].append(Turn(round(passes - leaked), pixels, what))
    return turns


def _play_deals(watch, deals):
    for deal in deals:
        watch.deal(deal)
        watch.wait(300)  # Nobody moves sooner, and play's code is loaded meanwhile.
        for number, presses in enumerate(fewest_presses(deal), 1):
            watch.place = f"move {number} of deal {deal}"
            for button in presses[:-1]:
                watch.timed("cursor" if button in _ARROWS else "pick", button)
            watch.timed("move", presses[-1])
        watch.expect("won")
        watch.timed("undo", "b")
        watch.timed("undo", "b")


def _try_case(name, moves, autoplay):
    def act(watch):
        for guide in ("", ", guide mode"):
            watch.place = name + guide
            watch.wait(100)
            watch.step_everywhere()
            for source, target in moves:
                watch.go_to(source)
                watch.tap("a")
                watch.aim(target)
                watch.timed("move", "a")
                watch.timed("undo", "b", played_out=False)
                watch.timed("cursor_in_flight", "right")
            watch.toggle("Guide mode")

    return lambda drive: plant_game(drive, case(name), autoplay), act


def scenarios(deals):
    """Whole games, in and out of guide mode; the tallest column; the longest runs and finish."""

    def games(watch):
        _play_deals(watch, deals[::2])
        watch.toggle("Guide mode")
        _play_deals(watch, deals[1::2])

    def hints(watch):
        watch.place = "a hint in deal 1"
        for _ in range(20):
            watch.hold("select", 0)
            watch.wait_until(lambda: watch.at_cursor("targets"))
            watch.timed("move", "a")

    return [
        (lambda drive: plant_game(drive, 1), games),
        (lambda drive: plant_game(drive, 1), hints),
        _try_case("tallest-column", [(0, 12), (0, 8)], False),
        _try_case("tallest-column", [(7, 12)], True),
        _try_case("two-empty-columns", [(0, 1)], False),
        _try_case("run-limit", [(0, 1), (0, 7)], False),
        _try_case("finish", [(0, 8)], True),
    ]
