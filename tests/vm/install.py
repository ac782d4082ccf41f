"""Drives for the VM, written by the real `flash`."""

import contextlib
import io
import shutil

from host_sim import flash
from host_sim.boards import BOARDS, EXAMPLE
from host_sim.build import pixels
from tests.conftest import ROOT
from tests.vm.hardware import HOME_MADE


def flash_drive(drive, board=HOME_MADE, settings=EXAMPLE):
    """Flash a new folder, then change the first byte of each .mpy back to MicroPython's.

    A home-made board's drive serves for each of the others too, once it has their pixels and font.
    """
    drive.mkdir(parents=True)
    (drive / "boot_out.txt").write_text(
        f"Adafruit CircuitPython 10.2.1 on 2026-01-01; Handheld with chip\r\nBoard ID:{board}\r\n"
    )
    (drive / "settings.toml").write_text(settings)
    with contextlib.redirect_stdout(io.StringIO()):
        assert flash.run(str(drive), dry_run=False) == 0
    for size in {known.size for known in BOARDS.values()} if board == HOME_MADE else ():
        for name, data in pixels.pixel_files(size).items():
            (drive / name).write_bytes(data)
        shutil.copy(ROOT / "firmware/art/font160.txt", drive / "firmware/art")
    for path in drive.rglob("*.mpy"):
        compiled = path.read_bytes()
        assert compiled[:1] == b"C"
        path.write_bytes(b"M" + compiled[1:])
    return drive


def copy_drive(drive, to):
    """A handheld of its own, with blank nvm."""
    shutil.rmtree(to, ignore_errors=True)
    to.with_name(to.name + ".nvm").unlink(missing_ok=True)
    return shutil.copytree(drive, to)
