import pytest

from engine.solver import Solver
from firmware.draw.font import Font
from tests.firmware.inspector import noting


@pytest.fixture(params=["pybadge", "pimoroni_picosystem", "seeeduino_wio_terminal"])
def board(request):
    """One board for each size of screen. The Wio has the longest names for its buttons."""
    return request.param


@pytest.fixture(autouse=True)
def letters_are_noted(monkeypatch):
    monkeypatch.setattr(Font, "draw", noting(Font.draw))


@pytest.fixture
def searches(monkeypatch):
    """The position and the limit of each search that the solver starts."""
    started, start = [], Solver.start

    def noted(solver, position, autoplay, limit, *rest):
        started.append((bytes(position), limit))
        start(solver, position, autoplay, limit, *rest)

    monkeypatch.setattr(Solver, "start", noted)
    return started
