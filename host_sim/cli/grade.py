"""The `grade` command: what the handheld's book says of a deal."""

import json
import random

from engine.notation.text import counted
from firmware.play.book import best, fewest_cells, par

_LAST_GRADED = 32_000
_IMPOSSIBLE = 5
_GRADES = ("easy", "easy", "medium", "hard", "expert", "impossible")  # by fewest cells


def run(deal: int, as_json: bool) -> int:
    cells = fewest_cells(deal)
    grade = _GRADES[cells] if cells >= 0 else None
    count = best(deal, 4)
    if as_json:
        fewest = cells if 0 <= cells < _IMPOSSIBLE else None
        report = {"deal": deal, "grade": grade, "fewest_cells": fewest}
        print(json.dumps(report | {"best": count or None, "par": par(count) or None}))
    elif grade is None:
        print(f"Deal {deal} has no grade: the book covers deals 1 to {_LAST_GRADED}.")
    elif cells == _IMPOSSIBLE:
        print(f"Deal {deal} is impossible: it cannot be won, even with 4 cells.")
    else:
        print(f"Deal {deal} is {grade.title()}: it can be won with {counted(cells, 'cell')}.")
    return 0


def random_deal(cells: int) -> int:
    """A deal that the book can win with that many cells."""
    deals = random.sample(range(1, _LAST_GRADED + 1), _LAST_GRADED)
    return next(deal for deal in deals if best(deal, cells))
