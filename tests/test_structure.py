"""What may import what, and living with a root file named code.py."""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import ROOT

# Lists of what is allowed, so that any new hardware or desktop module is noticed.
ENGINE_MAY_IMPORT = {"engine", "array", "micropython"}
FIRMWARE_MAY_IMPORT = ENGINE_MAY_IMPORT | {
    "firmware",
    *("binascii", "collections", "errno", "gc", "io", "os", "struct", "sys", "traceback"),
    *("bitmaptools", "displayio", "fontio", "terminalio"),
    *("adafruit_display_text", "adafruit_displayio_layout"),
}
HARDWARE = {
    *("alarm", "analogio", "audiocore", "audioio", "board", "busio", "digitalio", "keypad"),
    *("microcontroller", "pwmio", "storage", "supervisor", "usb_cdc", "usb_hid", "usb_midi"),
}


def imports(source):
    """The top-level packages that a module imports when it runs."""
    found, nodes = set(), [ast.parse(source)]
    while nodes:
        node = nodes.pop()
        if isinstance(node, ast.Import):
            found |= {alias.name.split(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            found.add("." if node.level else node.module.split(".")[0])
        elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
            nodes += ast.iter_child_nodes(node)
    return found


def imported_by(*patterns, but=None):
    paths = {path for pattern in patterns for path in ROOT.glob(pattern)}
    paths -= set(ROOT.glob(but)) if but else set()
    assert paths
    return set().union(*(imports(path.read_bytes()) for path in paths))


def test_the_scan_sees_late_imports_but_not_those_for_types():
    source = "def f():\n import a.b\n from c.d import e\nif TYPE_CHECKING:\n import typing"
    assert imports(source) == {"a", "c"}


def test_the_engine_imports_only_itself():
    assert imported_by("engine/**/*.py") - ENGINE_MAY_IMPORT == set()


def test_only_the_boards_and_the_root_files_import_hardware():
    assert imported_by("firmware/**/*.py", but="firmware/boards/*") - FIRMWARE_MAY_IMPORT == set()
    assert imported_by("host_sim/**/*.py") & (HARDWARE | {"tests", "tools"}) == set()
    allowed = FIRMWARE_MAY_IMPORT | HARDWARE | {"fourwire", "math", "time"}
    assert imported_by("firmware/boards/*.py", "*.py") - allowed == set()


def pythons():
    """This Python, and any 3.13 or later at hand: from there on pdb needs `code` at import."""
    pyenv = Path(os.environ.get("PYENV_ROOT", "~/.pyenv")).expanduser()
    found = [*pyenv.glob("versions/3.1[3-9]*/bin/python")]
    found += filter(None, (shutil.which(f"python3.{minor}") for minor in range(13, 20)))
    return [sys.executable, *(str(path) for path in found if "shims" not in str(path))]


@pytest.mark.parametrize("python", pythons())
def test_code_py_breaks_neither_pdb_nor_pytest(python, tmp_path):
    shutil.copy(ROOT / "code.py", tmp_path)
    (tmp_path / "test_it.py").write_text(
        "import code\ndef test_it():\n    assert code.InteractiveConsole\n    assert 0\n"
    )
    # pytest is pure Python, so another interpreter can borrow this one's.
    borrowed = str(Path(pytest.__file__).parent.parent)
    environment = os.environ | {"PYTHONPATH": borrowed, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    for words in (["pdb", "test_it.py"], ["pytest", "--pdb", "test_it.py"]):
        result = subprocess.run(
            [python, "-B", "-m", *words],
            input="p 6 * 7\ninteract\nprint(7 * 8)\n",
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
            timeout=60,
        )
        assert "42" in result.stdout and "56" in result.stdout, result.stdout + result.stderr
