"""Rarely used code and data stay on the drive until they are needed."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def load(name: str) -> "Any":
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
    return __file__[: __file__.rfind("loader")] + name


def section(name: str, index: int) -> "Iterator[str]":
    """The lines of a data file from its `index`th "#" to the next, counted from 1."""
    line = b""
    with open(data_path(name), "rb") as file:
        # In small pieces: lines would be read a byte at a time, and the heap has no long gap.
        while index >= 0 and (piece := file.read(96)):
            for count, part in enumerate(piece.split(b"#")):
                index -= count > 0
                for ends, data in enumerate(part.split(b"\n") if index == 0 else ()):
                    if ends:
                        yield line.decode().strip()
                    line = data if ends else line + data
