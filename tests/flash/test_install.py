"""Installing, updating, backups, and runs that are cut off."""

import errno
import os
import shutil
from pathlib import Path

import pytest

from firmware.saves.stores import RING_NAME, RING_SIZE
from host_sim.boards import BOARDS
from host_sim.errors import CommandError
from host_sim.flash import steps
from host_sim.flash.plan import make_plan
from tests.flash.conftest import contents, flash, make_drive

BYSTANDERS = {
    name: f"the owner's {name}".encode()
    for name in (
        "settings.toml",
        "main.py",
        ".Trashes",
        "sd/placeholder.txt",
        "engine/notes.md",
        "lib/neopixel.mpy",
        "lib/engine.py",  # the root is searched first
        "lib/adafruit_display_text/bitmap_label.mpy",
    )
}
IN_THE_WAY = {
    name: f"the owner's {name}".encode()
    for name in (
        "code.py",
        "Code.TXT",
        "BOOT.PY",
        "safemode.py",
        "array.py",
        "firmware",
        "freecell-files.txt",
        "engine/rules.py",
        "engine/game/mine.py",
        "adafruit_display_text/label.py",
        "adafruit_displayio_layout.mpy",
        "lib/adafruit_display_text/__init__.py",
        "lib/adafruit_display_text/label.mpy",
    )
}


@pytest.fixture
def drive(tmp_path):
    return make_drive(tmp_path / "MY DRIVE", {**BYSTANDERS, **IN_THE_WAY})


def stamps(root):
    return {path: path.stat().st_mtime_ns for path in (root, *root.rglob("*"))}


def next_release(payload):
    payload["engine/rules.mpy"] += b"changed"
    payload["code.py"] += b"# changed\n"
    payload["firmware/new/screen.mpy"] = b"C new"
    for name in [name for name in payload if "/solver/" in name or "/widgets/" in name]:
        del payload[name]


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("version", ["9.2.0", "9.2.9", "10.3.0-alpha.4-12-gabcdef"])
def test_a_new_board(tmp_path, payload, capsys, board, version):
    root = make_drive(tmp_path / "CIRCUITPY", board=board, version=version)
    flash(root)
    files = {name: data for name, data in contents(root).items() if data is not None}
    assert files.keys() - payload.keys() == {"boot_out.txt", "freecell-files.txt", RING_NAME}
    assert payload.items() <= files.items() and files[RING_NAME] == bytes(RING_SIZE)
    assert f"{board} with CircuitPython {version}" in capsys.readouterr().out


def test_what_is_in_the_way_is_backed_up_and_the_rest_untouched(drive, payload, capsys):
    before = stamps(drive)
    flash(drive)
    output, after = capsys.readouterr().out, contents(drive)
    assert payload.items() <= after.items()
    for name, data in BYSTANDERS.items():
        assert after[name] == data and stamps(drive)[drive / name] == before[drive / name]
    backups = contents(drive / "freecell-backup")
    assert {name: data for name, data in backups.items() if data} == IN_THE_WAY
    assert all(f"freecell-backup/{name}" in output for name in IN_THE_WAY)
    assert not set(IN_THE_WAY.values()) & {after.get(name) for name in IN_THE_WAY}
    assert not {"adafruit_display_text", "engine/game"} & after.keys(), "an empty folder shadows"


def test_folders_are_used_as_they_are_spelled(tmp_path):
    root = make_drive(tmp_path / "CIRCUITPY", {"LIB/Adafruit_Display_Text/LABEL.PY": b"mine"})
    flash(root)
    assert "lib" not in os.listdir(root)
    assert sorted(os.listdir(root / "LIB/Adafruit_Display_Text")) == ["__init__.mpy", "label.mpy"]


def test_a_second_run_changes_nothing(drive, capsys):
    flash(drive)
    for path in stamps(drive):
        os.utime(path, ns=(0, 0))
    flash(drive)
    assert set(stamps(drive).values()) == {0}
    assert "up to date" in capsys.readouterr().out


def test_a_dry_run_lists_the_plan_and_changes_nothing(drive, capsys):
    before = contents(drive), stamps(drive)
    flash(drive, dry_run=True)
    planned = [line for line in capsys.readouterr().out.splitlines() if line.startswith("[")]
    assert (contents(drive), stamps(drive)) == before
    flash(drive)
    done = [line for line in capsys.readouterr().out.splitlines() if line.startswith("[")]
    assert planned == done and "write code.py" in done[-1]


def test_code_py_is_written_last_and_then_the_drive_is_synced(drive, payload, monkeypatch):
    flash(drive)
    payload["engine/rules.mpy"] += b"changed"
    seen = []
    monkeypatch.setattr(os, "fsync", lambda _: seen.append((drive / "code.py").exists()))
    monkeypatch.setattr(os, "sync", lambda: seen.append("sync"))
    flash(drive)
    assert seen == [False, False, True, "sync"]


def test_an_update_keeps_saves_and_backups_and_removes_its_stale_files(drive, payload):
    flash(drive)
    saves = bytes(range(256)) * (RING_SIZE // 256)
    (drive / RING_NAME).write_bytes(saves)
    backups = contents(drive / "freecell-backup")
    next_release(payload)
    flash(drive)
    after = contents(drive)
    assert (payload | BYSTANDERS).items() <= after.items() and after[RING_NAME] == saves
    assert not [name for name in after if "solver" in name or "widgets" in name]
    assert contents(drive / "freecell-backup") == backups


def test_later_files_of_the_owners_never_overwrite_the_first_backup(drive):
    for edit in (b"second", b"third"):
        flash(drive)
        (drive / "code.py").write_bytes(edit)
    flash(drive)
    backups = contents(drive / "freecell-backup")
    kept = [backups[name] for name in ("code.py", "2/code.py", "3/code.py")]
    assert kept == [IN_THE_WAY["code.py"], b"second", b"third"]


def test_a_stale_file_that_is_the_owners_stays(tmp_path, payload):
    had, edited = (f"lib/adafruit_displayio_layout/widgets/{n}.mpy" for n in ("widget", "__init__"))
    root = make_drive(tmp_path / "CIRCUITPY", {had: payload[had]})
    flash(root)
    (root / edited).write_bytes(b"a later release of the library")
    next_release(payload)
    flash(root)
    assert (root / had).exists() and (root / edited).exists()


@pytest.mark.parametrize("size", [None, 0, 6000, RING_SIZE + 512])
def test_a_ring_that_is_missing_or_of_the_wrong_size_is_made_again(drive, size):
    flash(drive)
    old = b"saved" * 50_000 if size is None else (b"saved" * 50_000)[:size]
    (drive / RING_NAME).write_bytes(old)
    if size is None:
        (drive / RING_NAME).unlink()
        old = b""
    flash(drive)
    assert (drive / RING_NAME).read_bytes() == (old + bytes(RING_SIZE))[:RING_SIZE]
    assert (drive / "freecell-backup" / RING_NAME).exists() == (len(old) > RING_SIZE)


@pytest.mark.parametrize("update", [False, True])
def test_a_run_cut_off_at_any_step_is_completed_by_the_next(
    drive, tmp_path, payload, monkeypatch, update
):
    if update:
        flash(drive)
        next_release(payload)
    uncut = shutil.copytree(drive, tmp_path / "uncut")
    flash(uncut)
    # A list that is cut short forgets library files, which then count as the owner's.
    any_list = {"freecell-files.txt": None}
    expected = contents(uncut) | any_list
    steps_left = [0]
    for kind in (steps.BackUp, steps.Remove, steps.Write):

        def cut_off(step, carry_out=kind.carry_out):
            steps_left[0] -= 1
            if steps_left[0]:
                return carry_out(step)
            if isinstance(step, steps.Write):
                carry_out(step)
                os.truncate(step.path, len(step.contents) // 2 * (cut % 2))
            raise OSError(errno.EIO, "Input/output error")

        monkeypatch.setattr(kind, "carry_out", cut_off)
    for cut in range(1, 1000):
        root = shutil.copytree(drive, tmp_path / "cut")
        steps_left[0] = cut
        try:
            flash(root)
        except CommandError as error:
            assert "run flash again" in str(error) and error.status == 1
        else:
            break
        flash(root)
        assert contents(root) | any_list == expected, f"cut at step {cut}"
        assert make_plan(root, payload) == []
        shutil.rmtree(root)
    assert cut > (8 if update else len(payload))


def test_a_file_that_reads_back_wrong_stops_the_install_before_code_py(drive, monkeypatch):
    read_bytes = Path.read_bytes
    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", lambda p: read_bytes(p)[p.name == "rules.mpy" :])
        with pytest.raises(CommandError, match="engine/rules.mpy.*read back"):
            flash(drive)
    assert not (drive / "code.py").exists()
    flash(drive)
    assert (drive / "code.py").exists()
