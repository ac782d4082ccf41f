"""The command line's grammar: which commands there are, and what each takes."""

import argparse
import os
from typing import Any, NoReturn

from engine.deals import LAST_DEAL
from engine.notation.text import quote
from host_sim.boards import BOARDS, DEFAULT_BOARD
from host_sim.errors import CommandError

_PROGRAM = "pocket-freecell"
_LARGEST_SCALE = 16

# Each command's summary and arguments. Those between bars exclude each other.
_COMMANDS = {
    "play": (
        "Open the simulator. With no GAME, resume the saved one.",
        "[GAME] --puzzle --cells --board --scale --data-dir",
    ),
    "deal": ("Print a numbered deal.", "N"),
    "grade": ("Print a deal's grade, and the fewest cells that win it.", "N --json"),
    "replay": (
        "Play moves, and print the position reached.",
        "GAME MOVE --moves --cells --autoplay --json",
    ),
    "solve": (
        "Run the handheld's solver, within the handheld's limits.",
        "GAME --best --cells --autoplay --json",
    ),
    "puzzle": ("Print a puzzle's position and goal.", "PUZZLE --json"),
    "review": (
        "Show where a game could be won, and which move lost it.",
        "GAME MOVE --moves --cells --autoplay --json",
    ),
    "script": (
        "Run the firmware with no window.",
        "[GAME] --do --puzzle --cells --board --data-dir --autoplay --screenshot --json",
    ),
    "export": ("Print the saved game, for replay, review or sharing.", "--data-dir|--drive"),
    "backup": (
        "Copy the saves of the simulator or a handheld to a file.",
        "FILE --data-dir|--drive",
    ),
    "restore": (
        "Put a backup on the simulator or a handheld.",
        "FILE --data-dir|--drive --yes",
    ),
    "flash": ("Install or update the game on a handheld.", "[--drive] --dry-run --debug --force"),
    "uninstall": ("Remove the game from a handheld, and keep its saves.", "[--drive] --dry-run"),
}


def _scale(word: str) -> int:
    if word not in map(str, range(1, _LARGEST_SCALE + 1)):
        raise argparse.ArgumentTypeError(f"a scale is a whole number from 1 to {_LARGEST_SCALE}")
    return int(word)


def _cells(word: str) -> int:
    if word not in map(str, range(5)):
        raise argparse.ArgumentTypeError(f"a game has 0 to 4 cells, not {quote(word)}")
    return int(word)


def _argument(name: str, metavar: str, help: str, **more: Any) -> tuple[str, dict[str, Any]]:
    return name, {"metavar": metavar, "help": help, **more}


def _flag(name: str, help: str) -> tuple[str, dict[str, Any]]:
    return name, {"action": "store_true", "help": help}


_START = f"a deal number (1 to {LAST_DEAL}), a position, an exported game, or - for standard input"
_STEPS = (
    "such as 'right a a hold:b:900 wait:5000 settle click:6S drag:6S:a choose:settings key:tab'"
)
_BOARDS = f"{', '.join(BOARDS)} (default: {DEFAULT_BOARD})"

_ARGUMENTS = {
    "GAME": _argument("game", "GAME", _START),
    "[GAME]": _argument("game", "GAME", _START, nargs="?"),
    "N": _argument("number", "N", f"a deal number (1 to {LAST_DEAL})"),
    "PUZZLE": _argument("number", "N", "a puzzle's number, from 1"),
    "--puzzle": _argument("--puzzle", "N", "open that puzzle"),
    "--best": _flag("--best", "print the book's line for a deal, in place of the solver's"),
    "--force": _flag("--force", "install on a CircuitPython that is newer than any that was tried"),
    "MOVE": _argument("moves", "MOVE", "such as 6a, 3h or 18v2", nargs="*", default=[]),
    "FILE": _argument("file", "FILE", "the backup"),
    "--moves": _argument("--moves", "FILE", "read moves from a file, or from -", dest="moves_file"),
    "--cells": _argument("--cells", "N", "play with 0 to 4 cells (default: 4)", type=_cells),
    "--autoplay": _argument(
        "--autoplay", "safe|off", "send safe cards home (default: safe)", choices=("safe", "off")
    ),
    "--board": _argument("--board", "ID", _BOARDS, choices=BOARDS, default=DEFAULT_BOARD),
    "--scale": _argument("--scale", "N", "window pixels per screen pixel", type=_scale),
    "--data-dir": _argument("--data-dir", "DIR", "the folder of the simulator's saves"),
    "--drive": _argument("--drive", "DIR", "a handheld's drive, instead of the simulator"),
    "[--drive]": _argument("--drive", "DIR", "the handheld's drive (default: find it)"),
    "--do": _argument("--do", "STEPS", _STEPS, required=True),
    "--screenshot": _argument("--screenshot", "FILE.png", "save the last screen"),
    "--json": _flag("--json", "print one JSON value"),
    "--yes": _flag("--yes", "replace a save without asking"),
    "--dry-run": _flag("--dry-run", "say what would change, and change nothing"),
    "--debug": _flag("--debug", "keep names and line numbers, for a full crash report"),
}
_TAKE_A_VALUE = {name for name, settings in _ARGUMENTS.values() if "metavar" in settings}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        message = " ".join(message.split())
        raise CommandError(f"{message[0].upper()}{message[1:]}; see {self.prog} --help.")


def parse(words: list[str]) -> argparse.Namespace:
    """The arguments, with the command's name as `command`. Help is printed here, and exits."""
    index = _first_plain_word(words)
    word = words[index] if index < len(words) else ""
    if word in _COMMANDS:
        # Intermixed, so that moves may follow options.
        return _parser(word).parse_intermixed_args(words[:index] + words[index + 1 :])
    if words[:1] == ["--version"]:
        return argparse.Namespace(command="version")
    if words[:1] in (["-h"], ["--help"], ["help"]):
        asked = words[1] if len(words) > 1 else ""
        return (_parser(asked) if asked in _COMMANDS else _overview()).parse_args(["--help"])
    if word.isalpha() and not os.path.exists(word):
        choices = ", ".join(_COMMANDS)
        raise CommandError(f"There is no command or file {word}; the commands are {choices}.")
    return _parser("play").parse_args(words)


def _first_plain_word(words: list[str]) -> int:
    """The index of the first word that is neither an option nor an option's value."""
    index = 0
    while index < len(words) and words[index].startswith("--") and words[index] != "--":
        index += 2 if words[index] in _TAKE_A_VALUE else 1
    return index


def _parser(command: str) -> _Parser:
    summary, arguments = _COMMANDS[command]
    parser = _Parser(prog=f"{_PROGRAM} {command}", description=summary, allow_abbrev=False)
    parser.set_defaults(command=command)
    for keys in arguments.split():
        group = parser.add_mutually_exclusive_group() if "|" in keys else parser
        for key in keys.split("|"):
            name, settings = _ARGUMENTS[key]
            group.add_argument(name, **settings)
    return parser


def _overview() -> _Parser:
    description = "FreeCell for CircuitPython handhelds. With no command, it plays."
    parser = _Parser(prog=_PROGRAM, description=description)
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, (summary, _) in _COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser
