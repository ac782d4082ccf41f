"""The `solve` command: the handheld's solver, with the effort of a hint; or the book's line."""

import json
import textwrap

from engine.game import Game
from engine.notation.text import counted
from engine.solver import ASKED_LIMIT, LOST, SEARCHING, UNKNOWN, WINNABLE, Solver
from firmware.play.advisor import Advisor
from firmware.saves.state import State
from host_sim.errors import CommandError
from host_sim.game_report import written

_VERDICTS = {WINNABLE: "winnable", LOST: "lost", UNKNOWN: "unknown"}


def solve(position: bytearray, autoplay: bool) -> tuple[str, list[str], int]:
    """The verdict, the winning moves if there are any, and the number of positions generated."""
    solver = Solver()
    solver.start(position, autoplay, ASKED_LIMIT)
    while (verdict := solver.step()) == SEARCHING:
        pass
    moves = written(Game(position, autoplay), solver.line[: solver.length])
    return _VERDICTS[verdict], moves, solver.positions


def run(game: Game, as_json: bool) -> int:
    return _print(*solve(game.position, game.autoplay), as_json)


def run_best(game: Game, as_json: bool) -> int:
    advisor = Advisor(State())
    advisor.take_up(game, True, True)
    advisor.hurry()
    if not advisor.line():
        what = f"deal {game.deal} with {counted(game.cells, 'cell')}" if game.deal else "a position"
        what += " after those moves" if advisor.plan else ""
        raise CommandError(f"The book has no line for {what}; without --best, the solver looks.")
    return _print("winnable", written(game, advisor.line()), 0, as_json)


def _print(verdict: str, moves: list[str], positions: int, as_json: bool) -> int:
    if as_json:
        print(json.dumps({"verdict": verdict, "moves": moves, "positions": positions}))
        return 0
    finding = {
        "winnable": f"in {counted(len(moves), 'move')}" if moves else "and already won",
        "lost": "whatever is played",
        "unknown": "within the handheld's limit",
    }[verdict]
    # The verdict is a comment, so that `replay --moves` reads this output as it is.
    print(f"# {verdict} {finding} ({counted(positions, 'position')} generated)")
    for line in textwrap.wrap(" ".join(moves), 80):
        print(line)
    return 0
