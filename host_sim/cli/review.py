"""The `review` command: the handheld's review of a game, with all its verdicts filled in."""

import json
from typing import Any

from engine.game import Game
from engine.history import LOST, WINNABLE, decode
from engine.notation import write_move
from engine.solver import Solver
from firmware.play.advisor import Advisor
from firmware.play.book import fewest_cells
from firmware.play.study import Study
from firmware.play.words import move_name
from firmware.saves.state import State

_VERDICTS = {WINNABLE: "winnable", LOST: "lost"}


def review(game: Game) -> dict[str, Any]:
    """The JSON of the command, with `played` as well: each kept move, as notation and in words."""
    advisor = Advisor(State(), Solver())
    advisor.watch(game)
    history = game.history
    if game.position_at(0) == game.opening and 0 <= fewest_cells(game.deal or 0) <= game.cells:
        history.judge(0, WINNABLE)
    study = Study(advisor, True)
    while study.busy:
        study.work()
    # Moves that the undo ring has dropped come before all that is known.
    dropped = game.moves - study.last
    verdicts = [_VERDICTS.get(study.verdict(index), "unknown") for index in range(study.last + 1)]
    earlier = "winnable" if study.won >= 0 else "unknown"

    def described(index: int, move: int) -> tuple[str, str]:
        position = game.position_at(study.steps[index])
        return write_move(position, *decode(move)), move_name(position, *decode(move))

    proved = study.won >= 0 and study.lost == study.won + 1 <= study.last
    return {
        "verdicts": [earlier] * dropped + verdicts,
        "last_winnable": dropped + study.won if study.won >= 0 else None,
        "losing_move": dropped + study.lost if proved else None,
        "better": described(study.won, study.better) if study.better else None,
        "played": {
            dropped + index + 1: described(index, history.entry(study.steps[index]))
            for index in range(study.last)
        },
    }


def run(game: Game, as_json: bool) -> int:
    found = review(game)
    played, better = found.pop("played"), found["better"]
    if as_json:
        print(json.dumps(found | {"better": better and better[0]}))
        return 0
    first = min(played, default=1) - 1
    print(f"{first:4}  {'':5} {'the start' if first == 0 else '':23} {found['verdicts'][first]}")
    for number, (notation, name) in played.items():
        print(f"{number:4}  {notation:5} {name:23} {found['verdicts'][number]}")
    last, losing = found["last_winnable"], found["losing_move"]
    if losing:
        print(f"Move {losing}, {played[losing][1]}, lost the game.")
    elif last is None:
        print("No position is known to be winnable.")
    elif last < game.moves:
        print(f"The last position known to be winnable is the one after move {last}.")
    else:
        print("The game is won." if game.status == "won" else "The game can still be won.")
    if better:
        print(f"After move {last}, {better[1]} ({better[0]}) would have won.")
    return 0
