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
# Each row has the places of a module's imports and of itself, which fills the rest of the row.
_SOURCE = """
def imports(name):
    names = {names!r}
    if name not in names:
        return (name,)
    start = {width} * names.index(name)
    row = {rows!r}[start : start + {width}]
    return [names[place] for place in row[: row.find(row[-1:]) + 1]]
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
    width = max(map(len, places))
    data = b"".join(bytes(row).ljust(width, bytes(row[-1:])) for row in places)
    return _SOURCE.format(names=names, width=width, rows=data)


def _with_packages(name: str) -> Iterator[str]:
    parts = name.split(".")
    return (".".join(parts[: count + 1]) for count in range(len(parts)))
