"""Rarely used code and data stay on the drive until they are needed."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def load(name: str) -> "Any":
    if name not in sys.modules:
        __import__(name)
    return sys.modules[name]


def release(prefix: str) -> None:
    """Forget the modules whose names start with `prefix`, so that their memory can be freed."""
    for name in [name for name in sys.modules if name.startswith(prefix)]:
        del sys.modules[name]
        # The parent package holds the module too.
        dot = name.rfind(".")
        parent = sys.modules.get(name[:dot]) if dot > 0 else None
        if parent and hasattr(parent, name[dot + 1 :]):
            delattr(parent, name[dot + 1 :])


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
