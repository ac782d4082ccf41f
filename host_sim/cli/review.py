"""The `review` command: the handheld's review of a game, with all its verdicts filled in."""

import json
from typing import Any

from engine.game import Game
from engine.history import LOST, WINNABLE, decode
from engine.notation import write_move
from firmware.play import book
from firmware.play.advisor import Advisor
from firmware.play.plans import play_out
from firmware.play.reasons import explain
from firmware.play.savings import Savings
from firmware.play.study import Study
from firmware.play.words import move_name
from firmware.saves.state import State
from host_sim.game_report import written

_VERDICTS = {WINNABLE: "winnable", LOST: "lost"}


def review(game: Game) -> dict[str, Any]:
    """The JSON of the command, and for its text `played` and `savings` as well."""
    advisor = Advisor(State())
    advisor.take_up(game, True, book.best(game.deal, game.cells) > 0)
    history, fewest = game.history, book.fewest_cells(game.deal)
    if fewest == book.NO_WIN:
        history.judge(0, LOST)
    elif game.position_at(0) == game.opening and 0 <= fewest <= game.cells:
        history.judge(0, WINNABLE)
    if game.status == "won":
        history.judge(history.done, WINNABLE)
    advisor.hurry()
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

    proved = study.won >= 0 and study.lost == study.won + 1 and study.won < study.last
    reason = None
    if study.better:
        done = study.steps[study.won]
        reason = explain(game.position_at(done), study.better, game.autoplay, history.entry(done))
    return _savings(game, study) | {
        "reason": reason,
        "verdicts": [earlier] * dropped + verdicts,
        "last_winnable": dropped + study.won if study.won >= 0 else None,
        "losing_move": dropped + study.lost if proved else None,
        "better": described(study.won, study.better[0]) if study.better else None,
        "played": {
            dropped + index + 1: described(index, history.entry(study.steps[index]))
            for index in range(study.last)
        },
    }


def _savings(game: Game, study: Study) -> dict[str, Any]:
    """`shorter` starts from the oldest position that the history has."""
    if game.status != "won":
        return {"shorter": None, "wasted": None, "savings": []}
    savings, start = Savings(game, study.steps), game.position_at(0)
    for _ in savings.search() if study.last else ():
        pass
    moves = [game.history.entry(done) for done in study.steps[:-1]]
    if savings.found:
        moves = list(play_out(bytearray(start), savings.plan, game.autoplay))
    return {
        "shorter": written(Game(start, game.autoplay), moves),
        "wasted": sorted({number for numbers, _ in savings.found for number in numbers}),
        "savings": [text for _, text in savings.found],
    }


def run(game: Game, as_json: bool) -> int:
    found = review(game)
    played, savings, better = found.pop("played"), found.pop("savings"), found["better"]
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
        print(found["reason"])
    for saving in savings:
        print(saving)
    return 0
