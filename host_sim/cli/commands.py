"""One function for each command. Each imports what it needs, so only two load a display."""

import gc
import json
import os
from argparse import Namespace

from engine import deals
from engine.game import Game
from engine.notation import write_position
from host_sim.cli.game_argument import read_deal, read_game, read_start
from host_sim.errors import CommandError, cause, describe
from host_sim.game_report import game_report


def play(arguments: Namespace) -> int:
    start, puzzle = _start_and_puzzle(arguments)
    if start is None and arguments.cells is not None:
        from host_sim.cli.grade import random_deal

        start = random_deal(arguments.cells)
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from host_sim import window

    _quicken_collections()
    window.play(
        start, arguments.board, arguments.scale, arguments.data_dir, arguments.cells, puzzle
    )
    return 0


def deal(arguments: Namespace) -> int:
    print(write_position(deals.deal(read_deal(arguments.number))))
    return 0


def grade(arguments: Namespace) -> int:
    from host_sim.cli.grade import run

    return run(read_deal(arguments.number), arguments.json)


def replay(arguments: Namespace) -> int:
    game = read_game(
        arguments.game, arguments.cells, _autoplay(arguments), arguments.moves, arguments.moves_file
    )
    print(json.dumps(game_report(game)) if arguments.json else write_position(game.position))
    return 0


def review(arguments: Namespace) -> int:
    game = read_game(
        arguments.game, arguments.cells, _autoplay(arguments), arguments.moves, arguments.moves_file
    )
    from host_sim.cli.review import run

    return run(game, arguments.json)


def solve(arguments: Namespace) -> int:
    game = read_game(arguments.game, arguments.cells, _autoplay(arguments))
    from host_sim.cli.solve import run, run_best

    return (run_best if arguments.best else run)(game, arguments.json)


def puzzle(arguments: Namespace) -> int:
    from host_sim.cli.puzzle import read_number, run

    return run(read_number(arguments.number), arguments.json)


def script(arguments: Namespace) -> int:
    from host_sim.simulator.script import Script
    from host_sim.simulator.script_grammar import read_steps

    # Bad input must be refused before the firmware starts, and replaces a saved game.
    start, puzzle = _start_and_puzzle(arguments)
    if start is None and arguments.cells is not None:
        raise CommandError("A saved game keeps its cells, so give --cells a GAME to start.")
    read_steps(arguments.do)
    _quicken_collections()
    session = Script(
        start,
        arguments.board,
        arguments.data_dir,
        _autoplay(arguments),
        cells=arguments.cells,
        puzzle=puzzle,
    ).do(arguments.do)
    if arguments.screenshot is not None:
        try:
            session.image().save(arguments.screenshot, "PNG")
        except OSError as error:
            path = describe(arguments.screenshot)
            raise CommandError(f"Cannot write the screenshot {path}: {cause(error)}.") from None
    report = session.report()
    if arguments.json:
        print(json.dumps(report))
    else:
        print(write_position(session.game.position))
        # As comments, so that the output is still a position.
        for key in ("screen", "moves", "message"):
            print(f"# {key}:", *str(report[key]).split())
    return 0


def export(arguments: Namespace) -> int:
    from host_sim.cli.export import run

    return run(arguments.data_dir, arguments.drive)


def backup(arguments: Namespace) -> int:
    from host_sim.cli.backup_restore import back_up

    return back_up(arguments.file, arguments.data_dir, arguments.drive)


def restore(arguments: Namespace) -> int:
    from host_sim.cli.backup_restore import restore

    return restore(arguments.file, arguments.data_dir, arguments.drive, arguments.yes)


def flash(arguments: Namespace) -> int:
    from host_sim.flash import run

    return run(arguments.drive, arguments.dry_run, arguments.debug, arguments.force)


def uninstall(arguments: Namespace) -> int:
    from host_sim.flash import uninstall

    return uninstall(arguments.drive, arguments.dry_run)


def version(_: Namespace) -> int:
    from importlib.metadata import PackageNotFoundError, version

    try:
        print("pocket-freecell", version("pocket-freecell"))
    except PackageNotFoundError:
        print("pocket-freecell (not installed)")
    return 0


def _start_and_puzzle(arguments: Namespace) -> tuple[int | bytearray | Game | None, int]:
    if arguments.puzzle is None:
        return None if arguments.game is None else read_start(arguments.game, arguments.cells), 0
    from host_sim.cli.puzzle import read_number

    if arguments.game is not None or arguments.cells is not None:
        raise CommandError("A puzzle has its own cards and cells, so give it no GAME or --cells.")
    return None, read_number(arguments.puzzle)


def _autoplay(arguments: Namespace) -> bool | None:
    return None if arguments.autoplay is None else arguments.autoplay == "safe"


def _quicken_collections() -> None:
    """The firmware collects garbage before it draws text. Spare it the desktop's libraries."""
    gc.freeze()
