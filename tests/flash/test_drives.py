"""Finding the drive, and every refusal."""

import errno
import shutil
from types import SimpleNamespace

import pytest

from host_sim.boards import EXAMPLE
from host_sim.cli import main
from host_sim.errors import CommandError
from host_sim.flash import drives, steps
from tests.flash.conftest import contents, flash, make_drive


@pytest.fixture
def refusal(tmp_path):
    """Runs flash, which must refuse in one sentence and leave every drive as it was."""

    def refused(root):
        before = contents(tmp_path)
        with pytest.raises(CommandError) as caught:
            flash(root)
        sentence = str(caught.value)
        assert caught.value.status == 1 and contents(tmp_path) == before
        assert sentence.endswith(".") and ". " not in sentence and "\n" not in sentence
        return sentence

    return refused


def mount(monkeypatch, root, fstype="FAT", opts="rw,removable"):
    partition = SimpleNamespace(mountpoint=str(root), fstype=fstype, opts=opts)
    monkeypatch.setattr(drives.psutil, "disk_partitions", lambda: [partition])


@pytest.mark.parametrize(
    "place", ["media/me/CIRCUITPY", "run/media/me/CIRCUITPY1", "Volumes/MY BADGE", "media/usb0"]
)
def test_the_drive_is_found_among_others(tmp_path, monkeypatch, place):
    (tmp_path / "Volumes/Photos").mkdir(parents=True)
    root = make_drive(tmp_path / place)
    mount(monkeypatch, root, "vfat")
    flash(None)
    assert (root / "code.py").exists() and not contents(tmp_path / "Volumes/Photos")


def test_a_drive_letter_is_found(tmp_path, monkeypatch):
    mount(monkeypatch, make_drive(tmp_path / "E"))
    flash(None)
    assert (tmp_path / "E" / "code.py").exists()


def test_no_drive(tmp_path, refusal):
    assert "No CIRCUITPY drive" in refusal(None)
    assert "no drive at" in refusal(tmp_path / "absent")
    assert "no drive at" in refusal("")


def test_several_drives(tmp_path, refusal):
    roots = [make_drive(tmp_path / "Volumes" / name) for name in ("CIRCUITPY", "CIRCUITPY 1")]
    sentence = refusal(None)
    assert "--drive" in sentence and all(str(root.resolve()) in sentence for root in roots)


@pytest.mark.parametrize("label", ["PYBADGEBOOT", "PYGAMERBOOT", "RPI-RP2", "Arduino"])
def test_a_bootloader_drive(tmp_path, refusal, label):
    root = tmp_path / "Volumes" / label
    root.mkdir(parents=True)
    if label == "Arduino":
        (root / "INFO_UF2.TXT").write_text("Model: Wio Terminal")
    assert "bootloader" in refusal(None) and "UF2" in refusal(root)


@pytest.mark.parametrize("boot_out", [None, b"", b"\xff\xfe\0noise", b"Board ID:pybadge\n"])
def test_a_folder_that_is_not_a_handheld(tmp_path, refusal, boot_out):
    if boot_out is not None:
        (tmp_path / "boot_out.txt").write_bytes(boot_out)
    assert "boot_out.txt" in refusal(tmp_path)


@pytest.mark.parametrize(
    "version, board_id, is_outdated",
    [
        ("v3.3.0-adafruit.8", "SAMD51J19A-PyBadge-M4", True),
        ("v2.0.0-adafruit.7", "SAMD51J19A-PyGamer-M4", True),
        ("v3.9.0", "SAMD51J19A-PyBadge-M4", False),
        ("v3.16.0", "SAMD51J19A-PyBadge-M4", False),
        ("v3.0", "RPI-RP2", False),
        ("v3.3.0", "SAMD51P19A-Seeed-Wio-Terminal", False),
    ],
)
def test_an_outdated_bootloader_is_named(tmp_path, refusal, version, board_id, is_outdated):
    text = f"UF2 Bootloader {version} SFHWRO\r\nModel: Handheld\r\nBoard-ID: {board_id}\r\n"
    (tmp_path / "INFO_UF2.TXT").write_text(text)
    sentence = refusal(tmp_path)
    assert ("first update" in sentence, version[1:] in sentence) == (is_outdated, is_outdated)


def test_a_bare_pico_is_told_what_to_put_in_its_settings(tmp_path):
    before = contents(make_drive(tmp_path, board="raspberry_pi_pico"))
    with pytest.raises(CommandError, match="settings.toml") as caught:
        flash(tmp_path)
    assert EXAMPLE.strip() in str(caught.value) and contents(tmp_path) == before


def test_a_home_made_handheld_gets_its_driver_and_keeps_its_settings(tmp_path):
    settings = f'CIRCUITPY_WIFI_SSID = "home"\n{EXAMPLE}'.replace("\n", "\r\n").encode()
    root = make_drive(tmp_path, {"settings.toml": settings}, board="raspberry_pi_pico")
    flash(root)
    assert (root / "firmware/lib/adafruit_st7789.mpy").exists() and not (root / "lib").exists()
    assert (root / "settings.toml").read_bytes() == settings

    (root / "settings.toml").write_bytes(settings.replace(b"FREECELL_DC", b"# FREECELL_DC"))
    before = contents(root)
    with pytest.raises(CommandError, match="FREECELL_DC"):
        flash(root)
    assert contents(root) == before


@pytest.mark.parametrize(
    "version, cause",
    [
        ("8.2.10", "too old"),
        ("9.1.4", "too old"),
        ("9.2.0-alpha.2351", "too old"),
        ("11.0.0-beta.1", "untried"),
    ],
)
def test_a_release_with_another_bytecode(tmp_path, refusal, version, cause):
    sentence = refusal(make_drive(tmp_path, version=version))
    assert version in sentence and cause in sentence


def test_force_installs_on_an_untried_release_but_never_on_an_old_one(tmp_path, small_payload):
    for version, status in ("9.1.4", 1), ("11.0.0", 0):
        root = make_drive(tmp_path / version, version=version)
        assert main(["flash", "--drive", str(root), "--force"]) == status
        assert (root / "code.py").exists() == (status == 0)


@pytest.mark.parametrize(
    "board, press", [("pybadge", "press Reset"), ("pimoroni_picosystem", "switch it off and on")]
)
def test_a_read_only_drive_says_what_to_press(tmp_path, monkeypatch, refusal, board, press):
    mount(monkeypatch, make_drive(tmp_path, board=board), "vfat", "ro,nosuid")
    sentence = refusal(tmp_path)
    assert "read-only" in sentence and press in sentence


def test_a_folder_without_write_permission(tmp_path, refusal):
    root = make_drive(tmp_path / "CIRCUITPY")
    root.chmod(0o555)
    assert "read-only" in refusal(root)
    root.chmod(0o755)


def test_write_protection_that_shows_only_at_the_first_write(tmp_path, monkeypatch, refusal):
    def protected(step):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(steps.Write, "carry_out", protected)
    assert "Reset" in refusal(make_drive(tmp_path))


def test_a_full_drive_counts_whole_clusters(tmp_path, monkeypatch, refusal, payload):
    root = make_drive(tmp_path)
    monkeypatch.setattr(drives, "cluster_size", lambda _: 4096)
    usage = SimpleNamespace(free=500_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert "too full" in refusal(root)
    usage.free = 2_000_000
    flash(root)
    usage.free = 8 * 4096
    payload["engine/rules.mpy"] += b"an update needs room only for what it adds"
    flash(root)
