from unittest import mock

import bitmaptools
import pytest

from engine.solver import Solver
from tests.firmware.lettering import noting_letters

_ROWS = {}


@pytest.fixture(params=["pybadge", "pimoroni_picosystem", "seeeduino_wio_terminal"])
def board(request):
    """One board for each size of screen. The Wio has the longest names for its buttons."""
    return request.param


@pytest.fixture(autouse=True)
def letters_are_noted():
    with noting_letters():
        yield


@pytest.fixture(autouse=True)
def art_is_read_quickly(letters_are_noted):
    """Blinka copies a sheet's rows pixel by pixel, which would be most of each test's time."""
    arrayblit, blit = bitmaptools.arrayblit, bitmaptools.blit

    def remembered(row, line, *area):
        key = row.width, row._bits_per_value, bytes(line), area
        assert row.height == 1
        if key not in _ROWS:
            arrayblit(row, line, *area)
            _ROWS[key] = row._data[:]
        row._data[:] = _ROWS[key]

    def copied(sheet, row, x, y, **corners):
        if corners or x or (row.width, row.height) != (sheet.width, 1):
            blit(sheet, row, x, y, **corners)
        else:
            sheet._data[y * sheet._stride : (y + 1) * sheet._stride] = row._data

    with mock.patch.multiple(bitmaptools, arrayblit=remembered, blit=copied):
        yield


@pytest.fixture
def searches(monkeypatch):
    """The position and the limit of each search that the solver starts."""
    started, start = [], Solver.start

    def noted(solver, position, autoplay, limit, *rest):
        started.append((bytes(position), limit))
        start(solver, position, autoplay, limit, *rest)

    monkeypatch.setattr(Solver, "start", noted)
    return started
