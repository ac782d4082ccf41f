"""The simulator's store."""

import errno
import os
import subprocess
import sys

import pytest

from firmware.saves.saver import Saver
from firmware.saves.state import State
from firmware.saves.stores import RING_NAME, RING_SIZE
from host_sim.saves import folder_store as store
from host_sim.saves.folder_store import folder_stores
from host_sim.saves.records import read_folder, write_folder
from tests.conftest import ROOT
from tests.saves.records import SAMPLE, opened

OTHER_SIMULATOR = """
import sys
from tests.saves.test_folder import start, save_deal
state, saver = start(sys.argv[1])
print(state.game.deal, flush=True)
for line in sys.stdin:
    print(save_deal(state, saver, int(line)), saver.notice, flush=True)
"""


def start(folder):
    state = State()
    saver = Saver(folder_stores(folder), state)
    saver.load()
    return state, saver


def save_deal(state, saver, number):
    state.game.begin(number)
    saver.changed(0)
    return saver.flush(0)


def test_a_new_folder_starts_silently_and_resumes(tmp_path):
    state, saver = start(tmp_path / "a folder" / "within")
    assert saver.notice == ""
    assert save_deal(state, saver, 617)
    assert start(tmp_path / "a folder" / "within")[0].game.deal == 617


def test_the_default_is_the_users_data_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "user_data_path", lambda name, appauthor: tmp_path / name)
    start(None)
    assert (tmp_path / "pocket-freecell" / RING_NAME).stat().st_size == RING_SIZE


@pytest.mark.parametrize("size", [5120, RING_SIZE - 1, RING_SIZE + 1])
def test_a_ring_of_the_wrong_size_is_made_again_with_what_it_held(tmp_path, size):
    (tmp_path / RING_NAME).write_bytes((bytes(4096) + SAMPLE).ljust(size, b"\0"))
    state, saver = start(tmp_path)
    assert state.seconds == 83 and save_deal(state, saver, 2)
    assert (tmp_path / RING_NAME).stat().st_size == RING_SIZE


def other_simulator(folder):
    command = [sys.executable, "-c", OTHER_SIMULATOR, str(folder)]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, text=True)


def test_a_second_simulator_sees_the_game_and_never_writes(tmp_path):
    with other_simulator(tmp_path) as first:
        print(617, file=first.stdin, flush=True)
        assert [first.stdout.readline().strip() for _ in range(2)] == ["1", "True"]
        ring = (tmp_path / RING_NAME).read_bytes()
        state, saver = start(tmp_path)
        assert state.game.deal == 617
        assert not save_deal(state, saver, 2)
        assert saver.notice.startswith("Not saving: another simulator is using the saves.")
        first.kill()
    assert not save_deal(state, saver, 3)
    assert (tmp_path / RING_NAME).read_bytes() == ring
    assert save_deal(*start(tmp_path), 4), "a simulator that died still holds the lock"


@pytest.mark.parametrize(
    "call, code, cause",
    [
        ("fsync", errno.ENOSPC, "the disk is full"),
        ("mkdir", errno.ENOSPC, "the disk is full"),
        ("open", errno.EACCES, "read-only"),
    ],
)
@pytest.mark.parametrize("first_start", [True, False])
def test_a_full_or_read_only_folder_is_explained_and_used_once_it_is_mended(
    tmp_path, monkeypatch, call, code, cause, first_start
):
    def refuse(*arguments, **options):
        raise OSError(code, os.strerror(code))

    folder = tmp_path / "saves"
    if not first_start and call != "mkdir":
        write_folder(tmp_path, State())
        folder = tmp_path
    with monkeypatch.context() as patch:
        patch.setattr(os, call, refuse)
        state, saver = start(folder)
        assert not save_deal(state, saver, 2)
    assert cause in saver.notice and saver.status == "Not saving"
    assert {path.name for path in folder.glob("*")} <= {RING_NAME, "freecell.lock"}
    assert saver.flush(0, asked=True) and saver.notice == saver.status == ""
    assert read_folder(folder).state.game.deal == 2


def test_a_file_for_a_folder_is_explained_and_left_alone(tmp_path):
    (tmp_path / "notes").write_text("mine")
    state, saver = start(tmp_path / "notes")
    assert not save_deal(state, saver, 2) and "not a folder" in saver.notice
    assert (tmp_path / "notes").read_text() == "mine"


def test_a_ring_deleted_during_play_is_made_again(tmp_path):
    state, saver = start(tmp_path)
    assert save_deal(state, saver, 2)
    (tmp_path / RING_NAME).unlink()
    assert save_deal(state, saver, 3) and start(tmp_path)[0].game.deal == 3


def test_a_ring_replaced_during_play_is_left_alone(tmp_path):
    state, saver = start(tmp_path)
    assert save_deal(state, saver, 2)
    write_folder(tmp_path, opened(SAMPLE))
    assert not save_deal(state, saver, 3) and "Start again" in saver.notice
    assert start(tmp_path)[0].seconds == 83
