"""What goes onto the drive."""

import ast
import subprocess
import sys

import pytest

from host_sim.boards import BOARDS
from host_sim.build import libraries
from host_sim.build import payload as builder
from host_sim.errors import CommandError
from tests.conftest import ROOT
from tests.flash.conftest import contents, flash, make_drive, uninstall


def test_bytecode_has_circuitpythons_header_and_no_desktop_path(payload):
    for name, data in payload.items():
        if name.endswith(".mpy"):
            assert data[:4] == b"C\x06\x00\x1f", name  # format 6, no native code, 31-bit ints
            assert b"TYPE_CHECKING" not in data, name
        assert str(ROOT).encode() + b"/" not in data and b"site-packages" not in data
    assert b"The rules of FreeCell" not in payload["engine/__init__.mpy"], "a docstring"


def test_all_of_the_game_goes_and_nothing_else(payload):
    expected = {"code.py", "boot.py", "safemode.py", "engine/_constants.mpy"}
    expected.add("firmware/_imports.mpy")
    for path in (*ROOT.glob("engine/**/*"), *ROOT.glob("firmware/**/*")):
        # A package with no code of its own is only a folder.
        is_bare = path.name == "__init__.py" and len(ast.parse(path.read_bytes()).body) == 1
        if path.suffix in (".py", ".txt", ".bin") and not is_bare and path.parent.name != "art":
            expected.add(path.relative_to(ROOT).as_posix().replace(".py", ".mpy"))
    expected |= {
        "firmware/art/font160.txt",
        "firmware/art/pixels160.bin",
        "firmware/art/strips160.bin",
        "firmware/lib/adafruit_display_text/__init__.mpy",
        "firmware/lib/adafruit_displayio_layout/layouts/linear_layout.mpy",
        "firmware/lib/adafruit_displayio_layout/widgets/widget.mpy",
    }
    assert payload.keys() == expected
    assert all(name == name.lower() for name in payload), "the plan compares names in lower case"


LIBRARY = """
__version__ = "1.0"
try:
    from typing import Any
except ImportError:
    pass
def helper(): return 2
def spare(): return spare_helper()
def spare_helper(): return 1
class Base:
    def __init__(self): self.value = getattr(self, "first")()
    def first(self): return helper()
    @property
    def size(self): return 3
    @size.setter
    def size(self, size): pass
class Used(Base):
    def last(self): pass
class Unused(Base):
    def last(self): pass
"""


def test_a_library_keeps_only_what_can_be_reached():
    pruned = libraries.prune({"library": LIBRARY, "empty": '"""Words."""'}, {"Used", "value"})
    names = {}
    exec(pruned["library"], names)
    assert names.keys() == {"__builtins__", "helper", "Base", "Used"} and pruned["empty"] == ""
    used = names["Used"]()
    assert used.value == 2 and not hasattr(used, "size") and not hasattr(used, "last")
    assert pruned["library"].count("\n") == LIBRARY.count("\n")


def test_without_the_compiler_flash_says_so_and_uninstall_works(tmp_path, monkeypatch):
    flash(make_drive(tmp_path))
    before = contents(tmp_path)
    monkeypatch.setitem(sys.modules, "mpy_cross", None)
    monkeypatch.setattr(builder, "compile_module", builder.compile_module.__wrapped__)
    with pytest.raises(CommandError, match="mpy-cross is not installed.*Windows on ARM"):
        flash(tmp_path)
    assert contents(tmp_path) == before
    uninstall(tmp_path)
    assert contents(tmp_path).keys() == {"boot_out.txt", "freecell.sav"}


def test_no_display_library_is_loaded():
    program = (
        "import sys; from host_sim.flash import build_payload, drives;"
        "build_payload(drives.BOARDS['pybadge']);"
        "print([name for name in sys.modules if 'display' in name or 'pygame' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT).strip() == b"[]"


def test_a_source_that_does_not_compile_is_named(tmp_path, monkeypatch):
    (tmp_path / "unfinished").mkdir()
    (tmp_path / "unfinished" / "__init__.py").write_text("def (")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(builder, "PACKAGES", ("unfinished",))
    with pytest.raises(CommandError, match="Cannot compile unfinished, line 1 .invalid syntax"):
        builder.build_payload(BOARDS["pybadge"])
