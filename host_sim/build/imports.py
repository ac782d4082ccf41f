"""Writes the table of what each paged module imports.

With it the handheld loads a screen in idle turns, one module at a time. A single import of the
screen would keep a press waiting for all of them.
"""

import ast
from collections.abc import Iterator, Mapping

from host_sim.build.source import imports_of

IMPORTS = "firmware._imports"
_RESIDENT = ("firmware.main", "firmware.app", "firmware.play.play", "firmware.table.screen")
_PAGED = ("firmware.screens.", "firmware.activities.", "firmware.table.", "firmware.play.")
# A name that an import mentions is kept among CircuitPython's own, and so not a second time as a
# string. A row has the places of a module's imports and of itself, and ends with a 255.
_SOURCE = """
if not __name__:
    import {mentioned}

def imports(name):
    names, rows = {names!r}, {rows!r}
    if name not in names:
        return (name,)
    end = rows.find(bytes((names.index(name), 255))) + 1
    return [names[place] for place in rows[rows.rfind(b"\\xff", 0, end) + 1 : end]]
"""


def table_source(texts: Mapping[str, str]) -> str:
    """`texts` has the source of each module on the drive, by its name."""
    direct = {name: imports_of(ast.parse(text), late=False) for name, text in texts.items()}

    def loaded_by(name: str, found: dict[str, None], open_now: set[str]) -> dict[str, None]:
        for module in _with_packages(name):
            # A library's folders are modules too. The game's own stay in RAM.
            is_module = module in texts or (
                module.startswith("adafruit") and any(n.startswith(module + ".") for n in texts)
            )
            if is_module and module not in found and module not in open_now:
                for imported in direct.get(module, ()):
                    loaded_by(imported, found, open_now | {module})
                found[module] = None
        return found

    resident = {module for name in _RESIDENT for module in loaded_by(name, {}, set())}

    def paged_by(name: str) -> list[str]:
        return [module for module in loaded_by(name, {}, set()) if module not in resident]

    rows = [paged_by(name) for name in sorted(texts) if name.startswith(_PAGED)]
    names = tuple(sorted({module for row in rows if len(row) > 1 for module in row}))
    places = [[names.index(module) for module in paged_by(name)] for name in names]
    data = b"".join(bytes([*row, 255]) for row in places)
    return _SOURCE.format(mentioned=", ".join(names), names=names, rows=data)


def _with_packages(name: str) -> Iterator[str]:
    parts = name.split(".")
    return (".".join(parts[: count + 1]) for count in range(len(parts)))
