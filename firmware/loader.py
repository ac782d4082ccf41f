"""Rarely used code and data stay on the drive until they are needed."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import ModuleType

_FOLDER = __file__[: __file__.rfind("loader")]


def load(name: str) -> "ModuleType":
    if name not in sys.modules:
        __import__(name)
    return sys.modules[name]


def release(*names: str) -> None:
    """Forget any of these modules that is loaded, so that its memory can be freed."""
    for name in names:
        if sys.modules.pop(name, None):
            # The parent package holds the module too.
            package, _, child = name.rpartition(".")
            if hasattr(sys.modules.get(package), child):
                delattr(sys.modules[package], child)


def data_path(name: str) -> str:
    """Where a file inside the firmware package is."""
    return _FOLDER + name


def section(name: str, index: int) -> "Iterator[str]":
    """The lines of a data file from its `index`th "#" to the next, counted from 1."""
    marks_seen, line = 0, b""
    with open(data_path(name), "rb") as file:
        # In small pieces: lines would be read a byte at a time, and the heap has no long gap.
        while marks_seen <= index and (piece := file.read(96)):
            if marks_seen + piece.count(b"#") < index:
                marks_seen += piece.count(b"#")
                continue
            for count, part in enumerate(piece.split(b"#")):
                if count:
                    marks_seen += 1
                if marks_seen == index:
                    *whole_lines, line = (line + part).split(b"\n")
                    for whole in whole_lines:
                        yield whole.strip().decode()
