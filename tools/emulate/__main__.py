"""make emulate FIRMWARE=FILE.uf2 [ARGS="waits --slowest 5"]"""

import argparse
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tools.emulate import heap, playing, report, rotation, saving, tour, waits
from tools.emulate.errors import Failure, Refusal
from tools.emulate.install import Install, install
from tools.emulate.log import Log
from tools.emulate.pair import Pair
from tools.emulate.uf2 import read_firmware
from tools.emulate.wiring import WIRINGS

_PARTS = ("waits", "play", "tour", "saves", "rotation", "heap")
_FAILED = 1
_REFUSED = 2


def main(words: Sequence[str] | None = None) -> int:
    options = _read_arguments(words)
    log = Log(folder=options.pictures)
    try:
        installed = install(read_firmware(options.firmware, options.board))
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return _REFUSED
    wiring = installed.firmware.wiring
    large = wiring.size[1] >= 240
    print(f"CircuitPython {installed.version} on an emulated {wiring.board_id}", flush=True)
    if options.take_away:
        installed = heap.with_less_ram(installed, options.take_away)
    try:
        _run(installed, options.parts or _PARTS, log)
        passed = not log.faults
    except Failure as failure:
        passed = False
        print(failure, file=sys.stderr)
        if failure.picture:
            path = options.json.with_name("emulate-failure.png")
            path.parent.mkdir(parents=True, exist_ok=True)
            failure.picture.save(path)
            print(f"{path} shows the board, the simulator and where they differ.", file=sys.stderr)
    for sentence in log.faults.values():
        print(sentence, file=sys.stderr)
    figures = report.figures(log)
    report.write_json(figures, options.json)
    if options.slowest:
        print(report.slowest(log, options.slowest))
    print(f"{len(log.screens)} pictures of {len(set(log.screens))} screens matched the simulator's")
    if figures:
        print(report.table(figures, large))
    missed = report.missed(figures, large)
    if missed and installed.version.startswith("9."):
        print("The budgets are set for CircuitPython 10, so a miss does not fail this run.")
    elif missed:
        passed = False
    return 0 if passed else _FAILED


def _read_arguments(words: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.emulate", description=__doc__)
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"any of {', '.join(_PARTS)}; by default all")
    add("--firmware", metavar="FILE", help="CircuitPython's UF2 file")
    add("--board", choices=WIRINGS, metavar="ID", help="if the file does not tell")
    add("--slowest", type=int, default=0, metavar="N", help="list N presses of each kind")
    add("--pictures", type=Path, metavar="DIR", help="keep the board's picture after each press")
    add("--take-away", type=int, default=0, metavar="KB", help="run with this much less RAM")
    add("--json", type=Path, default=Path("build/emulate.json"), metavar="FILE")
    options = parser.parse_intermixed_args(words)
    if unknown := set(options.parts) - set(_PARTS):
        parser.error(f"there is no part {min(unknown)}: the parts are {', '.join(_PARTS)}")
    if options.take_away and "heap" in (options.parts or _PARTS):
        parser.error("--take-away goes with any part but heap")
    return options


def _run(installed: Install, parts: Sequence[str], log: Log) -> None:
    if "waits" in parts:
        with _fresh_pair(installed, log) as pair:
            _announce("waits")
            waits.at_rest(pair, log)
            waits.after_a_long_game(pair)
            waits.while_thinking(pair)
    if "play" in parts:
        with _fresh_pair(installed, log) as pair:
            _announce("play")
            playing.play_games(pair, log)
    if "tour" in parts:
        with _fresh_pair(installed, log) as pair:
            tour.take(pair, lambda leg: _announce(f"tour: {leg}"))
    if "saves" in parts:
        for case in saving.CASES:
            with _fresh_pair(installed, log.untimed()) as pair:
                _announce(f"saves: {case.__name__.replace('_', ' ')}")
                case(pair)
    if "rotation" in parts:
        _announce("rotation")
        rotation.check(installed)
    if "heap" in parts:
        spare = heap.spare_kb(lambda kb: _tour_passes(installed, kb))
        if not spare and "tour" not in parts and not _tour_passes(installed, 0):
            raise Failure("The tour fails with no RAM taken away.")
        log.figures["spare_heap_kb"] = spare


def _tour_passes(installed: Install, kb: int) -> bool:
    _announce(f"heap: the tour with {kb} KB taken away")
    try:
        with _fresh_pair(heap.with_less_ram(installed, kb), Log().untimed()) as pair:
            tour.take(pair)
    except Failure as failure:
        _announce(f"  {str(failure).splitlines()[0]}")
        return False
    return True


@contextmanager
def _fresh_pair(installed: Install, log: Log) -> Iterator[Pair]:
    with tempfile.TemporaryDirectory() as data_dir:
        pair = Pair(installed, Path(data_dir), log)
        yield pair
        pair.check_erases()


def _announce(text: str) -> None:
    print(f"  {text}", flush=True)


if __name__ == "__main__":
    sys.exit(main())
