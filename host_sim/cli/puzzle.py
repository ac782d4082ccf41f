"""The `puzzle` command."""

import json

from engine.cards import name
from engine.game import Game
from engine.notation import write_position
from engine.notation.text import quote
from firmware.play import puzzles
from host_sim.errors import CommandError
from host_sim.game_report import written

_GOALS = {
    puzzles.COLUMN: ("column", "Empty a column"),
    puzzles.CELLS: ("cells", "Empty the cells"),
    puzzles.WIN: ("win", "Win"),
}


def read_number(word: str) -> int:
    count = puzzles.count()
    if not (word.isascii() and word.isdigit() and len(word) < 10 and 1 <= int(word) <= count):
        raise CommandError(f"There is no puzzle {quote(word)}: they run from 1 to {count}.")
    return int(word)


def run(number: int, as_json: bool) -> int:
    position, goal, moves = puzzles.read(number)
    key, words = _GOALS.get(goal) or (f"home {name(goal)}", f"Get {name(goal)} home")
    level = (number - 1) % puzzles.LEVELS + 1
    if as_json:
        report = {"puzzle": number, "count": puzzles.count(), "level": level}
        task = {"position": write_position(position), "goal": key, "moves": len(moves)}
        print(json.dumps(report | task | {"solution": written(Game(position), moves)}))
    else:
        print(f"# Puzzle {number}, level {level}: {words} in {len(moves)}.")
        print(write_position(position))
    return 0
