"""The files that make up the game on a handheld, compiled from this installation."""

import ast
import re
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from host_sim.boards import Board
from host_sim.build import libraries, parameters, pixels
from host_sim.build.imports import IMPORTS, table_source
from host_sim.build.slimming import TABLE, slim
from host_sim.build.source import Source, imports_of
from host_sim.errors import FAILED, CommandError

PACKAGES = ("engine", "firmware")
# The game's own copies of Adafruit's modules. code.py makes this folder the whole of sys.path.
LIBRARIES = "firmware/lib"
COMPILER = "mpy-cross==1.29.0.post2"
_ART = re.compile("firmware/art/(cards|marks)")  # The pixel files are made from these.
ROOT_FILES = ("safemode.py", "boot.py", "code.py")


def build_payload(board: Board, debug: bool = False) -> dict[str, bytes]:
    """The contents of each file, by its path on the drive."""
    sources = tuple((place, path.read_text(encoding="utf-8")) for place, path in _files(".py"))
    try:
        texts = _modules(sources, board.libraries, debug)
    except SyntaxError as error:
        raise CommandError(
            f"Cannot compile {error.filename}, line {error.lineno} ({error.msg}).", FAILED
        ) from None
    with ThreadPoolExecutor() as pool:
        compiled = pool.map(lambda at: compile_module(module_name(at), texts[at], debug), texts)
        modules = dict(zip(texts, compiled, strict=True))
    other_font = f"firmware/art/font{240 if board.size[0] == 160 else 160}.txt"
    plain = {place: data for place, data in plain_files().items() if place != other_font}
    return modules | plain | pixels.pixel_files(board.size)


def plain_files() -> dict[str, bytes]:
    """The part of the payload that needs no compiler."""
    # A wheel keeps the root files here, where code.py cannot hide the standard library's.
    root = Path(__file__).with_name("root")
    if not root.is_dir():
        root = libraries.file_of("firmware").parent.parent
    paths = dict([*_files(".txt"), *_files(".bin")]) | {name: root / name for name in ROOT_FILES}
    return {place: path.read_bytes() for place, path in paths.items() if not _ART.match(place)}


def module_name(place: str) -> str:
    """What the file at this path on the drive is imported as."""
    place = place.removeprefix(LIBRARIES + "/").removeprefix("lib/").rpartition(".")[0]
    return place.removesuffix("/__init__").replace("/", ".")


def _files(suffix: str) -> Iterator[tuple[str, Path]]:
    for package in PACKAGES:
        folder = libraries.file_of(package).parent
        for path in sorted(folder.rglob("[!.]*" + suffix)):
            yield path.relative_to(folder.parent).as_posix(), path


@cache
def _analyse(
    files: tuple[tuple[str, str], ...], debug: bool
) -> tuple[dict[str, str], list[str], set[str]]:
    """The game's slimmed modules, what they import, and all their words."""
    sources = [Source(module_name(place), text) for place, text in files]
    imported = [name for source in sources for name in imports_of(source.tree)]
    words = libraries.words_of(node for source in sources for node in source.nodes)
    return slim(sources, debug), imported, words


@cache
def _modules(
    files: tuple[tuple[str, str], ...], drivers: tuple[str, ...], debug: bool
) -> dict[str, str]:
    """The text to compile for each .mpy file."""
    places = {module_name(place): place.removesuffix(".py") for place, _ in files}
    places |= {name: name.replace(".", "/") for name in (TABLE, IMPORTS)}
    slimmed, imported, words = _analyse(files, debug)
    paths = libraries.find([*imported, *drivers])
    pruned = libraries.prune(
        {name: path.read_text(encoding="utf-8") for name, path in paths.items()}, words
    )
    # A folder is a package by itself, and is quicker to import with no file to load.
    texts = {name: text for name, text in slimmed.items() if not _is_only_a_docstring(text)}
    for name, path in paths.items():
        is_package = path.stem == "__init__"
        if pruned[name] or not (is_package and any(n.startswith(name + ".") for n in paths)):
            texts[name] = pruned[name]
            places[name] = f"{LIBRARIES}/{name.replace('.', '/')}" + "/__init__" * is_package
    texts[IMPORTS] = table_source(texts)
    if not debug:
        texts = parameters.shorten(texts)
    return {places[name] + ".mpy": text for name, text in texts.items()}


def _is_only_a_docstring(text: str) -> bool:
    tree = ast.parse(text)
    return len(tree.body) == 1 and ast.get_docstring(tree) is not None


@cache
def compile_module(name: str, text: str, debug: bool) -> bytes:
    """A traceback names the module and the function. Line numbers cost RAM, and need `debug`."""
    try:
        import mpy_cross
    except ImportError:
        raise CommandError(
            f"The compiler mpy-cross is not installed: run pip install {COMPILER} (on Windows on "
            "ARM that needs the x64 build of Python), or run flash on another computer.",
            FAILED,
        ) from None
    with tempfile.TemporaryDirectory() as scratch:
        source, output = Path(scratch, "module.py"), Path(scratch, "module.mpy")
        source.write_text(text, encoding="utf-8")
        compiler = mpy_cross.run(
            *("-O2" if debug else "-O3", "-s", name, "-o", str(output), str(source)),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        complaint = " ".join(compiler.communicate()[0].decode(errors="replace").split())
        if compiler.returncode:
            raise CommandError(f"mpy-cross cannot compile {name} ({complaint}).", FAILED)
        # MicroPython's compiler and CircuitPython's differ only in this first byte.
        return b"C" + output.read_bytes()[1:]
