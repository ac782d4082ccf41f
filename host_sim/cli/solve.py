"""The `solve` command: the handheld's solver, with the effort that it spends on a hint."""

import json
import textwrap

from engine.game import Game
from engine.history import decode
from engine.notation import write_move
from engine.notation.text import counted
from engine.solver import ASKED_LIMIT, LOST, SEARCHING, UNKNOWN, WINNABLE, Solver

_VERDICTS = {WINNABLE: "winnable", LOST: "lost", UNKNOWN: "unknown"}


def solve(position: bytearray, autoplay: bool) -> tuple[str, list[str], int]:
    """The verdict, the winning moves if there are any, and the number of positions generated."""
    solver = Solver()
    solver.start(position, autoplay, ASKED_LIMIT)
    while (verdict := solver.step()) == SEARCHING:
        pass
    game = Game(position, autoplay)
    moves = []
    for move in map(decode, solver.line[: solver.length]):
        moves.append(write_move(game.position, *move))
        game.move(*move)
    return _VERDICTS[verdict], moves, solver.positions


def run(position: bytearray, autoplay: bool, as_json: bool) -> int:
    verdict, moves, positions = solve(position, autoplay)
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
