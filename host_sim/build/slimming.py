"""Puts the values of constants in place of their names, before the game is compiled.

On the handheld, every distinct name and every module-level binding costs RAM for as long as the
game runs. A use is replaced only where the name can mean nothing else, and a definition or an
import goes only when no use is left. No line moves, so a traceback's line numbers stay true.

A source file copied onto the drive still asks for constants by name. So a module that has lost
some can get a `__getattr__`, which reads them from one extra module that is otherwise never loaded.
That costs RAM too, so only the engine's modules get one, unless the install is for debugging.
"""

import ast
from collections.abc import Iterator

from host_sim.build.source import Source, children

TABLE = "engine._constants"
_REFLECTION = {"dir", "eval", "exec", "globals", "locals", "vars"}
_FALLBACK = f"""
def __getattr__(name):
    from {TABLE} import get
    return get(globals(), name)
"""
# One string, because each name in a dictionary would take RAM whether it is asked for or not.
_TABLE_SOURCE = """
def get(names, name):
    text = {text!r}
    start = text.find("[" + names["__name__"] + "]")
    at = text.find(" " + name + "=", start, text.find("\\n", start))
    if at < 0:
        raise AttributeError(name)
    names[name] = int(text[at + len(name) + 2 : text.find(" ", at + 1)])
    return names[name]
"""


def slim(program: list[Source], debug: bool = True) -> dict[str, str]:
    """The same programs by module name, and TABLE. Raises SyntaxError for what cannot work."""
    sources = {source.name: source for source in program}
    modules = [_Module(source, sources) for source in sources.values()]
    asked = {name for module in modules for name in module.asked}
    passed_on = {name for module in modules for name in module.passed_on}
    slimmed, table = {}, ""
    for module in modules:
        dropped = module.drop_definitions(asked)
        module.drop_imports(passed_on)
        if not debug and module.source.name.rpartition(".")[0] != "engine":
            dropped = {}
        slimmed[module.source.name] = module.source.edited() + _FALLBACK * bool(dropped)
        if dropped:
            entries = "".join(f"{name}={value} " for name, value in dropped.items())
            table += f"[{module.source.name}] {entries}\n"
    return slimmed | {TABLE: _TABLE_SOURCE.format(text=table)}


class _Module:
    """One module, whose uses of constants are replaced as it is made."""

    def __init__(self, source: Source, sources: dict[str, Source]) -> None:
        self.source, self._sources = source, sources
        self.asked: set[str] = set()  # names that it still looks up in other modules
        self.passed_on: set[str] = set()  # those of them that the other may only have imported
        self._used: set[str] = set()  # names that it still looks up in itself
        self._values = dict(source.values)  # by what this module calls them
        self._modules: dict[str, Source] = {}
        self._imports = [node for node in source.tree.body if isinstance(node, ast.ImportFrom)]
        self._read_imports()
        for piece, shadowed in source.statements(self._values.keys() | self._modules.keys()):
            if piece not in source.definitions.values():
                self._inline(piece, shadowed)
        for name in source.definitions.keys() - source.values.keys():
            for argument in source.definitions[name].value.args:  # type: ignore[attr-defined]
                self._inline(argument, set())
        self._is_reflective = not self._used.isdisjoint(_REFLECTION)
        for node in self._imports:
            for alias in node.names:
                if self._is_reflective or (alias.asname or alias.name) in self._used:
                    self.asked.add(alias.name)

    def _read_imports(self) -> None:
        for node in self.source.nodes:
            if not isinstance(node, ast.ImportFrom):
                continue
            origin = None if node.level else self._sources.get(node.module or "")
            for alias in node.names:
                local = alias.asname or alias.name
                if alias.name == "*":
                    raise self.source.refuse(node, "import * hides what each name means")
                if origin and alias.name[0] == "_" and alias.name in origin.definitions:
                    raise self.source.refuse(node, f"the device keeps no {alias.name} to import")
                is_certain = node in self._imports and local not in self.source.rebound
                if origin and alias.name in origin.values:
                    if is_certain:
                        self._values[local] = origin.values[alias.name]
                    else:
                        self.asked.add(alias.name)
                elif not node.level and f"{node.module}.{alias.name}" in self._sources:
                    if is_certain:
                        self._modules[local] = self._sources[f"{node.module}.{alias.name}"]
                elif (node.module, alias.name) != ("engine", "const"):
                    self.asked.add(alias.name)
                    self.passed_on.add(alias.name)

    def _inline(self, node: ast.AST, shadowed: set[str], in_string: bool = False) -> None:
        """Before Python 3.12, the places of names inside an f-string are not reliable."""
        value = None
        match node:
            case ast.Name(name, ast.Load()) if name not in shadowed:
                value = self._values.get(name)
            case ast.Attribute(ast.Name(name), attribute, context) if (
                name in self._modules and name not in shadowed
            ):
                value = self._modules[name].values.get(attribute)
                if value is None:
                    self.passed_on.add(attribute)
                elif not isinstance(context, ast.Load):
                    raise self.source.refuse(node, f"{name}.{attribute} is a constant")
        if value is not None and not in_string:
            assert isinstance(node, ast.expr)
            self.source.replace(node, f"({value})")
            return
        if isinstance(node, ast.Name):
            self._used.add(node.id)
        elif isinstance(node, ast.Attribute):
            self.asked.add(node.attr)
            if node.attr.isupper():
                self.passed_on.add(node.attr)
        for child in children(node):
            self._inline(child, shadowed, in_string or isinstance(node, ast.JoinedStr))

    def drop_definitions(self, asked: set[str]) -> dict[str, int]:
        """Returns the public constants that went."""
        source = self.source
        # A package cannot have the fallback, which would be asked for its submodules too.
        may_drop = (
            "." in source.name
            and not any(name.startswith(source.name + ".") for name in self._sources)
            and not self._is_reflective
            and not source.binds("__getattr__")
        )
        dropped = {}
        for name, value in source.values.items():
            node = source.definitions[name]
            is_private = name[0] == "_" or name == "TYPE_CHECKING"
            if name in self._used or not (is_private or may_drop and name not in asked):
                marker = "const" if name != "TYPE_CHECKING" else ""
                source.replace(node, f"{name} = {marker}({value})")
            else:
                source.replace(node, "(0)")  # compiles to nothing
                if not is_private:
                    dropped[name] = int(value)
        return dropped

    def drop_imports(self, passed_on: set[str]) -> None:
        if self._is_reflective:
            return
        for node in self._imports:
            kept, unloaded = [], []
            for alias in node.names:
                local = alias.asname or alias.name
                is_spent = local not in self._used and local not in passed_on
                if is_spent and local in self._modules:
                    unloaded.append(self._modules[local].name)
                elif is_spent and local in self._values:
                    unloaded.append(str(node.module))
                # The compiler knows `const` without an import.
                elif not (is_spent and (node.module, local) == ("engine", "const")):
                    kept.append(ast.unparse(alias))
            if len(kept) < len(node.names):
                statements = [
                    f"__import__({name!r})"
                    for name in dict.fromkeys(unloaded)
                    if not (kept and name == node.module)
                    and not all(source.only_defines for source in self._loaded_by(name, set()))
                ]
                if kept:
                    statements.append(f"from {node.module} import ({', '.join(kept)})")
                self.source.replace(node, "; ".join(statements) or "(0)")

    def _loaded_by(self, name: str, seen: set[str]) -> Iterator[Source]:
        """Those of our modules that an import of `name` runs."""
        if name in self._sources and name not in seen:
            seen.add(name)
            yield self._sources[name]
            for other in (name.rpartition(".")[0], *self._sources[name].imports):
                yield from self._loaded_by(other, seen)
