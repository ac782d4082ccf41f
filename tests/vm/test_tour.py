"""The flashed files do everything, in the handheld's heap and on its short stack."""

import pytest

from host_sim.boards import BOARDS as DESCRIBED
from tests.vm.handheld import BOARDS, Failed, run_alone
from tests.vm.hardware import hardware
from tests.vm.install import flash_drive
from tests.vm.nesting import counting, make_drive_count
from tests.vm.tour import HEAP_LIMITS_KB, take_tour

DEEPEST_NESTING = 16


# For each kind of press: the most that it redraws as a share of the screen, then the most
# collections and imports. Between a press and its pixels, play has none of those two.
MOST = {
    "idle second": (0.005, 0, 0),
    "cursor": (0.035, 0, 0),
    "pick": (0.15, 0, 0),
    "aim": (0.08, 0, 0),
    "let go": (0.15, 0, 0),
    "move": (0.25, 0, 0),
    "undo": (0.15, 0, 0),
    "hint": (0.42, 0, 0),
    "menu open": (0.7, 0, 0),
    "menu close": (0.7, 0, 0),
    "list step": (0.27, 0, 0),
    "page": (1, 5, 4),
}


@pytest.mark.parametrize("board", BOARDS)
def test_the_tour_passes_in_the_boards_heap_and_no_press_costs_too_much(
    vm, board, flashed, tmp_path
):
    drive = flashed if board in DESCRIBED else flash_drive(tmp_path / "home-made", board)
    player = take_tour(vm, board, drive, tmp_path, HEAP_LIMITS_KB[board])
    screens = {path.relative_to(drive).as_posix() for path in drive.glob("firmware/screens/*")}
    assert screens and not screens - player.files_read
    assert (drive / "firmware/pointer.mpy").exists()
    assert not [path for path in player.files_read if "pointer" in path or "notation" in path]
    width, height = (hardware(board)["screen"] or (240, 240))[:2]
    assert player.costs.keys() == MOST.keys()
    for kind, (share, collections, imports) in MOST.items():
        cost = player.costs[kind]
        assert 0 < cost.pixels <= share * width * height, kind
        assert cost.collections <= collections and cost.imports <= imports, (kind, cost)


# The other two boards make the same calls as these two, or fewer.
@pytest.mark.parametrize("board", ["pygamer", "seeeduino_wio_terminal"])
def test_calls_and_imports_nest_at_most_16_deep(vm, board, drive, tmp_path):
    calls = take_tour(vm, board, make_drive_count(drive), tmp_path, 512).deep_calls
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
    (drive / "firmware/screens/lesson.py").write_text("def create(*_): bytearray(1 << 20)")
    with pytest.raises(Failed, match="MemoryError"):
        take_tour(vm, "pybadge", drive, tmp_path, 256)
