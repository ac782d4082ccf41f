"""Installed into a fresh environment, far from the checkout, the game plays and flashes."""

import json
import os
import shutil
import subprocess
import sys
import venv
import zipfile

import pytest

from tests.conftest import ROOT

PLAY_AND_CLOSE = """
import pygame
from host_sim.cli import main
from host_sim.window.loop import Window

def run(window):
    enter = dict(key=pygame.K_RETURN, scancode=pygame.KSCAN_RETURN, mod=0, unicode="\\r")
    for kind in (pygame.KEYDOWN, pygame.KEYUP) * 2:
        pygame.event.post(pygame.Event(kind, **enter))
    pygame.event.post(pygame.Event(pygame.QUIT))
    real_run(window)

real_run, Window.run = Window.run, run
raise SystemExit(main(["play", "1", "--data-dir", "saves"]))
"""


def run(folder, *command):
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONPATH"}
    result = subprocess.run(
        command,
        cwd=folder,
        env=environment | {"SDL_VIDEODRIVER": "dummy"},
        capture_output=True,
        text=True,
        timeout=600,
    )
    if result.returncode and "NewConnectionError" in result.stderr:
        pytest.skip("needs a package index")
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def pip(folder, *words):
    return run(folder, sys.executable, "-m", "pip", "--disable-pip-version-check", *words)


def copy_of_the_source(folder):
    """The working tree, so that the test also covers changes that are not yet committed."""
    anywhere = shutil.ignore_patterns("__pycache__", ".git", ".v*", ".*_cache")

    def clutter(parent, names):
        return anywhere(parent, names) | ({"build", "dist"} if parent == str(ROOT) else set())

    return shutil.copytree(ROOT, folder / "source", ignore=clutter)


def git_url(source):
    identity = "-c", "user.name=Test", "-c", "user.email=test@example.invalid"
    run(source, "git", "init")
    run(source, "git", "add", ".")
    run(source, "git", *identity, "commit", "--no-gpg-sign", "--no-verify", "-m", "Snapshot")
    return "git+" + source.as_uri()


def test_a_wheel_built_from_the_git_url_plays_scripts_and_flashes(tmp_path):
    """pip takes the same two steps when it is asked to install that URL."""
    pip(tmp_path, "wheel", "--no-deps", git_url(copy_of_the_source(tmp_path)))
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        tops = {name.split("/")[0] for name in archive.namelist() if ".dist-info/" not in name}
    assert tops == {"engine", "firmware", "host_sim"}

    venv.create(tmp_path / "env", symlinks=os.name != "nt")
    programs = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    pip(tmp_path, "--python", tmp_path / "env", "install", "--no-compile", wheel)
    shutil.rmtree(tmp_path / "source", ignore_errors=True)
    command = programs / "pocket-freecell"

    run(tmp_path, programs / "python", "-c", PLAY_AND_CLOSE)
    report = run(tmp_path, command, "script", "--data-dir", "saves", "--do", "start", "--json")
    assert (json.loads(report)["cells"][0], json.loads(report)["screen"]) == ("6S", "menu")

    drive = tmp_path / "CIRCUITPY"
    drive.mkdir()
    (drive / "boot_out.txt").write_text(
        "Adafruit CircuitPython 9.2.9 on 2025-09-07; Adafruit Pybadge with samd51j19\n"
        "Board ID:pybadge\n"
    )
    run(tmp_path, command, "flash", "--drive", drive)
    texts = [path.relative_to(ROOT) for path in ROOT.glob("firmware/[!a]*/**/*.[tb][xi][tn]")]
    for name in ("code.py", "boot.py", "safemode.py", *texts):
        assert (drive / name).read_bytes() == (ROOT / name).read_bytes()
    assert (drive / "firmware" / "app.mpy").read_bytes()[:1] == b"C"
    assert (drive / "firmware/lib/adafruit_display_text/__init__.mpy").exists()
    run(tmp_path, command, "uninstall", "--drive", drive)
    assert sorted(os.listdir(drive)) == ["boot_out.txt", "freecell.sav"]
