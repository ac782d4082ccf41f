"""Drives are folders that the test made. Nothing here looks at the machine's real ones."""

import os

import pytest

import host_sim.flash
from host_sim.boards import BOARDS
from host_sim.build.payload import build_payload
from host_sim.flash import drives, steps


@pytest.fixture
def payload(monkeypatch):
    """What flash installs; a test may change it to make another release."""
    files = build_payload(BOARDS["pybadge"])
    monkeypatch.setattr(host_sim.flash, "build_payload", lambda board, debug: files)
    return files


@pytest.fixture
def small_payload(payload):
    """A game with a few files of each kind, for tests that install it many times."""
    for name in list(payload):
        if name.endswith((".mpy", ".txt")) and not any(
            part in name for part in ("/rules.", "/game.", "/widget.", "/solver/__", "/boards.txt")
        ):
            del payload[name]
        elif name.endswith(".bin"):
            payload[name] = payload[name][:540]
    return payload


@pytest.fixture(autouse=True)
def machine(tmp_path, monkeypatch):
    """A computer with its mount folders under `tmp_path`, and no time spent syncing."""
    patterns = [f"{tmp_path}{pattern}" for pattern in drives._MOUNT_FOLDERS]
    monkeypatch.setattr(drives, "_MOUNT_FOLDERS", patterns)
    monkeypatch.setattr(drives.psutil, "disk_partitions", list)
    monkeypatch.setattr(os, "sync", lambda: None, raising=False)
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.fixture
def cut_off(monkeypatch):
    """cut_off(n): the cable is pulled at the nth step from now, leaving half a file or none."""
    left = cut = 0
    for kind in (steps.Move, steps.Remove, steps.Write):

        def carry_out(step, really=kind.carry_out):
            nonlocal left
            left -= 1
            if left:
                return really(step)
            if isinstance(step, steps.Write):
                really(step)
                os.truncate(step.path, len(step.contents) // 2 * (cut % 2))
            raise OSError(5, "Input/output error")

        monkeypatch.setattr(kind, "carry_out", carry_out)

    def at(number):
        nonlocal left, cut
        left = cut = number

    return at


def put(root, files):
    for name, contents in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(contents)
    return root


def make_drive(root, files=None, board="pybadge", version="10.2.1"):
    boot_out = (
        f"Adafruit CircuitPython {version} on 2026-05-13; A handheld with samd51j19\r\n"
        f"Board ID:{board}\r\nUID:0123456789ABCDEF\r\n"
    )
    return put(root, {"boot_out.txt": boot_out.encode(), **(files or {})})


def owners(*names):
    return {name: f"the owner's {name}".encode() for name in names}


def contents(root):
    """Every file's bytes, and None for every folder."""
    return {
        path.relative_to(root).as_posix(): path.read_bytes() if path.is_file() else None
        for path in root.rglob("*")
    }


def flash(root, dry_run=False, debug=False):
    assert host_sim.flash.run(root and str(root), dry_run, debug) == 0


def uninstall(root, dry_run=False):
    assert host_sim.flash.uninstall(str(root), dry_run) == 0
