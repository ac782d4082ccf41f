import io
import json
import signal
import sys

import pygame
import pytest

from host_sim.boards import BOARDS
from host_sim.cli import main
from host_sim.window.layout import window_size
from host_sim.window.live import LiveDevice
from host_sim.window.loop import Window


@pytest.fixture(autouse=True)
def usual_signals():
    """With SDL's handler, a later test's forked workers could not be ended."""
    yield
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


@pytest.fixture
def window(monkeypatch, tmp_path):
    """Deal 1 on SDL's dummy drivers. It runs only while the test calls `frame`."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    # The dummy window never has the focus, without which SDL ignores controllers.
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    monkeypatch.chdir(tmp_path)
    pygame.display.init()
    pygame.display.set_mode(window_size(BOARDS["pybadge"].size, 3))
    window = Window(LiveDevice("pybadge", ()), 1)
    yield window
    window.close()
    pygame.quit()


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs a command in an empty folder, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(*words, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return main([str(word) for word in words]), *capsys.readouterr()

    return run


@pytest.fixture
def ask(run):
    def ask(*words, stdin=""):
        status, output, errors = run(*words, "--json", stdin=stdin)
        assert (status, errors) == (0, "")
        return json.loads(output)

    return ask
