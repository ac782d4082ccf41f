"""What can be known about a module from its text, and edits that move none of its lines."""

import ast
import symtable
from collections.abc import Container, Iterator
from functools import cached_property

# Calls that only build a value, so that nothing is lost if they never run.
_BUILDERS = {"array", "bytearray", "bytes", "const", "len", "namedtuple", "range", "tuple"}
_PLAIN_DECORATORS = {"classmethod", "property", "staticmethod"}
_ARITHMETIC = (ast.BinOp, ast.UnaryOp, ast.Constant, ast.Name, ast.operator, ast.unaryop, ast.Load)


class Source:
    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.tree = ast.parse(text, name)
        self._lines = text.encode().splitlines(keepends=True)
        self._edits: list[tuple[ast.stmt | ast.expr, str]] = []
        self._table = symtable.symtable(text, name, "exec")
        # Each top-level `NAME = const(...)` and `TYPE_CHECKING = False`, and the known values.
        self.definitions: dict[str, ast.stmt] = {}
        self.values: dict[str, int] = {}
        self._find_constants()

    def refuse(self, node: ast.stmt | ast.expr, reason: str) -> SyntaxError:
        return SyntaxError(reason, (self.name, node.lineno, None, None))

    @cached_property
    def nodes(self) -> list[ast.AST]:
        found: list[ast.AST] = [self.tree]
        for node in found:
            found += children(node)
        return found

    @cached_property
    def rebound(self) -> set[str]:
        """The globals that may change: bound by two statements, or by a function's `global`."""
        seen: set[str] = set()
        found = {name for node in self.nodes if isinstance(node, ast.Global) for name in node.names}
        for statement in self.tree.body:
            if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                names = {statement.name}
            elif isinstance(statement, ast.ImportFrom):
                names = {alias.asname or alias.name for alias in statement.names}
            else:
                names = _bound(_table_of(statement))
            found |= seen & names
            seen |= names
        return found

    def statements(self, names: Container[str]) -> Iterator[tuple[ast.AST, set[str]]]:
        """The module in pieces, each with those of `names` that it may use for its own ends."""
        anywhere = {name for name in _bound_within(self._table) if name in names}

        def pieces(statement: ast.stmt, outer: set[str]) -> Iterator[tuple[ast.AST, set[str]]]:
            if not anywhere or anywhere.isdisjoint(_names(statement)):
                yield statement, set()
            elif isinstance(statement, ast.ClassDef):
                own = outer | _bound_within(_table_of(statement), deep=False)
                for part in (*statement.decorator_list, *statement.bases, *statement.keywords):
                    yield part, anywhere
                for inner in statement.body:
                    yield from pieces(inner, own)
            else:
                yield statement, anywhere & (outer | _bound_within(_table_of(statement)))

        for statement in self.tree.body:
            yield from pieces(statement, set())

    @cached_property
    def imports(self) -> list[str]:
        """The dotted names that it imports as it is loaded. Some name a module's attribute."""
        return list(_imports(self.tree))

    def binds(self, name: str) -> bool:
        return name in _bound(self._table)

    @cached_property
    def only_defines(self) -> bool:
        """Whether running the module does no more than import others and fill its own names."""
        return all(map(_only_defines, self.tree.body))

    def replace(self, node: ast.stmt | ast.expr, text: str) -> None:
        """`text` ends with a bracket, inside which the node's line breaks are kept."""
        assert node.end_lineno
        self._edits.append((node, text[:-1] + "\n" * (node.end_lineno - node.lineno) + text[-1]))

    def edited(self) -> str:
        starts = [0, 0]
        for line in self._lines:
            starts.append(starts[-1] + len(line))
        text = b"".join(self._lines)
        self._edits.sort(key=lambda edit: (edit[0].lineno, edit[0].col_offset), reverse=True)
        for node, new in self._edits:
            assert node.end_lineno and node.end_col_offset is not None
            start = starts[node.lineno] + node.col_offset
            text = (
                text[:start] + new.encode() + text[starts[node.end_lineno] + node.end_col_offset :]
            )
        return text.decode()

    def _find_constants(self) -> None:
        for node in self.tree.body:
            match node:
                case ast.Assign([ast.Name("TYPE_CHECKING" as name)], ast.Constant(False) as value):
                    pass
                case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"), [value], [])):
                    pass
                case _:
                    continue
            parts = list(ast.walk(value))
            names = set(_names(value))
            if names - self.definitions.keys():
                raise self.refuse(node, "const() takes only this module's earlier constants")
            self.definitions[name] = node
            if names <= self.values.keys() and all(isinstance(p, _ARITHMETIC) for p in parts):
                result = eval(ast.unparse(value), dict(self.values))
                if isinstance(result, int):
                    self.values[name] = result
        self._check_constants()

    def _check_constants(self) -> None:
        """The device's compiler puts a constant's value for every later word that is spelt so."""
        for name in sorted(self.definitions.keys() & (_bound_within(self._table) | self.rebound)):
            raise self.refuse(self.definitions[name], f"something else is also named {name}")
        for node in self.nodes:
            if isinstance(node, ast.Name) and node.id[0] == "_" and node.id in self.definitions:
                if node.lineno < self.definitions[node.id].lineno:
                    raise self.refuse(node, f"{node.id} is used above its const()")


def children(node: ast.AST) -> list[ast.AST]:
    """As ast.iter_child_nodes, less the marks for load and store, in half its time."""
    found = []
    for field in node._fields:
        value = getattr(node, field)
        if isinstance(value, list):
            found += [item for item in value if isinstance(item, ast.AST)]
        elif field != "ctx" and isinstance(value, ast.AST):
            found.append(value)
    return found


def imports_of(tree: ast.Module, late: bool = True) -> list[str]:
    """The dotted names that a module may import on the device; if `late`, in functions too."""
    return list(_imports(tree, late))


def _imports(node: ast.AST, late: bool = False) -> Iterator[str]:
    inner = children(node)
    match node:
        case ast.Import(aliases):
            yield from (alias.name for alias in aliases)
        case ast.ImportFrom(module, aliases):
            yield from (str(module), *(f"{module}.{alias.name}" for alias in aliases))
        case ast.Expr(ast.Call(ast.Name("__import__"), [ast.Constant(str(name))])):
            yield name  # as slimming leaves an import that gave only constants
        case ast.If(ast.Name("TYPE_CHECKING") | ast.Constant(0), orelse=otherwise):
            inner = list(otherwise)
        case ast.Try([ast.ImportFrom("typing"), *_], handlers):  # The device has no `typing`.
            inner = list(handlers)
        case ast.FunctionDef() if not late:
            return
    for child in inner:
        if not isinstance(child, ast.expr):
            yield from _imports(child, late)


def _names(node: ast.AST) -> Iterator[str]:
    return (part.id for part in ast.walk(node) if isinstance(part, ast.Name))


def _table_of(statement: ast.stmt) -> symtable.SymbolTable:
    return symtable.symtable(ast.unparse(statement), "", "exec")


def _bound(table: symtable.SymbolTable) -> set[str]:
    return {
        symbol.get_name()
        for symbol in table.get_symbols()
        if symbol.is_assigned() or symbol.is_parameter() or symbol.is_imported()
    }


def _bound_within(table: symtable.SymbolTable, deep: bool = True) -> set[str]:
    """The names that the functions, classes and comprehensions inside a scope bind."""
    found: set[str] = set()
    for child in table.get_children():
        found |= _bound(child) | (_bound_within(child) if deep else set())
    return found


def _only_defines(node: ast.AST) -> bool:
    match node:
        case ast.FunctionDef(decorator_list=decorators) | ast.ClassDef(decorator_list=decorators):
            if any(
                ast.unparse(decorator) not in _PLAIN_DECORATORS
                and not ast.unparse(decorator).endswith(".setter")
                for decorator in decorators
            ):
                return False
            if isinstance(node, ast.FunctionDef):
                return _only_defines(node.args)
        case ast.Call(ast.Name(name)) if name in _BUILDERS:
            pass
        case ast.Call(ast.Attribute(ast.Constant())):  # such as "a b".split()
            pass
        case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
            return False
        case ast.Call() | ast.Delete() | ast.AugAssign() | ast.Raise() | ast.With():
            return False
    return all(map(_only_defines, ast.iter_child_nodes(node)))
