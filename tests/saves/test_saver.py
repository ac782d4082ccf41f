"""When the Saver writes, where, and what it says when it cannot."""

import errno
import sys

import pytest

from firmware.saves.saver import Saver
from firmware.saves.state import State
from firmware.saves.stores import RING_SIZE
from tests.saves.hardware import Handheld
from tests.saves.player import snapshot
from tests.saves.records import SAMPLE, forged, opened, slot_offset

MINUTE = 60_000


class Session:
    """From power-on. The clock starts just before it wraps."""

    def __init__(self, handheld):
        self.handheld = handheld
        self.state = State()
        self.saver = Saver(handheld.switch_on(), self.state)
        self.loaded = self.saver.load()
        self.elapsed = 0
        self.writes = []

    @property
    def now(self):
        return (2**29 - 600 + self.elapsed) % 2**29

    def change(self, urgent=False):
        self.state.game.undo() or self.state.game.move(0, 8)
        self.saver.changed(self.now, urgent)

    def wait(self, milliseconds, busy=False):
        memories = self.handheld.flash, self.handheld.nvm
        for _ in range(milliseconds // 100):
            self.elapsed += 100
            self.state.seconds = self.elapsed // 1000
            before = sum(memory.erases.total() for memory in memories)
            self.saver.tick(self.now, busy)
            if sum(memory.erases.total() for memory in memories) > before:
                self.writes.append(self.elapsed)

    def take_notice(self):
        notice, self.saver.notice = self.saver.notice, ""
        assert len(notice) <= 150 and all(len(word) <= 11 for word in notice.split())
        return notice


@pytest.fixture
def handheld(monkeypatch):
    return Handheld(monkeypatch)


def test_a_change_is_saved_once_in_time_for_two_slow_erases(handheld):
    session = Session(handheld)
    session.change()
    session.wait(10 * MINUTE)
    assert len(session.writes) == 1 and session.writes[0] + 2 * 300 <= 2000
    assert session.saver.flush(session.now) and session.saver.status == ""
    assert Session(handheld).state.seconds == 1, "elapsed time alone caused a write"


def test_nonstop_play_is_saved_every_ten_seconds(handheld):
    session = Session(handheld)
    for _ in range(120):
        session.change()
        session.wait(300, busy=True)
        session.wait(200)
    gaps = [
        later - at
        for at, later in zip([0, *session.writes], [*session.writes, MINUTE], strict=True)
    ]
    assert max(gaps) <= 10_000 and len(session.writes) < 10


def test_nothing_is_written_during_an_animation(handheld):
    session = Session(handheld)
    session.change(urgent=True)
    session.wait(20_000, busy=True)
    assert not session.writes and session.saver.overdue(session.now)
    session.wait(100)
    assert session.writes and not session.saver.overdue(session.now)


def test_save_in_the_menu_keeps_the_time_but_never_writes_the_same_twice(handheld):
    session = Session(handheld)
    session.wait(5000)
    for _ in range(3):
        assert session.saver.flush(session.now, asked=True)
    assert handheld.flash.erases.total() == 1
    assert Session(handheld).state.seconds == 5


def test_the_drive_is_not_taken_before_the_first_change(handheld):
    session = Session(handheld)
    session.saver.learned(session.now)
    session.wait(MINUTE)
    session.state.seconds = 0
    assert not session.saver.secure(session.now) and not handheld.taken


def test_a_first_start_says_nothing_whatever_another_program_left_in_nvm(handheld):
    handheld.nvm[0:1024] = handheld.power.noise.randbytes(1024)
    session = Session(handheld)
    assert not session.loaded and session.saver.notice == session.saver.status == ""


def test_what_is_learned_reaches_the_ring_and_never_delays_a_move(handheld):
    session = Session(handheld)
    session.change()
    session.wait(1000)
    session.saver.learned(session.now)
    session.wait(1000)
    session.state.par = 61
    session.saver.learned(session.now)
    session.wait(MINUTE)
    assert session.writes == [1200, 3200] and Session(handheld).state.par == 61


@pytest.mark.parametrize("in_ring, in_nvm, winner", [(7, 8, 200), (8, 7, 100)])
def test_the_newest_of_either_store_wins(handheld, in_ring, in_nvm, winner):
    handheld.put_ring(forged(SAMPLE, sequence=in_ring, seconds=100), slot_offset(31))
    handheld.nvm[0:1024] = forged(SAMPLE, sequence=in_nvm, seconds=200)
    assert Session(handheld).state.seconds == winner


@pytest.mark.parametrize(
    "bad",
    [
        forged(SAMPLE, sequence=42, statistics=bytes(68))[:512],
        forged(SAMPLE, sequence=42, moves=1),
        forged(SAMPLE, sequence=42, statistics=b"\xff" * 68),
        forged(SAMPLE, sequence=2**32 - 1),
    ],
    ids=["torn", "impossible game", "impossible count", "impossible sequence"],
)
def test_a_torn_or_impossible_record_gives_way_to_the_one_before(handheld, bad):
    handheld.put_ring(SAMPLE, slot_offset(4))
    handheld.put_ring(bad, slot_offset(5))
    session = Session(handheld)
    assert session.state.statistics[1] == 9 and session.take_notice() == ""
    session.change()
    session.wait(2000)
    assert Session(handheld).state.game.moves == 1


@pytest.mark.parametrize("where", ["every slot", "nvm", "a later game"])
def test_a_damaged_game_starts_again_with_the_statistics_and_is_announced_once(handheld, where):
    torn = SAMPLE[:600] + b"noise" + SAMPLE[605:]
    earlier = forged(SAMPLE, sequence=30, statistics=bytes(68))
    for slot in range(32):
        handheld.put_ring(torn if where == "every slot" else earlier, slot_offset(slot))
    if where == "nvm":
        handheld.nvm[0:1024] = torn
    elif where == "a later game":
        handheld.put_ring(forged(SAMPLE, done=4), slot_offset(7))
    expected = opened(SAMPLE)
    expected.game.restart()
    session = Session(handheld)
    assert session.loaded and snapshot(session.state) == snapshot(expected)
    assert "statistics are safe" in session.take_notice()
    session.wait(2000)
    later = Session(handheld)
    assert later.state.statistics == expected.statistics and later.take_notice() == ""


def test_with_nothing_valid_it_says_so_once(handheld):
    handheld.put_ring(handheld.power.noise.randbytes(RING_SIZE))
    session = Session(handheld)
    assert not session.loaded and "damaged" in session.take_notice()
    session.wait(2000)
    session = Session(handheld)
    assert session.loaded and session.take_notice() == ""


def test_a_half_erased_slot_that_the_driver_takes_for_blank_is_passed_over(handheld):
    handheld.put_ring(b"\xff" * 4, slot_offset(0))
    session = Session(handheld)
    session.change()
    assert session.saver.flush(session.now) and session.saver.status == ""
    assert Session(handheld).state.game.moves == 1


def test_failing_writes_never_reach_the_last_good_record(handheld, monkeypatch):
    handheld.put_ring(SAMPLE, slot_offset(4))
    session = Session(handheld)
    monkeypatch.setattr(
        handheld, "write_sector", lambda at, _: handheld.flash.program(at, bytes(512))
    )
    session.change()
    for _ in range(40):
        assert session.saver.flush(session.now, asked=True)
        session.change()
    assert "could not be written" in session.take_notice()
    assert handheld.ring()[slot_offset(4) :].startswith(SAMPLE)


@pytest.mark.parametrize(
    "ring_size, error, cause",
    [
        (None, 0, "missing"),
        (RING_SIZE - 512, 0, "damaged"),
        (RING_SIZE, errno.EROFS, "read-only"),
        (RING_SIZE, errno.EIO, "could not be written"),
    ],
)
@pytest.mark.parametrize("status", ["Saving is limited", "Not saving"])
def test_a_store_that_fails_is_explained_once(monkeypatch, ring_size, error, cause, status):
    handheld = Handheld(monkeypatch, ring_size=ring_size)
    handheld.write_error = error
    session = Session(handheld)
    if status == "Not saving":
        session.saver = Saver(handheld.switch_on()[:1], session.state)
    session.change()
    session.wait(2000)
    notice = session.take_notice()
    assert notice.startswith(status) and cause in notice and session.saver.status == status
    session.change()
    session.wait(MINUTE)
    assert session.take_notice() == ""
    assert session.saver.flush(session.now, asked=True) == (status != "Not saving")
    assert session.take_notice() == notice
    assert handheld.taken == (ring_size == RING_SIZE) and not handheld.flash.erases


def test_worn_out_nvm_is_reported(handheld, monkeypatch):
    handheld.plug(True)
    monkeypatch.setattr(handheld.nvm, "program", lambda start, data: None)
    session = Session(handheld)
    assert not session.saver.flush(0, asked=True)
    assert session.saver.status == "Not saving"


def test_without_stores_nothing_is_said():
    saver = Saver([], State())
    assert not saver.load()
    saver.changed(0)
    assert not saver.flush(0, asked=True) and saver.notice == saver.status == ""


def test_a_newer_version_is_left_alone_until_the_player_agrees(handheld):
    for slot in (0, 20):
        handheld.put_ring(forged(SAMPLE, version=4, sequence=100 + slot), slot_offset(slot))
    ring = handheld.ring()
    session = Session(handheld)
    session.change(urgent=True)
    session.wait(6 * MINUTE)
    session.state.seconds = -1
    session.saver.load(True)
    assert not session.saver.flush(session.now, asked=True)
    assert session.saver.blocked_by_newer and session.saver.status == "Not saving"
    assert handheld.ring() == ring and not handheld.nvm.erases
    session.saver.allow_overwrite()
    session.wait(2000)
    session = Session(handheld)
    assert session.loaded and not session.saver.blocked_by_newer


BREAKAGES = {
    "a loop of cards": lambda state: state.game.position.__setitem__(5, 5),
    "half a move": lambda state: state.game.history.record(0x0191),
    "a wrong type": lambda state: setattr(state, "seconds", None),
    "a negative number": lambda state: setattr(state, "par", -1),
    "a lost buffer": lambda state: setattr(state, "stars", None),
}


@pytest.mark.parametrize("breakage", BREAKAGES)
@pytest.mark.parametrize("saved", [True, False])
def test_after_a_crash_a_broken_state_is_replaced(handheld, breakage, saved):
    session = Session(handheld)
    if saved:
        session.change()
        session.saver.flush(session.now)
    good = snapshot(session.state)
    session.change()
    BREAKAGES[breakage](session.state)
    assert session.saver.load(True) == saved
    assert snapshot(session.state) == good
    session.wait(10_000)
    assert not session.writes


def test_after_a_crash_a_valid_state_is_kept_and_saved(handheld):
    session = Session(handheld)
    session.state.game.move(0, 8)
    assert session.saver.load(True)
    session.wait(2000)
    assert Session(handheld).state.game.moves == 1


def test_loading_fills_the_buffers_that_other_parts_hold(handheld):
    def parts():
        game = state.game
        return state.settings, state.statistics, state.stars, game, game.position, game.history

    handheld.put_ring(SAMPLE, slot_offset(0))
    state = State()
    before = parts()
    assert Saver(handheld.switch_on(), state).load()
    assert all(old is new for old, new in zip(before, parts(), strict=True))


@pytest.mark.parametrize("module", ["reader", "notices"])
def test_what_is_rarely_needed_is_released(handheld, module):
    handheld.plug(True)
    session = Session(handheld)
    assert session.saver.flush(session.now, asked=True) and session.saver.notice
    assert f"firmware.saves.{module}" not in sys.modules
    assert not hasattr(sys.modules["firmware.saves"], module)
