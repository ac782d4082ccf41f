"""Drives that release 1 installed.

release-1.json is a sample of what it wrote: its text files whole, and the start of its bytecode.
"""

import json
import shutil
from pathlib import Path

import pytest

from firmware.saves.stores import RING_NAME, RING_SIZE
from host_sim.errors import CommandError
from tests.flash.conftest import contents, flash, make_drive, owners, put, uninstall

SAMPLE = json.loads(Path(__file__).with_name("release-1.json").read_text())
RELEASE_1 = {name: text.encode("latin-1") for name, text in SAMPLE.items()}
SAVES = {RING_NAME: b"save" * (RING_SIZE // 4)}
LEFT_ALONE = owners("lib/neopixel.mpy", "lib/adafruit_display_text/bitmap_label.mpy")
MOVED = owners(
    "code.py",
    "array.py",
    "adafruit_displayio_layout/__init__.py",
    "lib/adafruit_display_text/__init__.py",
    "lib/adafruit_display_text/label.mpy",
)
LABEL = "lib/adafruit_display_text/label.mpy"


@pytest.fixture
def drive(tmp_path, small_payload):
    backups = {f"freecell-backup/{name}": data for name, data in MOVED.items()}
    return make_drive(tmp_path / "CIRCUITPY", RELEASE_1 | SAVES | LEFT_ALONE | backups)


@pytest.fixture
def original(tmp_path):
    """The same drive, had release 1 never touched it."""
    return make_drive(tmp_path / "original", SAVES | LEFT_ALONE | MOVED)


@pytest.mark.parametrize("its_list", ["as written", "with CRLF", "deleted"])
@pytest.mark.parametrize("command", [flash, uninstall])
def test_nothing_of_it_is_left_and_the_owners_library_is_back(drive, original, command, its_list):
    path = drive / "freecell-files.txt"
    if its_list == "with CRLF":
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    elif its_list == "deleted":
        path.unlink()
    command(drive)
    command(original)
    assert contents(drive) == contents(original)


def test_no_half_library_is_left_where_the_owner_had_none(tmp_path, small_payload):
    flash(make_drive(tmp_path, RELEASE_1))
    assert contents(tmp_path / "lib") == {} and not (tmp_path / "freecell-backup").exists()


def test_a_library_that_the_owner_has_installed_since_is_not_replaced_or_hidden(drive):
    newer = {LABEL: b"newer", "lib/adafruit_display_text/__init__.mpy": b"newer"}
    flash(put(drive, newer))
    after = contents(drive)
    assert newer.items() <= after.items() and "lib/adafruit_display_text/__init__.py" not in after
    assert after[f"freecell-backup/{LABEL}"] == MOVED[LABEL]


def test_of_two_backups_of_a_library_the_newer_goes_back(drive):
    flash(put(drive, {f"freecell-backup/2/{LABEL}": b"newer"}))
    assert (drive / LABEL).read_bytes() == b"newer"


def test_an_update_cut_off_at_any_step_is_completed_by_the_next(drive, original, tmp_path, cut_off):
    flash(original)
    for cut in range(1, 1000):
        root = shutil.copytree(drive, tmp_path / f"cut {cut}")
        cut_off(cut)
        try:
            flash(root)
        except CommandError:
            flash(root)
            assert contents(root) == contents(original), f"cut at step {cut}"
        else:
            break
    assert cut > len(RELEASE_1)
