"""The engine answers on the 32-bit VM as on CPython, and plays without allocating."""

import json
import subprocess

from engine.deals import deal
from engine.notation import write_position
from tests.conftest import CASES, ROOT
from tests.engine import on_vm
from tests.engine.test_notation import CLEAN, DEAL, FC_SOLVE, ROWS, SPELLINGS

TEXTS = [DEAL, *(path.read_text() for path in sorted(CASES.glob("*.txt")))]


def run_on(vm, jobs):
    result = subprocess.run(
        [vm, "-X", "heapsize=2M", "-m", "tests.engine.on_vm"],
        input=json.dumps(jobs),
        cwd=ROOT,
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return json.loads(result.stdout)


def agreed(vm, jobs):
    results = run_on(vm, jobs)
    assert results == json.loads(on_vm.run(jobs))
    return results


def as_bytes(text):
    return list(text.encode() if isinstance(text, str) else text)


def test_deals(vm):
    numbers = [1, 617, 2**30, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**33 - 1, 0, 2**33]
    assert agreed(vm, [["deals", number] for number in numbers])[0] == DEAL


def test_reading_and_packing_positions(vm):
    texts = [spell(text) for spell in SPELLINGS.values() for text in (CLEAN, ROWS)]
    faults = [DEAL.replace("9D", fault) for fault in ("9X", "", "8C", "9\n", "é♠")]
    results = agreed(vm, [["read", as_bytes(text)] for text in texts + faults])
    assert all(unpacked for _, _, unpacked in results[: len(texts)])


def test_each_kind_of_file(vm):
    folder = ROOT / "tests" / "notation" / "files"
    jobs = []
    for line in (folder / "right-results.tsv").read_text().splitlines()[1:]:
        name, number, _ = line.split("\t")
        data = as_bytes((folder / name).read_bytes())
        start = number != "-" and write_position(deal(int(number.removeprefix("ms"))))
        jobs.append(["moves", start, data] if start else ["read", data])
    refusals = [result for result in agreed(vm, jobs) if isinstance(result, str)]
    assert len(refusals) < len(jobs) / 3


def test_moves_and_runs(vm):
    texts = ["12", "13", "18", "18v3", "h1", "2h", "14", "6a 6b", "zz", FC_SOLVE.format("18")]
    jobs = [["moves", start, as_bytes(text)] for start in TEXTS for text in texts]
    agreed(vm, jobs + [["options", start] for start in TEXTS])


def test_a_move_an_undo_and_a_redo_allocate_nothing(vm):
    starts = [*TEXTS, write_position(deal(2))]
    results = agreed(vm, [["locked", start, 30_000] for start in starts])
    assert all(made and undone and redone for made, undone, redone, _, _ in results)
    assert max(longest for _, _, _, longest, _ in results) > 512, "the ring never wrapped"


def test_the_lock_catches_an_allocation(vm):
    assert run_on(vm, [["allocate", 16]]) == ["refused"]
