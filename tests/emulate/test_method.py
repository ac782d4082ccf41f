"""The tour stays whole, and the checks and the stopwatch tell the truth about a stand-in board."""

import json
from types import SimpleNamespace

import fatfs
import pytest

from firmware import events
from firmware.screen import Stage
from host_sim.simulator.script import Script
from host_sim.simulator.script_grammar import BUTTONS
from tests.conftest import ROOT
from tools.emulate import drive, heap, pictures, report, tour
from tools.emulate.board import Erase
from tools.emulate.errors import Failure
from tools.emulate.install import Install
from tools.emulate.log import Log
from tools.emulate.native import Patch
from tools.emulate.pair import Pair
from tools.emulate.player import Player

SCREEN = (0, 0, 160, 128)


class SlowBoard:
    """A second simulator, which draws half of each answer after 20 ms and the rest after 90."""

    console = ""

    def __init__(self, firmware, image):
        self.patches, self.erases, self.now = [], [], 0
        self.stuck_pixel = None

    asleep_ms = property(lambda self: self.now)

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


def test_the_tour_opens_every_screen(monkeypatch, tmp_path):
    opened, real_open = set(), Stage.open

    def note(stage, *request):
        opened.add(request[0])
        real_open(stage, *request)

    monkeypatch.setattr(Stage, "open", note)
    player = Player(tmp_path)
    tour.take(player)
    tour.look_around(player)
    modules = (ROOT / "firmware" / "screens").glob("*.py")
    assert opened == {path.stem for path in modules if "\ndef create(" in path.read_text("utf-8")}


def test_a_press_is_timed_to_its_last_pixel(rig, tmp_path):
    rig.pair.choose("Just play")
    rig.pair.press("start", "b")
    report.write_json(report.figures(rig.log), tmp_path / "emulate.json")
    figures = json.loads((tmp_path / "emulate.json").read_text())
    keys = "menu_open_ms menu_close_ms menu_step_worst_ms screen_worst_ms".split()
    assert figures == {"power_on_ms": 2500} | dict.fromkeys(keys, 90)
    assert report.missed(figures) == ["menu_step_worst_ms"]
    assert "90.0 ms  down at welcome (Learn by playing)" in report.slowest(rig.log, 1)


def test_one_wrong_pixel_fails(rig):
    rig.board.stuck_pixel = (80, 3)
    with pytest.raises(Failure, match="After down at welcome.* 1 pixels differ"):
        rig.pair.press("down")


@pytest.mark.parametrize("wrong", [Erase(0, "drive", 0x9000), Erase(0, "nvm", 0)])
def test_only_the_ring_may_be_erased(rig, wrong):
    rig.board.erases.append(Erase(0, "drive", 0x8000))
    rig.pair.press("down")
    assert not rig.log.faults
    rig.board.erases.append(wrong)
    rig.pair.press("down")
    assert len(rig.log.faults) == 1
    rig.log.timed = False
    with pytest.raises(Failure, match="was erased"):
        rig.pair.press("down")


def test_frames_are_told_apart_by_pauses_and_the_clock_is_no_frame():
    def patches(*ends, box=None):
        return [Patch(end - 1, end, end, box or (0, end, 160, end + 1)) for end in ends]

    drawn = patches(10, 12, 14, 30, 32) + patches(50, box=pictures.clock_box()) + patches(70, 72)
    assert pictures.longest_gap(drawn) == 40
    assert pictures.longest_gap(patches(10, 12)) is None


def test_a_card_that_moves_on_begins_a_frame_even_without_a_pause():
    flight = [Patch(ms - 1, ms, ms, (ms, 40, ms + 20, 60)) for ms in range(10, 80, 3)]
    assert pictures.longest_gap([Patch(0, 1, 1, SCREEN), *flight]) == 9


@pytest.mark.parametrize(("room", "found", "most_tours"), [(1, 0, 3), (8, 8, 4), (23, 22, 5)])
def test_the_search_for_spare_heap_takes_few_tours(room, found, most_tours):
    tried = []
    assert heap.spare_kb(lambda kb: tried.append(kb) or kb <= room) == found
    assert len(tried) <= most_tours
    assert ("spare_heap_kb" in report.missed({"spare_heap_kb": found})) == (found < 8)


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
