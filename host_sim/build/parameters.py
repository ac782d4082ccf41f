"""Gives parameters one-letter names wherever no caller can tell.

Bytecode keeps each parameter's name, and CircuitPython keeps each name that it has met. Past 1,260
of them it needs 8 KB in one piece, which a heap that is in use does not have.
"""

import ast
import builtins
import string
from collections.abc import Iterator, Mapping

_FUNCTIONS = (ast.FunctionDef, ast.Lambda)
# Other programs may call the engine's documented functions by keyword.
_PUBLIC = ("engine.game", "engine.packing", "engine.notation")


def shorten(texts: Mapping[str, str]) -> dict[str, str]:
    """The same modules, by name."""
    trees = {name: ast.parse(text) for name, text in texts.items()}
    nodes = [node for tree in trees.values() for node in ast.walk(tree)]
    needed = {node.arg for node in nodes if isinstance(node, ast.keyword)}
    for tree in trees.values():
        if any(isinstance(node, ast.keyword) and not node.arg for node in ast.walk(tree)):
            # With **, any word of a string may become a keyword.
            strings = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
            needed |= {word for text in strings for word in str(text).split()}
    # These would only take up letters, since their names stay in any case.
    needed |= {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    needed |= {*vars(builtins), "self"}
    return {
        name: text if name.startswith(_PUBLIC) else _renamed(text, trees[name], needed)
        for name, text in texts.items()
    }


def _renamed(text: str, tree: ast.Module, needed: set[str | None]) -> str:
    nodes = list(ast.walk(tree))
    parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
    outer = {node.id for node in _outside_functions(tree) if isinstance(node, ast.Name)}
    outer |= {name for node in nodes for name in _bound_by_statement(node)}
    taken = parameters | outer | {node.id for node in nodes if isinstance(node, ast.Name)}
    letters = (letter for letter in string.ascii_letters if letter not in taken)
    short = dict(zip(sorted(parameters - outer - needed), letters, strict=False))
    uses = [
        (node.lineno - 1, node.col_offset, node.arg if isinstance(node, ast.arg) else node.id)
        for node in nodes
        if isinstance(node, (ast.arg, ast.Name))
    ]
    # In place, since ast.unparse writes `a, b = (c, d)`, for which the handheld makes a tuple.
    lines = text.encode().split(b"\n")
    for row, at, name in sorted(uses, reverse=True):
        if name in short:
            lines[row] = lines[row][:at] + short[name].encode() + lines[row][at + len(name) :]
    return b"\n".join(lines).decode()


def _outside_functions(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, _FUNCTIONS):
            yield child
            yield from _outside_functions(child)


def _bound_by_statement(node: ast.AST) -> list[str]:
    if isinstance(node, ast.alias):
        return [node.asname or node.name.partition(".")[0]]
    if isinstance(node, (ast.Global, ast.Nonlocal)):
        return node.names
    if isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.ExceptHandler)):
        return [node.name or ""]
    return []
