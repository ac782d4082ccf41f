"""Reading and replacing saves from the desktop, which cannot see the handheld's nvm."""

import os
import random

import pytest

from firmware.saves.state import State
from firmware.saves.stores import RING_NAME, RING_SIZE
from host_sim.saves.records import Condition, backup_bytes, read_backup, read_folder, write_folder
from tests.saves.hardware import Handheld
from tests.saves.player import snapshot
from tests.saves.records import SAMPLE, SAMPLE_1, forged, opened, slot_offset
from tests.saves.test_saver import Session


@pytest.fixture
def handheld(monkeypatch):
    handheld = Handheld(monkeypatch)
    handheld.plug(True)
    return handheld


def restore(handheld, drive, state):
    (drive / RING_NAME).write_bytes(handheld.ring())
    write_folder(drive, state)
    handheld.put_ring((drive / RING_NAME).read_bytes())


def play_and_save(handheld, saves):
    session = Session(handheld)
    for _ in range(saves):
        session.state.seconds += 1
        session.change()
        assert session.saver.secure(session.now)
    return snapshot(session.state)


def resumed(handheld):
    session = Session(handheld)
    assert not session.saver.blocked_by_newer and not session.saver.notice
    return snapshot(session.state)


@pytest.mark.parametrize("reinstalled", [False, True])
def test_a_restore_wins_over_nvm_each_time_and_later_saves_win_in_turn(
    handheld, tmp_path, reinstalled
):
    backup = opened(SAMPLE)
    play_and_save(handheld, 50)
    for _ in range(3):
        if reinstalled:
            handheld.put_ring(bytes(RING_SIZE))
        restore(handheld, tmp_path, backup)
        assert resumed(handheld) == resumed(handheld) == snapshot(backup)
        assert play_and_save(handheld, 9) == resumed(handheld) != snapshot(backup)


def test_a_restore_keeps_winning_once_the_ring_has_gone_round(handheld, tmp_path):
    play_and_save(handheld, 100)
    restore(handheld, tmp_path, opened(SAMPLE))
    handheld.plug(False)
    assert play_and_save(handheld, 40) == resumed(handheld)


def test_a_restore_wins_over_the_save_that_its_reload_causes(handheld, tmp_path):
    running = Session(handheld)
    running.change()
    restore(handheld, tmp_path, opened(SAMPLE))
    assert running.saver.secure(running.now) and handheld.nvm.erases
    assert resumed(handheld) == snapshot(opened(SAMPLE))


@pytest.mark.parametrize("other", [SAMPLE_1, forged(SAMPLE, version=4, sequence=900)])
def test_a_restore_wins_over_other_versions(handheld, tmp_path, other):
    handheld.nvm[0:1024] = other
    handheld.put_ring(other, slot_offset(31))
    restore(handheld, tmp_path, State())
    assert resumed(handheld) == snapshot(State())


def test_damage_to_one_restored_record_does_not_undo_the_restore(handheld, tmp_path):
    play_and_save(handheld, 5)
    restore(handheld, tmp_path, opened(SAMPLE))
    handheld.put_ring(b"noise", slot_offset(1) + 100)
    assert resumed(handheld) == snapshot(opened(SAMPLE))


def ring_with(record):
    return (bytes(slot_offset(3)) + record).ljust(RING_SIZE, b"\0")


FILES = {
    "a backup": (SAMPLE, Condition.INTACT),
    "a ring": (ring_with(SAMPLE), Condition.INTACT),
    "the first release's ring": (ring_with(SAMPLE_1), Condition.INTACT),
    "a new ring": (bytes(RING_SIZE), Condition.BLANK),
    "a newer version's": (forged(SAMPLE, version=4), Condition.NEWER),
    "a damaged game": (SAMPLE[:900] + b"x" + SAMPLE[901:], Condition.GAME_DAMAGED),
    "damaged statistics": (SAMPLE[:90] + b"x" + SAMPLE[91:], Condition.DAMAGED),
    "half a backup": (SAMPLE[:512], Condition.DAMAGED),
    "half a ring": (ring_with(SAMPLE)[:80_000], Condition.DAMAGED),
    "an empty file": (b"", Condition.FOREIGN),
    "text": (b"617: 83 53\n", Condition.FOREIGN),
    "noise": (random.Random(1).randbytes(RING_SIZE), Condition.FOREIGN),
}


@pytest.mark.parametrize("kind", FILES)
def test_a_file_is_told_for_what_it_is(kind):
    contents, condition = FILES[kind]
    saved = read_backup(bytes(contents))
    assert saved.condition is condition
    assert bool(saved.state) == (condition in (Condition.INTACT, Condition.GAME_DAMAGED))


def test_a_folder_is_read_without_a_trace(tmp_path):
    assert read_folder(tmp_path / "none").condition is Condition.BLANK
    (tmp_path / RING_NAME).write_bytes(ring_with(SAMPLE_1))
    state = read_folder(tmp_path).state
    assert snapshot(read_backup(backup_bytes(state)).state) == snapshot(opened(SAMPLE_1))
    assert os.listdir(tmp_path) == [RING_NAME]
    assert (tmp_path / RING_NAME).read_bytes() == ring_with(SAMPLE_1)
