"""Counts how deep calls and imports nest. The VM cannot trace, so the code is made to count."""

import ast

from host_sim.build.imports import IMPORTS
from host_sim.build.libraries import file_of
from host_sim.build.payload import LIBRARIES
from host_sim.build.slimming import TABLE


def _call(function, *arguments):
    return ast.Call(ast.Name("nest_" + function, ast.Load()), list(arguments), [])


class _Counter(ast.NodeTransformer):
    """On the device a module, a class body, a lambda and a comprehension each take a frame too."""

    def __init__(self, file):
        self._name = ast.Constant(file)

    def _framed_statements(self, node):
        outer = self._name
        if hasattr(node, "name"):
            self._name = ast.Constant(f"{outer.value}:{node.name}")
        self.generic_visit(node)
        guarded = ast.Try(node.body or [ast.Pass()], [], [], [ast.Expr(_call("leave"))])
        node.body = [ast.Expr(_call("enter", self._name)), guarded]
        self._name = outer
        return node

    visit_Module = visit_ClassDef = visit_FunctionDef = _framed_statements

    def _framed(self, value):
        return _call("leave", ast.BoolOp(ast.Or(), [_call("enter", self._name), value]))

    def _framed_expression(self, node):
        self.generic_visit(node)
        for part in ("body", "elt", "key", "value"):
            if hasattr(node, part):
                setattr(node, part, self._framed(getattr(node, part)))
        for loop in getattr(node, "generators", ()):
            loop.ifs = [self._framed(test) for test in loop.ifs]
        return node

    visit_Lambda = visit_GeneratorExp = _framed_expression
    visit_ListComp = visit_SetComp = visit_DictComp = _framed_expression

    def visit_Yield(self, node):
        self.generic_visit(node)
        return _call(
            "enter", self._name, ast.Yield(_call("leave", node.value or ast.Constant(None)))
        )

    def visit_YieldFrom(self, node):
        self.generic_visit(node)
        return ast.YieldFrom(_call("through", self._name, node.value))


def counting(source, file):
    tree = _Counter(file).visit(ast.parse(source))
    return ast.unparse(ast.fix_missing_locations(tree))


def make_drive_count(drive):
    """Replace each module on the drive with source that counts."""
    for path in list(drive.glob("*.py")):
        path.write_text(counting(path.read_text("utf-8"), path.name), "utf-8")
    (drive / (TABLE.replace(".", "/") + ".mpy")).unlink()  # Source has its own constants.
    for path in list(drive.rglob("*.mpy")):
        if path.stem == IMPORTS.rpartition(".")[2]:
            continue  # It has no source.
        name = path.relative_to(drive).with_suffix(".py").as_posix().removeprefix(LIBRARIES + "/")
        package, _, inside = name.removesuffix(".py").partition("/")
        source = file_of(package).parent / f"{inside}.py" if inside else file_of(package)
        path.with_suffix(".py").write_text(counting(source.read_text("utf-8"), name), "utf-8")
        path.unlink()
    return drive
