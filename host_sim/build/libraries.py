"""The game's private copies of Adafruit's modules, cut down to what the game refers to."""

import ast
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

from host_sim.build.source import imports_of
from host_sim.errors import FAILED, CommandError


def file_of(module: str) -> Path:
    """Found without importing it: the libraries would load the display modules."""
    spec = find_spec(module)
    if spec is None or spec.origin is None:
        raise CommandError(f"{module} is missing: install pocket-freecell again.", FAILED)
    return Path(spec.origin)


def find(imported: Iterable[str]) -> dict[str, Path]:
    """The Adafruit modules among these names, with their packages and all that they import."""
    found: dict[str, Path] = {}
    waiting = list(imported)
    while waiting:
        name = waiting.pop()
        if name.startswith("adafruit_") and name not in found:
            top, *below = name.split(".")
            path = file_of(top)
            if below:
                waiting.append(name.rpartition(".")[0])
                path = path.parent.joinpath(*below)
                path = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
            if path.is_file():
                found[name] = path
                waiting += imports_of(ast.parse(path.read_bytes()))
    return dict(sorted(found.items()))


def words_of(nodes: Iterable[ast.AST]) -> set[str]:
    """Every word by which this code could reach a definition. A string may go to `getattr`."""
    found = set()
    for node in nodes:
        match node:
            case ast.Name(word) | ast.Attribute(attr=word) | ast.alias(word):
                found.add(word)
            case ast.Constant(str(word)):
                found.add(word)
    return found


def prune(texts: dict[str, str], words: set[str]) -> dict[str, str]:
    """The modules without the functions, classes, methods and constants that nothing names.

    `words` are those of the code that uses them. No line moves, and a module with nothing left
    in it becomes "".
    """
    trees = {name: ast.parse(text) for name, text in texts.items()}
    words = set(words)
    unused = [statement for tree in trees.values() for statement in tree.body]
    while needed := [statement for statement in unused if _is_needed(statement, words)]:
        for statement in needed:
            unused.remove(statement)
            parts: list[ast.AST] = [statement]
            if isinstance(statement, ast.ClassDef):
                unused += statement.body
                parts = [*statement.decorator_list, *statement.bases, *statement.keywords]
            words.update(*(words_of(ast.walk(part)) for part in parts))
    pruned = {}
    for name, tree in trees.items():
        lines = texts[name].split("\n")
        for node in ast.walk(tree):
            if isinstance(node, ast.stmt) and node in unused:
                first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
                blank = [""] * ((node.end_lineno or first) - first)
                indent = lines[first - 1][: node.col_offset]
                lines[first - 1 : node.end_lineno] = [indent + "pass", *blank]
        kept = {ast.unparse(node) for node in tree.body if node not in unused}
        pruned[name] = "\n".join(lines) if kept - {"from micropython import const"} else ""
    return pruned


def _is_needed(statement: ast.stmt, words: set[str]) -> bool:
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return name in words or name.startswith("__")
        case ast.Assign([ast.Name(name)], ast.Constant() | ast.Call(ast.Name("const"))):
            return name in words
        case ast.Expr(ast.Constant()):
            return False
        # The device has no `typing`, so this only ever searches the drive and gives up.
        case ast.Try([ast.ImportFrom("typing"), *_], [ast.ExceptHandler(body=[ast.Pass()])], _, []):
            return False
    return True
