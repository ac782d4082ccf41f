"""Rarely used code and data stay on the drive until they are needed."""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def load(name: str) -> "Any":
    if name not in sys.modules:
        # What the module keeps then goes into the lowest gaps, and leaves the large ones whole.
        gc.collect()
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


def section(name: str, index: int) -> list[str]:
    """The lines of a data file from its `index`th "# " to the next, counted from 1."""
    text = b""
    with open(data_path(name), "rb") as file:
        # In pieces: a file's own lines are read a byte at a time, and the whole may not fit.
        while index >= 0:
            piece = file.read(256)
            if not piece:
                break
            for count, part in enumerate(piece.split(b"#")):
                index -= count > 0
                if index == 0:
                    text += part
    return text.decode().strip().split("\n")
