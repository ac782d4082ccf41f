"""The checks and the stopwatch tell the truth about a stand-in board."""

import json
from types import SimpleNamespace

import fatfs
import pytest
from PIL import Image

from firmware import events
from host_sim.simulator.script import Script
from host_sim.simulator.script_grammar import BUTTONS
from tools.emulate import drive, heap, pictures, report
from tools.emulate.board import Erase
from tools.emulate.errors import Failure
from tools.emulate.install import Install
from tools.emulate.log import Log
from tools.emulate.native import Patch
from tools.emulate.pair import Pair
from tools.emulate.wiring import WIRINGS

SCREEN = (0, 0, 160, 128)


class SlowBoard:
    """A second simulator, which draws half of each answer after 20 ms and the rest after 90."""

    console = ""
    wiring = WIRINGS["pybadge"]
    most_changes = 1  # of any pixel

    def __init__(self, firmware, image):
        self.patches, self.erases, self.now = [], [], 0
        self.stuck_pixel = None

    asleep_ms = property(lambda self: self.now)

    def take_changes(self):
        return Image.new("L", SCREEN[2:], self.most_changes)

    def set_random(self, numbers):
        pass

    def power_on(self, usb):
        self._script = Script(seed=1)
        self._script.device.charge = 100
        self._shown = self._script.image().point(lambda value: 0)
        self._due = [(2500, SCREEN)]

    def key(self, name, down):
        self._script.device.send(BUTTONS[name] | (0 if down else events.RELEASED))
        self._script.wait(20)
        if down:
            self._due = [(self.now + 20, (0, 0, 160, 64)), (self.now + 90, SCREEN)]
        else:
            self._script.settle()

    def run(self, ms):
        self.now += ms
        while self._due and self._due[0][0] <= self.now:
            at, box = self._due.pop(0)
            self._shown.paste(self._script.image().crop(box), box)
            self.patches.append(Patch(at - 1, at, at, box))

    def picture(self):
        if self.stuck_pixel:
            self._shown.putpixel(self.stuck_pixel, (255, 0, 255))
        return self._shown


@pytest.fixture
def rig(monkeypatch, tmp_path):
    monkeypatch.setattr("tools.emulate.pair.Board", SlowBoard)
    log = Log()
    pair = Pair(Install(None, "10.2.1", b"", frozenset({0x8000})), tmp_path, log)
    with pair.timing("power_on"):
        pair.power_on()
    return SimpleNamespace(pair=pair, board=pair.board, log=log)


def test_a_press_is_timed_to_its_last_pixel(rig, tmp_path):
    rig.pair.pick("Just play")
    rig.pair.tap("start b")
    report.write_json(report.figures(rig.log), tmp_path / "emulate.json")
    figures = json.loads((tmp_path / "emulate.json").read_text())
    keys = "menu_open_ms menu_close_ms menu_step_worst_ms screen_worst_ms".split()
    assert figures == {"power_on_ms": 2500} | dict.fromkeys(keys, 90)
    assert report.missed(figures, False) == keys[:3] and not report.missed(figures, True)
    assert "90.0 ms  down at welcome (Learn by playing)" in report.slowest(rig.log, 1)


def test_one_wrong_pixel_fails(rig):
    rig.board.stuck_pixel = (80, 3)
    with pytest.raises(Failure, match="After down at welcome.* 1 pixels differ"):
        rig.pair.tap("down")


def test_a_pixel_that_changes_twice_is_a_fault(rig):
    rig.pair.tap("down")
    assert not rig.log.faults
    rig.board.most_changes = 2
    rig.pair.tap("down")
    assert "changed twice" in rig.log.faults["flicker"]


def test_real_play_is_summed_up():
    log = Log()
    for ms in [20] * 94 + [70, 80, 90, 100, 101, 400]:
        log.add("play", "", ms)
    expected = {"play_p95_ms": 70, "play_worst_ms": 400, "play_over_100_percent": 2}
    assert report.figures(log) == expected


@pytest.mark.parametrize("wrong", [Erase(0, "drive", 0x9000), Erase(0, "nvm", 0)])
def test_only_the_ring_may_be_erased(rig, wrong):
    rig.board.erases.append(Erase(0, "drive", 0x8000))
    rig.pair.tap("down")
    assert not rig.log.faults
    rig.board.erases.append(wrong)
    rig.pair.tap("down")
    assert len(rig.log.faults) == 1
    rig.log.timed = False
    with pytest.raises(Failure, match="was erased"):
        rig.pair.tap("down")


def test_frames_are_told_apart_by_sleep_and_the_clock_is_no_frame():
    def patches(slept, *ends, box=None):
        return [Patch(end - 1, end, end, box or (0, end, 160, end + 1), slept) for end in ends]

    clock = (130, 118, 160, 128)
    drawn = patches(0, 10, 12, 20) + patches(1, 30, 32) + patches(2, 50, box=clock) + patches(3, 72)
    assert pictures.frame_ends(pictures.changes(drawn, [clock])) == [20, 32, 72]
    assert pictures.longest_gap([20, 32, 72]) == 40 and pictures.longest_gap([20]) is None


def test_a_card_that_moves_on_begins_a_frame_even_without_a_sleep():
    flight = [Patch(ms - 1, ms, ms, (ms, 40, ms + 20, 60)) for ms in range(10, 80, 3)]
    assert pictures.longest_gap(pictures.frame_ends(flight)) == 3


@pytest.mark.parametrize(("room", "found", "most_tours"), [(1, 0, 3), (10, 10, 4), (23, 22, 5)])
def test_the_search_for_spare_heap_takes_few_tours(room, found, most_tours):
    tried = []
    assert heap.spare_kb(lambda kb: tried.append(kb) or kb <= room) == found
    assert len(tried) <= most_tours
    assert ("spare_heap_kb" in report.missed({"spare_heap_kb": found}, False)) == (found < 10)


def test_the_blocks_of_the_ring_hold_nothing_else():
    blank = bytearray(1 << 20)
    partition = fatfs.Partition(fatfs.RamDisk(blank))
    partition.mkfs()
    partition.unmount()
    before = drive.with_files(bytes(blank), {"lib/a.txt": b"a" * 700})
    blocks = drive.blocks_of_next_file(before, 10 * 4096)
    after = drive.with_files(before, {"ring": b"r" * 10 * 4096, "lib/b.txt": b"b"})
    assert len(blocks) >= 9
    assert blocks == {at for at in range(0, 1 << 20, 4096) if after[at : at + 4096] == b"r" * 4096}
    assert drive.read_file(after, "lib/b.txt") == b"b"
    assert all(drive.read_file(bytes(1 << 20), "none") == b"" for _ in range(20))
