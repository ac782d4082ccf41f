"""Installing, updating, uninstalling, and runs that are cut off."""

import os
import shutil

import pytest

from firmware.saves.stores import RING_NAME, RING_SIZE
from host_sim.boards import BOARDS
from host_sim.errors import CommandError
from tests.flash.conftest import contents, flash, make_drive, owners, put, uninstall

BYSTANDERS = owners(
    "settings.toml",
    "main.py",
    ".Trashes",
    "array.py",
    "sd/placeholder.txt",
    "engine/notes.md",
    "engine/piston.mpy",
    "adafruit_display_text/label.py",
    "lib/neopixel.mpy",
    "lib/engine.py",  # the root is searched first
    "lib/adafruit_display_text/__init__.py",
    "lib/adafruit_display_text/label.mpy",
)
IN_THE_WAY = owners(
    "code.py",
    "Code.TXT",
    "BOOT.PY",
    "safemode.py",
    "firmware",
    "engine.py",
    "freecell-files.txt",
    "engine/rules.py",
    "engine/game/mine.py",
)
LISTS = {"freecell-files.txt", "firmware/installed.txt"}


@pytest.fixture
def drive(tmp_path, small_payload):
    return make_drive(tmp_path / "MY DRIVE", {**BYSTANDERS, **IN_THE_WAY})


def stamps(root):
    return {path: path.stat().st_mtime_ns for path in (root, *root.rglob("*"))}


def next_release(payload):
    payload["engine/rules.mpy"] += b"changed"
    payload["firmware/boards/boards.txt"] = b"changed"
    payload["code.py"] += b"# changed\n"
    payload["firmware/new/screen.mpy"] = b"C new"
    for name in [name for name in payload if "/solver/" in name or "/widgets/" in name]:
        del payload[name]


@pytest.mark.parametrize(
    "board, version",
    [(board, "9.2.9") for board in BOARDS]
    + [("pybadge", "9.2.0"), ("pybadge", "10.3.0-alpha.4-12-gabcdef")],
)
def test_a_new_board(tmp_path, payload, capsys, board, version):
    root = make_drive(tmp_path / "CIRCUITPY", board=board, version=version)
    flash(root)
    files = {name: data for name, data in contents(root).items() if data is not None}
    assert files.keys() - payload.keys() == {"boot_out.txt", *LISTS, RING_NAME}
    assert payload.items() <= files.items() and files[RING_NAME] == bytes(RING_SIZE)
    first, *_, last = capsys.readouterr().out.splitlines()
    assert f"{board} with CircuitPython {version}" in first
    assert "does not appear" in last and BOARDS[board].restart in last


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
    assert "engine/game" not in after, "an empty folder shadows"


def test_folders_are_used_as_they_are_spelled(tmp_path, small_payload):
    root = make_drive(tmp_path / "CIRCUITPY", {"ENGINE/RULES.PY": b"mine"})
    flash(root)
    assert "engine" not in os.listdir(root)
    assert sorted(os.listdir(root / "ENGINE")) == ["game.mpy", "rules.mpy", "solver"]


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
    assert seen == [False, False, False, True, "sync", True]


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


def test_a_stale_file_that_the_owner_has_edited_stays(drive, payload):
    flash(drive)
    (drive / "firmware/boards/boards.txt").write_bytes(b"my board")
    del payload["firmware/boards/boards.txt"]
    flash(drive)
    assert (drive / "firmware/boards/boards.txt").read_bytes() == b"my board"


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", " \r\n").rstrip().encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        None,
    ],
)
def test_a_list_that_was_resaved_or_deleted_makes_no_backups(tmp_path, small_payload, resave):
    root, fresh = make_drive(tmp_path / "CIRCUITPY"), make_drive(tmp_path / "fresh")
    flash(root)
    if resave:
        put(root, {name: resave((root / name).read_text()) for name in LISTS})
    else:
        (root / "freecell-files.txt").unlink()
    next_release(small_payload)
    flash(root)
    flash(fresh)
    assert contents(root) == contents(fresh)


def test_with_both_lists_deleted_the_games_files_are_known_by_their_contents(tmp_path):
    root = make_drive(tmp_path / "CIRCUITPY")
    flash(root, debug=True)
    for name in LISTS:
        (root / name).unlink()
    flash(root)
    assert not (root / "freecell-backup").exists()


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
def test_a_run_cut_off_at_any_step_is_completed_or_undone_by_the_next(
    drive, tmp_path, payload, cut_off, update
):
    before = contents(drive) | {RING_NAME: None}
    if update:
        flash(drive)
        next_release(payload)
    uncut = shutil.copytree(drive, tmp_path / "uncut")
    flash(uncut)
    for cut in range(1, 1000):
        root = shutil.copytree(drive, tmp_path / "cut")
        cut_off(cut)
        try:
            flash(root)
        except CommandError as error:
            assert "run flash again" in str(error) and error.status == 1
        else:
            break
        if not update:
            undone = shutil.copytree(root, tmp_path / f"undone {cut}")
            uninstall(undone)
            assert contents(undone) | {RING_NAME: None} == before, f"cut at step {cut}"
        flash(root)
        assert contents(root) == contents(uncut), f"cut at step {cut}"
        shutil.rmtree(root)
    assert cut > len(payload)


def test_a_file_that_reads_back_wrong_stops_the_install_before_code_py(drive, monkeypatch):
    def lose_the_end(descriptor):
        if (drive / "engine/rules.mpy").exists():
            os.ftruncate(descriptor, 10)

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", lose_the_end)
        with pytest.raises(CommandError, match="engine/rules.mpy.*read back"):
            flash(drive)
    assert not (drive / "code.py").exists()
    flash(drive)
    assert (drive / "code.py").exists()


def test_uninstall_leaves_the_drive_as_it_was_but_for_the_saves(drive, payload, capsys):
    before = contents(drive)
    flash(drive)
    next_release(payload)
    flash(drive)
    (drive / RING_NAME).write_bytes(b"saved")
    installed = contents(drive)
    uninstall(drive, dry_run=True)
    assert contents(drive) == installed and "put back code.py" in capsys.readouterr().out
    for _ in range(2):
        uninstall(drive)
        assert contents(drive) == before | {RING_NAME: b"saved"}
    assert "not on this drive" in capsys.readouterr().out


def test_an_uninstall_cut_off_at_any_step_is_completed_by_the_next(drive, tmp_path, cut_off):
    (drive / "code.py").write_bytes(b"")  # which looks like the start of the game's
    expected = contents(drive) | {RING_NAME: bytes(RING_SIZE)}
    flash(drive)
    for cut in range(1, 1000):
        root = shutil.copytree(drive, tmp_path / f"cut {cut}")
        cut_off(cut)
        try:
            uninstall(root)
        except CommandError as error:
            assert "run uninstall again" in str(error)
        else:
            break
        uninstall(root)
        assert contents(root) == expected, f"cut at step {cut}"
    assert cut > 20


def test_uninstall_loses_no_later_work_of_the_owners(drive, capsys):
    flash(drive)
    put(drive, {"boot.py": b"second"})
    flash(drive)
    later = {"code.py": b"a new program", "firmware/boards/boards.txt": b"my board"}
    put(drive, later)
    uninstall(drive)
    kept = {"freecell-backup/2/boot.py": b"second", "BOOT.PY": IN_THE_WAY["BOOT.PY"]}
    kept |= {f"freecell-backup/{name}": IN_THE_WAY[name] for name in ("code.py", "firmware")}
    assert (later | kept).items() <= contents(drive).items()
    output = capsys.readouterr().out
    assert "could not go back" in output and "boards.txt is yours" in output


def test_uninstall_takes_the_finders_notes_and_minds_no_version(tmp_path, small_payload):
    root = make_drive(tmp_path / "CIRCUITPY", owners(".DS_Store", "freecell-backup/letter.txt"))
    before = contents(root)
    flash(root)
    make_drive(root, {"firmware/.DS_Store": b"icons"}, version="11.0.0")
    uninstall(root)
    assert contents(root).keys() == {*before, RING_NAME}
