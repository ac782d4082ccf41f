"""The flashed files do everything, in the handheld's heap and on its short stack."""

import pytest

from host_sim.boards import BOARDS as DESCRIBED
from tests.vm.handheld import BOARDS, Failed, run_alone
from tests.vm.hardware import hardware
from tests.vm.install import flash_drive
from tests.vm.nesting import counting, make_drive_count
from tests.vm.tour import HEAP_LIMITS_KB, take_tour

DEEPEST_NESTING = 16


# For each kind of press: the most that it redraws as a share of the screen, and then the most
# collections, imports and bytes allocated. Between a press and its pixels, play has only bytes.
MOST = {
    "idle second": (0.005, 0, 0, 0),
    "cursor": (0.035, 0, 0, 0),
    "pick": (0.15, 0, 0, 600),
    "aim": (0.08, 0, 0, 300),
    "let go": (0.16, 0, 0, 1000),
    "move": (0.25, 0, 0, 1500),
    "undo": (0.15, 0, 0, 1500),
    "hint": (0.42, 0, 0, 4500),
    "menu open": (0.7, 0, 0, 4500),
    "menu close": (0.7, 0, 0, 1000),
    "list step": (0.27, 0, 0, 1600),
    "page": (1, 4, 3, 14_000),
}


@pytest.mark.parametrize("board", BOARDS)
def test_the_tour_passes_in_the_boards_heap(vm, board, flashed, tmp_path):
    drive = flashed if board in DESCRIBED else flash_drive(tmp_path / "home-made", board)
    player = take_tour(vm, board, drive, tmp_path, HEAP_LIMITS_KB[board], count_pixels=False)
    paths = [*drive.glob("firmware/screens/*"), *drive.glob("firmware/activities/*")]
    screens = {path.relative_to(drive).as_posix() for path in paths}
    assert screens and not screens - player.files_read
    assert (drive / "firmware/pointer.mpy").exists()
    assert not [path for path in player.files_read if "pointer" in path or "notation" in path]


@pytest.mark.parametrize("board", ["pybadge", "pimoroni_picosystem", "seeeduino_wio_terminal"])
def test_no_press_costs_too_much(vm, board, flashed, tmp_path):
    """In a roomy heap, so that no collection comes by chance. The bytes say how soon one would."""
    costs = take_tour(vm, board, flashed, tmp_path, 200).costs
    width, height, *_ = hardware(board)["screen"]
    assert costs.keys() == MOST.keys()
    for kind, (share, *others) in MOST.items():
        pixels, *counts = costs[kind]
        assert 0 < pixels <= share * width * height, kind
        assert all(count <= most for count, most in zip(counts, others)), (kind, costs[kind])


# The other two boards make the same calls as these two, or fewer.
@pytest.mark.parametrize("board", ["pygamer", "seeeduino_wio_terminal"])
def test_calls_and_imports_nest_at_most_16_deep(vm, board, drive, tmp_path):
    counted = make_drive_count(drive)
    calls = take_tour(vm, board, counted, tmp_path, 512, count_pixels=False).deep_calls
    assert {call[0] for call in calls} == {"code.py"}
    too_deep = [" > ".join(call) for call in sorted(calls) if len(call) > DEEPEST_NESTING]
    assert not too_deep, "\n\n".join(too_deep)


def test_nesting_counts_every_kind_of_frame(vm, drive):
    source = """
def leaf(): return 1
def inner():
    yield leaf()
    yield [(lambda: leaf())() for _ in range(2)]
def outer():
    yield from inner()
class Body:
    list(outer())
    leaf()
"""
    (drive / "trial.py").write_text(counting(source, "trial.py"))
    calls = run_alone(vm, "pybadge", drive, files=["trial.py"], deep=0).splitlines()
    assert max(len(call.split()) - 1 for call in calls) == 7
    assert calls[-1] == "DEEP trial.py trial.py:Body trial.py:leaf"


def test_the_tour_notices_a_heap_that_is_too_small(vm, flashed, tmp_path):
    with pytest.raises(Failed, match="MemoryError"):
        take_tour(vm, "pybadge", flashed, tmp_path, 64)


def test_the_tour_notices_a_crash_screen(vm, drive, tmp_path):
    (drive / "firmware/activities/lesson.py").write_text("def start(*_): bytearray(1 << 20)")
    with pytest.raises(Failed, match="MemoryError"):
        take_tour(vm, "pybadge", drive, tmp_path, 256)
