"""`export`, `backup` and `restore`."""

import errno
import subprocess
import sys
from pathlib import Path

import pytest

from firmware.saves.stores import RING_NAME, RING_SIZE
from tests.conftest import CASES, ROOT
from tests.flash.conftest import contents, put

TWO_MOVES = "drag:3D:a drag:2C:b wait:2500"
GAME_KEYS = ("columns", "cells", "cell_count", "foundations", "moves", "status")


@pytest.fixture
def play(ask):
    def play(folder, *words, do=""):
        return ask("script", "--data-dir", folder, *words, "--do", do)

    return play


@pytest.fixture
def backup(play, run):
    """A backup of deal 1 after two moves, from the folder "old"."""
    play("old", 1, do=TWO_MOVES)
    assert run("backup", "backup", "--data-dir", "old")[0] == 0
    return Path("backup")


@pytest.fixture
def drive(run):
    Path("CIRCUITPY").mkdir()
    Path("CIRCUITPY/boot_out.txt").write_text(
        "Adafruit CircuitPython 10.2.1 on \nBoard ID:pybadge\n"
    )
    Path("CIRCUITPY", RING_NAME).write_bytes(bytes(RING_SIZE))
    return Path("CIRCUITPY")


def files():
    return {p: p.read_bytes() for p in Path().rglob("*") if p.is_file() and p.suffix != ".lock"}


def refusal(run, status, *words, stdin=""):
    before = files()
    actual, _, errors = run(*words, stdin=stdin)
    assert (actual, errors.count("\n"), files()) == (status, 1, before)
    return errors


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ([], "1: 6a 6b\n"),
        (["--cells", 2, "--autoplay", "off"], "1: 6a 6b (2 cells, autoplay off)\n"),
    ],
)
def test_an_export_replays_in_every_way(ask, play, run, options, text):
    report = play("saves", 1, *options, do=TWO_MOVES)
    before = files()
    assert (
        run("export", "--data-dir", "saves") == run("export", "--drive", "saves") == (0, text, "")
    )
    assert files() == before
    Path("game.txt").write_text(text)
    for words in ([1, "--moves", "-"], ["-"], ["game.txt"], [text.strip()], text.split()):
        assert ask("replay", *words, stdin=text) == {key: report[key] for key in GAME_KEYS}
    assert len(ask("review", "game.txt")["verdicts"]) == 3


def test_a_loaded_position_is_exported_above_its_moves(ask, play, run):
    position = CASES / "run-limit.txt"
    report = play("saves", position, "--autoplay", "off", do="drag:8H:d wait:2500")
    text = run("export", "--data-dir", "saves")[1]
    assert text == position.read_text() + "Moves: 1d (autoplay off)\n"
    for words in (["-"], [position, "--moves", "-"], [text]):
        assert ask("replay", *words, stdin=text) == {key: report[key] for key in GAME_KEYS}


def test_a_backup_carries_everything_through_a_drive(drive, play, run):
    play("old", 1, do="choose:show-me settle wait:150000 settle wait:2500")
    report = play("old", 2, "--cells", 3, do="a a wait:2500")
    assert report["statistics"]["won"] == 1
    assert "deal 2, 1 move, 1 game won." in run("backup", "one", "--data-dir", "old")[1]
    assert "Eject" in run("restore", "one", "--drive", drive)[1]
    status, output, _ = run("backup", "two", "--drive", drive)
    assert status == 0 and "nvm" in output and "battery" in output
    assert run("restore", "two", "--data-dir", "new/folder")[0] == 0
    assert Path("one").read_bytes() == Path("two").read_bytes()
    assert play("new/folder", do="settle") == play("old", do="settle")


@pytest.mark.parametrize(
    "installed",
    [{"firmware/app.mpy": b"C"}, {"firmware/__init__.mpy": b"C\x06\x05\x052.0.0\x00"}],
    ids=["first", "second"],
)
def test_restore_refuses_a_drive_whose_game_is_too_old_to_read_the_backup(
    backup, drive, run, installed
):
    before = contents(put(drive, installed))
    assert "run flash first" in refusal(run, 1, "restore", backup, "--drive", drive, "--yes")
    assert contents(drive) == before
    assert run("flash", "--drive", drive)[0] == run("restore", backup, "--drive", drive)[0] == 0


@pytest.mark.parametrize("answer", ["", "n\n", "\n", "maybe\n"])
def test_restore_replaces_nothing_without_a_yes(backup, play, run, answer):
    play("new", 2, do="a a wait:2500")
    assert "--yes" in refusal(run, 1, "restore", backup, "--data-dir", "new", stdin=answer)


@pytest.mark.parametrize(("words", "answer"), [(["--yes"], ""), ([], "y\n"), ([], "Yes\r\n")])
def test_a_restore_wins_over_a_newer_save(backup, play, run, words, answer):
    play("new", 2, do="a a wait:2500 b wait:2500 " * 3)
    status, output, _ = run("restore", backup, "--data-dir", "new", *words, stdin=answer)
    assert (status, "(deal 2, 0 moves, 0 games won)" in output) == (0, not words)
    assert run("export", "--data-dir", "new")[1] == "1: 6a 6b\n"


def test_a_copy_of_the_save_file_is_a_backup_too(backup, run):
    assert run("restore", Path("old", RING_NAME), "--data-dir", "new")[0] == 0
    assert run("export", "--data-dir", "new")[1] == "1: 6a 6b\n"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:60] + bytes([data[60] ^ 1]) + data[61:], "damaged"),
        (lambda data: data[:-1], "damaged"),
        (lambda data: b"1: 6a 6b\n", "not a save"),
        (lambda data: b"", "not a save"),
        (lambda data: bytes(RING_SIZE), "holds no save"),
    ],
)
def test_a_bad_backup_changes_nothing(backup, run, spoil, cause):
    backup.write_bytes(spoil(backup.read_bytes()))
    for folder in ("old", "new"):
        assert cause in refusal(run, 2, "restore", backup, "--data-dir", folder, "--yes")
    assert not Path("new").exists()


def test_backup_replaces_only_a_backup(backup, run):
    Path("diary.txt").write_text("Dear diary")
    for name, cause in [
        ("diary.txt", "not a backup"),
        (f"old/{RING_NAME}", "the game's own file"),
        ("old", "not a file"),
        ("no/such", "Cannot write"),
    ]:
        assert cause in refusal(run, 2, "backup", name, "--data-dir", "old")
    assert run("backup", backup, "--data-dir", "old")[0] == 0


def test_a_full_disk_leaves_the_earlier_backup(backup, monkeypatch, run):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    assert "no space" in refusal(run, 2, "backup", backup, "--data-dir", "old")
    assert "no space" in refusal(run, 1, "restore", backup, "--data-dir", "new")


@pytest.mark.parametrize("command", [["export"], ["backup", "file"]])
def test_where_there_is_no_save(drive, run, command):
    assert "Nothing has been saved" in refusal(run, 2, *command, "--data-dir", "none")
    assert "nvm" in refusal(run, 2, *command, "--drive", drive)
    assert "no handheld's drive" in refusal(run, 2, *command, "--drive", ".")
    (drive / RING_NAME).write_bytes(b"?" * RING_SIZE)
    assert "not a save" in refusal(run, 2, *command, "--drive", drive)


def test_a_read_only_drive_is_explained(backup, drive, run):
    drive.chmod(0o555)
    assert "read-only" in refusal(run, 1, "restore", backup, "--drive", drive)
    drive.chmod(0o755)


def test_restore_waits_for_the_simulator_to_close(backup, run):
    Path("busy").mkdir()
    hold = (
        "import sys; from host_sim.saves.folder_store import *;"
        "s = folder_stores(sys.argv[1]); print(); input()"
    )
    command = [sys.executable, "-u", "-c", hold, Path("busy").resolve()]
    with subprocess.Popen(
        command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as other:
        other.stdout.readline()
        assert "close it" in refusal(run, 1, "restore", backup, "--data-dir", "busy", "--yes")
        other.communicate(b"\n")
