"""Shared fixtures. A test that lacks an outside program skips, except in CI, where it fails."""

import gc
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_runtest_setup():
    # The firmware collects garbage after each press, and need not search what earlier tests keep.
    gc.collect()
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _refuse_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _refuse_skip_in_ci((yield))


def _refuse_skip_in_ci(report):
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"No test may skip in CI. {report.longrepr[2]}"
    return report


def _program(name, package):
    return shutil.which(name) or pytest.skip(f"needs {name} (Debian: {package})")


@pytest.fixture(scope="session")
def vm():
    """The path of the 32-bit MicroPython."""
    path = os.environ.get("FREECELL_VM") or str(ROOT / ".vm" / "micropython")
    return shutil.which(path) or pytest.skip("needs the 32-bit VM: run tools/get-vm .vm")


@pytest.fixture(scope="session")
def fc_solve():
    return _program("fc-solve", "freecell-solver-bin")


@pytest.fixture(scope="session")
def compiler():
    return _program("c++", "g++")


@pytest.fixture(scope="session")
def xdotool():
    return _program("xdotool", "xdotool")


@pytest.fixture
def xvfb():
    """The name of a virtual X display of the test's own, for DISPLAY."""
    command = [_program("Xvfb", "xvfb"), "-displayfd", "1", "-screen", "0", "1600x1200x24"]
    with subprocess.Popen(
        [*command, "-nolisten", "tcp", "-noreset"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as server:
        try:
            yield ":" + server.stdout.readline().strip()
        finally:
            server.terminate()
