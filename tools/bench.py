"""`make bench`: the flashed files on the 32-bit VM. docs/figures.md gives the method."""

import argparse
import json
import math
import os
import re
import shutil
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from engine.deals import deal as opening
from tests.vm.handheld import BOARDS, KB, Cost, Handheld, run_alone
from tests.vm.install import copy_drive, flash_drive
from tests.vm.planting import plant_game
from tests.vm.presses import fewest_presses
from tests.vm.timing import NegativeTime, scenarios, time_turns, typical
from tests.vm.tour import HEAP_BUDGETS_KB, HEAP_LIMITS_KB, USUAL_NAMES, take_tour

ROOT = Path(__file__).parents[1]
BUDGETS = {
    "move_undo_passes": 96,
    "move_undo_bytes": 0,
    "heap_kb": HEAP_BUDGETS_KB,
    "cursor_pixels": 2500,
    # These include the drawing, which is done in Python. `make emulate` has their budgets.
    "boot_passes": None,
    "cursor_passes": None,
    "move_passes": None,
    "slice_passes": 3900,
    "solve_median_passes": 130_000,
    "solve_p95_passes": 780_000,
    "presses_per_move": 4.0,
}
_PARTS = ("engine", "boot", "turns", "solver", "presses", "heap", "memory")
_AMPLE_KB = 256
_WIDEST_MISS_KB = 16
_LONG_SOLVE = 617  # It is planted as a position, so that the book does not answer.


class Bench:
    """Each of _PARTS is a method, which adds to `figures`."""

    def __init__(self, vm: str, scratch: Path, boards: Sequence[str], quick: bool) -> None:
        self.vm, self.scratch, self.boards, self.quick = vm, scratch, boards, quick
        self.flashed = flash_drive(scratch / "flashed")
        self.repeats = 4 if quick else 7
        self.figures: dict[str, Any] = {}
        self.notes: dict[str, str] = {}

    def _time_alone(self, call: str) -> list[Any]:
        drive = copy_drive(self.flashed, self.scratch / "alone")
        (drive / "trial.py").write_text("engine_timings." + call)
        output = run_alone(self.vm, "pybadge", drive, 1000, files=["trial.py"], timing=True)
        assert "Traceback" not in output, output
        return [json.loads(line) for line in output.splitlines()]

    def _time_turns(
        self,
        board: str,
        prepare: Callable[[Path], object],
        act: Callable[[Any], object],
        repeats: int = 0,
    ) -> Any:
        repeats = repeats or self.repeats
        return time_turns(self.vm, board, self.flashed, self.scratch, prepare, act, repeats)

    def engine(self) -> None:
        passes, allocated, units = zip(*self._time_alone("move_and_undo()"), strict=True)
        self.figures["move_undo_passes"] = round(typical(passes))
        self.figures["move_undo_bytes"] = math.ceil(max(allocated))
        self.figures["pass_nanoseconds"] = typical(units)

    def boot(self) -> None:
        """A first start, and a resume with every slot of the ring in use and a full history."""
        shuttle = [(0, 8)] + [(8, 9), (9, 8)] * 200
        starts = (lambda drive: None, lambda drive: plant_game(drive, 1, True, shuttle, saves=40))
        by_board = {
            board: max(
                self._time_turns(board, prepare, lambda watch: None, 12)["boot"][0].passes
                for prepare in starts
            )
            for board in self.boards
        }
        self.figures["boot_passes"] = max(by_board.values())
        self.figures["boot_passes_by_board"] = by_board

    def turns(self) -> None:
        """Pixels are those of the first board; times are the worst of all boards."""
        turns: dict[str, list[Any]] = defaultdict(list)
        for board in self.boards:
            deals = range(1, 7 if board == self.boards[0] and not self.quick else 3)
            steps = len(turns["cursor"])
            for prepare, act in scenarios(deals):
                for kind, found in self._time_turns(board, prepare, act).items():
                    turns[kind] += found
            widest = max(turns["cursor"][steps:], key=lambda turn: turn.pixels)
            self.figures.setdefault("cursor_pixels", widest.pixels)
            self.notes.setdefault("cursor_pixels", widest.what)
            self.figures.setdefault("cursor_pixels_by_board", {})[board] = widest.pixels
        assert all(turn.pixels for turn in turns["move"]), "a move's first turn drew nothing"
        for kind in ("cursor", "move", "pick", "undo", "cursor_in_flight", "other"):
            worst = max(turns[kind], key=lambda turn: turn.passes)
            median = round(statistics.median(turn.passes for turn in turns[kind]))
            self.figures[kind + "_passes"] = worst.passes
            self.notes[kind + "_passes"] = f"{worst.what}; median {median:,}"

    def solver(self) -> None:
        deals = range(1, 101 if self.quick else 501)
        runs: dict[int, list[list[float]]] = defaultdict(list)
        by_deal: dict[int, list[float]] = {}

        def measure(deals: Sequence[int]) -> None:
            for deal, times in zip(deals, self._time_alone(f"solve({deals})"), strict=True):
                runs[deal].append(times)
                by_deal[deal] = list(map(typical, zip(*runs[deal], strict=True)))

        for _ in range(3):
            measure(deals)
        # Among so many slices, some are interrupted in most runs. Time the longest ones again.
        while True:
            suspects = sorted(deals, key=lambda deal: -max(by_deal[deal]))[:20]
            if len(runs[suspects[0]]) >= self.repeats:
                break
            measure([deal for deal in suspects if len(runs[deal]) < self.repeats])
        slices = by_deal.values()
        loop = self._loop_turn()
        totals = sorted(sum(times) + loop * len(times) for times in slices)
        self.figures["solve_median_passes"] = round(statistics.median(totals))
        self.figures["solve_p95_passes"] = round(totals[len(totals) * 95 // 100 - 1])
        longest = round(max(map(max, slices)))
        self.figures["slice_passes"] = longest + loop
        self.notes["slice_passes"] = f"the slice {longest:,}, the rest of its turn {loop:,}"
        self.figures["solver_turn_passes"] = round(sum(totals) / sum(map(len, slices)))

    def _loop_turn(self) -> int:
        """What the main loop adds to each slice: a solve in the firmware, less the same alone."""
        solves = self._time_alone(f"solve({[_LONG_SOLVE] * self.repeats})")
        alone = list(map(typical, zip(*solves, strict=True)))

        def think(watch: Any) -> None:
            watch.wait_until(lambda: watch.read("has_thought"), step=0)
            first = len(watch.times)
            watch.settle()
            turns = range(first, first + len(alone) - 1)
            assert len(watch.times) >= turns.stop, "the firmware's solve was a shorter one"
            watch.kinds.update({turn: ("slice", "") for turn in turns})

        turns = self._time_turns(
            "pygamer", lambda drive: plant_game(drive, opening(_LONG_SOLVE)), think
        )
        extra = (
            turn.passes - passes for turn, passes in zip(turns["slice"], alone[1:], strict=True)
        )
        return round(statistics.median(extra))

    def presses(self) -> None:
        """The presses that the search found are then made on the firmware, and must win."""
        drive = copy_drive(self.flashed, self.scratch / "presses")
        plant_game(drive, 1)
        presses = moves = 0
        with Handheld(self.vm, "pybadge", drive, _AMPLE_KB) as player, player.hurrying(200):
            for deal in range(1, 21 if self.quick else 101):
                if line := fewest_presses(deal):
                    player.deal(deal)
                    player.tap(" ".join(button for move in line for button in move))
                    player.expect("won")
                    assert player.moves_made == len(line)
                    presses, moves = presses + sum(map(len, line)), moves + len(line)
        self.figures["presses_per_move"] = round(presses / moves, 2)

    def heap(self) -> None:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            self.figures["heap_kb"] = dict(
                zip(self.boards, pool.map(self._least_heap, self.boards), strict=True)
            )

    def _least_heap(self, board: str) -> int:
        def tour(heap_kb: int) -> None:
            where = self.vm, board, self.flashed, self.scratch / board
            take_tour(*where, heap_kb, count_pixels=False)

        # Fragmentation is fickle, so the first try is at the budget itself.
        trial = HEAP_BUDGETS_KB[board]
        fails, passes = trial - _WIDEST_MISS_KB, trial + _WIDEST_MISS_KB
        while passes - fails > 1:
            try:
                tour(trial)
                passes = trial
            except (AssertionError, BrokenPipeError) as failure:
                fails = trial
                self.notes[f"heap_kb {board}"] = f"{trial} KB fails in {_culprit(str(failure))}"
            trial = (fails + passes) // 2
        return passes

    def memory(self) -> None:
        """Where the first board's bytes go."""
        survey: dict[str, int] = {}
        board = self.boards[0]
        heap_kb = HEAP_LIMITS_KB[board]  # With RAM to spare, nothing would be released.
        player = take_tour(self.vm, board, self.flashed, self.scratch, heap_kb, survey)
        used = {screen: heap_kb * KB - free * 131 // 128 for screen, free in survey.items()}
        self.figures["heap_in_use_by_screen"] = _largest_first(used)
        self.figures["names"] = player.most_names
        self.notes["names"] = f"{USUAL_NAMES - player.most_names} from the next, larger table"
        for index, count in enumerate(Cost._fields):
            costs = {kind: cost[index] for kind, cost in player.costs.items()}
            self.figures[count + "_by_press"] = costs
        drive = copy_drive(self.flashed, self.scratch / "ledger")
        plant_game(drive, 1)
        with Handheld(self.vm, board, drive, _AMPLE_KB, ledger=True) as player:
            player.settle()
            at_table = _largest_first(player.ledger)
        self.figures["kept_for_the_table"] = at_table


def _culprit(console: str) -> str:
    """The innermost calls of the first MemoryError, apart from the harness's."""
    calls = re.findall(r'File "((?!harness)[^"]*)".*, in (.*)', console.split("MemoryError")[0])
    return " > ".join(f"{file}:{function}" for file, function in calls[-3:]) or console[:200]


def _largest_first(sizes: Mapping[str, int]) -> dict[str, int]:
    return dict(sorted(sizes.items(), key=lambda entry: -entry[1]))


def _print_table(figures: dict[str, Any], notes: dict[str, str]) -> None:
    print(f"\n{'':58}{'measured':>10}{'budget':>10}")
    for key in sorted(figures, key=[*BUDGETS, *figures].index):
        rows, budget = figures[key], BUDGETS.get(key)
        for part, value in rows.items() if isinstance(rows, dict) else [("", rows)]:
            name = f"{key} {part}".strip()
            limit = budget[part] if isinstance(budget, dict) else budget
            verdict = (
                "" if limit is None else f"{limit:,} " + ("ok  " if value <= limit else "OVER")
            )
            print(f"{name[:58]:58}{value:>10,}{verdict:>15}  {notes.get(name, '')}".rstrip())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help="of: " + ", ".join(_PARTS))
    parser.add_argument("--board", action="append", choices=BOARDS, help="may be repeated")
    parser.add_argument("--quick", action="store_true", help="fewer deals and repeats")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(_PARTS):
        parser.error(f"there is no part {unknown.pop()}: choose from {', '.join(_PARTS)}")
    vm = shutil.which(os.environ.get("FREECELL_VM") or ROOT / ".vm" / "micropython")
    if not vm:
        sys.exit("The benchmark needs the 32-bit VM: run tools/get-vm, or set FREECELL_VM.")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(vm, Path(scratch), arguments.board or BOARDS, arguments.quick)
        for part in arguments.parts or _PARTS:
            started = time.monotonic()
            print(f"Measuring {part}", end="", flush=True)
            try:
                getattr(bench, part)()
            except NegativeTime as fault:
                sys.exit(f"\n{fault}")
            print(f": {time.monotonic() - started:.0f} s")
    _print_table(bench.figures, bench.notes)
    if not (arguments.parts or arguments.board or arguments.quick):
        (ROOT / "build").mkdir(exist_ok=True)
        (ROOT / "build" / "bench.json").write_text(json.dumps(bench.figures, indent=2) + "\n")


if __name__ == "__main__":
    main()
