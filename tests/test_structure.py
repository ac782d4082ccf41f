"""What may import what, and living with a root file named code.py."""

import ast
import graphlib
import itertools
import os
import re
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
# The firmware's imports run down this list.
ROOMS = """main crash
startup
app
stage pointer buttons
screens
activities
table
screen
play
paging power
draw saves boards sound device
events loader firmware""".splitlines()
HARDWARE = {
    *("alarm", "analogio", "audiocore", "audioio", "board", "busio", "digitalio", "keypad"),
    *("microcontroller", "pwmio", "storage", "supervisor", "usb_cdc", "usb_hid", "usb_midi"),
}


def nodes_that_run(node):
    if not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        yield node
        for child in ast.iter_child_nodes(node):
            yield from nodes_that_run(child)


def imports(source):
    """The top-level packages that a module imports when it runs."""
    found = set()
    for node in nodes_that_run(ast.parse(source)):
        if isinstance(node, ast.Import):
            found |= {alias.name.split(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            found.add("." if node.level else node.module.split(".")[0])
    return found


def imported_by(*patterns, but=()):
    paths = {path for pattern in patterns for path in ROOT.glob(pattern)}
    paths -= {path for pattern in but for path in ROOT.glob(pattern)}
    assert paths
    return set().union(*(imports(path.read_bytes()) for path in paths))


def test_the_scan_sees_late_imports_but_not_those_for_types():
    source = "def f():\n import a.b\n from c.d import e\nif TYPE_CHECKING:\n import typing"
    assert imports(source) == {"a", "c"}


def test_the_engine_imports_only_itself():
    assert imported_by("engine/**/*.py") - ENGINE_MAY_IMPORT == set()


def test_only_the_boards_and_the_root_files_import_hardware():
    game = imported_by("firmware/**/*.py", but=("firmware/boards/*", "firmware/crash.py"))
    assert game - FIRMWARE_MAY_IMPORT == set()
    # The crash screen may have no device to lend it a clock.
    assert imported_by("firmware/crash.py") - FIRMWARE_MAY_IMPORT == {"time"}
    assert imported_by("host_sim/**/*.py") & (HARDWARE | {"tests", "tools"}) == set()
    allowed = FIRMWARE_MAY_IMPORT | HARDWARE | {"fourwire", "math", "time", "ulab"}
    assert imported_by("firmware/boards/*.py", "boot.py", "safemode.py") - allowed == set()
    assert imported_by("code.py") - allowed == {"host_sim"}  # only on a desktop


def firmware_modules():
    """Each module's syntax tree, by its dotted name."""
    paths = [*ROOT.glob("firmware/**/*.py"), *ROOT.glob("firmware/*.pyi")]
    names = (".".join(path.relative_to(ROOT).with_suffix("").parts) for path in paths)
    return {
        name.removesuffix(".__init__"): ast.parse(path.read_bytes())
        for name, path in zip(names, paths, strict=True)
    }


def import_graph(modules):
    """What each module imports of the others when it runs: also in a function, or by `load`."""
    graph = {name: set() for name in modules}
    for name, tree in modules.items():
        for node in nodes_that_run(tree):
            if isinstance(node, ast.Import):
                graph[name] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                members = (f"{node.module}.{alias.name}" for alias in node.names)
                graph[name] |= {found if found in modules else node.module for found in members}
            elif isinstance(node, ast.Call) and ast.unparse(node.func) == "load" and node.args:
                graph[name].add(getattr(node.args[0], "value", None))
    return {name: found & modules.keys() for name, found in graph.items()}


def test_the_graph_has_every_kind_of_import():
    sources = {
        "a": "from b import f\nif TYPE_CHECKING:\n from d import T",
        "b": "def f():\n from p import c",
        "p.c": "load('d')",
        "d": "import a, gc",
        "p": "",
    }
    graph = import_graph({name: ast.parse(source) for name, source in sources.items()})
    assert graph == {"a": {"b"}, "b": {"p.c"}, "p.c": {"d"}, "d": {"a"}, "p": set()}


def test_the_firmware_has_no_circle_of_imports():
    graph = import_graph(firmware_modules())
    graphlib.TopologicalSorter(graph).prepare()


def test_imports_run_down_the_rooms():
    level = {room: index for index, names in enumerate(ROOMS) for room in names.split()}

    def room(module):
        return level[module.removeprefix("firmware.").split(".")[0]]

    graph = import_graph(firmware_modules())
    upwards = [(one, other) for one in graph for other in graph[one] if room(other) < room(one)]
    assert upwards == []


def names_after(tree, function):
    """The string after each mention of a function: in a call, or in a menu's item."""
    for node in ast.walk(tree):
        parts = [node.func, *node.args] if isinstance(node, ast.Call) else getattr(node, "elts", [])
        for part, following in itertools.pairwise(parts):
            if re.fullmatch(function, ast.unparse(part)) and isinstance(following, ast.Constant):
                yield following.value


@pytest.mark.parametrize(
    ("function", "room", "entry"),
    [
        (r"go|(\w+\.)*stage\.open", "screens", "create"),
        (r"(\w+\.)*stage\.start", "activities", "start"),
    ],
)
def test_what_is_opened_by_name_is_what_exists(function, room, entry):
    modules = firmware_modules()
    opened = {name for tree in modules.values() for name in names_after(tree, function)}
    assert opened == {
        name.removeprefix(f"firmware.{room}.")
        for name, tree in modules.items()
        if name.startswith(f"firmware.{room}.")
        and any(getattr(node, "name", "") == entry for node in tree.body)
    }


def test_each_module_that_a_string_names_exists():
    modules = firmware_modules()
    nodes = (node for tree in modules.values() for node in ast.walk(tree))
    words = " ".join(str(node.value) for node in nodes if isinstance(node, ast.Constant)).split()
    named = {word for word in words if re.fullmatch(r"firmware(\.[a-z_0-9]+)+", word)}
    assert named and named - modules.keys() == {"firmware._imports"}  # which flash makes


def pythons():
    """This Python, and any 3.13 or later at hand: from there on pdb needs `code` at import."""
    pyenv = Path(os.environ.get("PYENV_ROOT", "~/.pyenv")).expanduser()
    found = [*pyenv.glob("versions/3.1[3-9]*/bin/python")]
    found += filter(None, (shutil.which(f"python3.{minor}") for minor in range(13, 20)))
    return [sys.executable, *(str(path) for path in found if "shims" not in str(path))]


@pytest.mark.parametrize("python", pythons())
def test_code_py_breaks_neither_pdb_nor_pytest(python, tmp_path):
    shutil.copy(ROOT / "code.py", tmp_path)
    shutil.copytree(ROOT / "host_sim", tmp_path / "host_sim")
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
