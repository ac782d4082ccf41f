"""The solver on the 32-bit VM: the same answers as on CPython, in fixed memory."""

import json
import subprocess

from engine.deals import deal
from engine.solver import ASKED_LIMIT, BACKGROUND_LIMIT, LOST, UNKNOWN, WINNABLE
from tests.conftest import CASES, ROOT
from tests.engine import solver_on_vm
from tests.engine.solver_helpers import after, careless, case


def test_the_vm_agrees_and_no_slice_allocates(vm):
    positions = [
        *map(deal, [*range(1, 21), 617, 1941, 11982]),
        *map(careless, range(1, 61)),
        *(case(path.stem) for path in sorted(CASES.glob("*.txt"))),
    ]
    jobs = [[list(p), index % 2 == 0, BACKGROUND_LIMIT, False] for index, p in enumerate(positions)]
    jobs.append([list(deal(11982)), True, ASKED_LIMIT, False])
    for moves in ("", "", "1a", "1a 2b", "1a 2b 3c 4d", "8a"):
        jobs.append([list(after(1, moves)), True, BACKGROUND_LIMIT, True])
    result = subprocess.run(
        [vm, "-X", "heapsize=1M", "-m", "tests.engine.solver_on_vm"],
        input=json.dumps(jobs),
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    bytes_kept, results = json.loads(result.stdout)
    assert results == solver_on_vm.run(jobs)
    assert {verdict for verdict, *_ in results} == {WINNABLE, LOST, UNKNOWN}
    assert 9 * 1024 < bytes_kept <= 16 * 1024
