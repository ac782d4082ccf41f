"""The flashed files do everything, in the handheld's heap and on its short stack."""

import pytest

from host_sim.boards import BOARDS as DESCRIBED
from tests.vm.handheld import BOARDS, Failed, Handheld, run_alone
from tests.vm.hardware import hardware
from tests.vm.install import flash_drive
from tests.vm.nesting import counting, make_drive_count
from tests.vm.planting import plant_game
from tests.vm.tour import HEAP_LIMITS_KB, USUAL_NAMES, count_what_presses_cost, take_tour

# The stack of CircuitPython 9.2 holds this much: `make emulate` takes the same routes there.
DEEPEST_NESTING = 19
# Real CircuitPython meets up to 60 names more than the VM, and then has no room for a larger table.
MOST_NAMES = USUAL_NAMES - 75


# For each kind of press: the most that it redraws as a share of the screen, and then the most
# collections, imports and bytes allocated. Between a press and its pixels, play has only bytes.
MOST = {
    "idle second": (0.03, 1, 0, 1500),
    "cursor": (0.09, 0, 0, 1800),
    "pick": (0.28, 0, 0, 4500),
    "aim": (0.09, 0, 0, 1800),
    "let go": (0.3, 0, 0, 3600),
    "move": (0.22, 0, 0, 3000),
    "undo": (0.1, 0, 0, 2400),
    "hint": (0.3, 0, 0, 6500),
    "menu open": (0.45, 0, 0, 8000),
    "menu close": (0.52, 0, 0, 3000),
    "list step": (0.5, 0, 0, 6500),
    "page": (1.01, 4, 4, 24_000),
}


@pytest.mark.parametrize("board", BOARDS)
def test_the_tour_passes_in_the_boards_heap(vm, board, flashed, tmp_path):
    drive = flashed if board in DESCRIBED else flash_drive(tmp_path / "home-made", board)
    player = take_tour(vm, board, drive, tmp_path, HEAP_LIMITS_KB[board], count_pixels=False)
    # A home-made board meets more, but has the RAM for that table.
    assert player.most_names <= (MOST_NAMES if board in DESCRIBED else USUAL_NAMES)
    paths = [*drive.glob("firmware/screens/*"), *drive.glob("firmware/activities/*")]
    screens = {path.relative_to(drive).as_posix() for path in paths}
    assert screens and not screens - player.files_read
    assert (drive / "firmware/pointer.mpy").exists()
    assert not [path for path in player.files_read if "pointer" in path or "notation" in path]


@pytest.mark.parametrize("board", ["pybadge", "pimoroni_picosystem", "seeeduino_wio_terminal"])
def test_no_press_costs_too_much(vm, board, drive):
    """In a roomy heap, so that no collection comes by chance. The bytes say how soon one would."""
    plant_game(drive, 2)
    with Handheld(vm, board, drive, 200) as player:
        count_what_presses_cost(player.toggle("Guide mode"))
    costs = player.costs
    width, height, *_ = hardware(board)["screen"]
    assert costs.keys() == MOST.keys()
    for kind, (share, *others) in MOST.items():
        pixels, *counts = costs[kind]
        assert 0 < pixels <= share * width * height, kind
        assert all(count <= most for count, most in zip(counts, others)), (kind, costs[kind])


def test_calls_and_imports_do_not_nest_too_deep(vm, drive, tmp_path):
    counted, options = make_drive_count(drive), {"count_pixels": False, "deep": DEEPEST_NESTING - 2}
    calls = take_tour(vm, "pybadge", counted, tmp_path, **options).deep_calls
    assert {call[0] for call in calls} == {"code.py"}
    too_deep = [" > ".join(call) for call in sorted(calls) if len(call) > DEEPEST_NESTING]
    assert not too_deep, "\n\n".join(too_deep[:5])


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
