"""The GAME argument and the moves that follow it."""

import re
from collections.abc import Sequence
from pathlib import Path

from engine.deals import LAST_DEAL
from engine.game import Game
from engine.notation import IllegalMove, NotationError, read_position, replay
from engine.notation.text import quote
from host_sim.errors import FAILED, CommandError, describe
from host_sim.inputs import read_file

_DEALS = f"a whole number from 1 to {LAST_DEAL}"


def read_deal(word: str) -> int:
    digits = re.fullmatch(r"\s*#?0*([0-9]{1,10})\s*", word)
    if not digits or not 1 <= int(digits[1]) <= LAST_DEAL:
        raise CommandError(f"There is no deal {quote(word)}: a deal is {_DEALS}.")
    return int(digits[1])


def read_start(word: str, cells: int | None) -> int | bytearray:
    """A deal number, or the position in a file or on standard input."""
    if re.fullmatch(r"\s*#?[0-9]*\s*", word):
        return read_deal(word)
    if re.fullmatch(r"[-+]?[0-9][0-9.,_ ]{0,30}", word) and not Path(word).exists():
        return read_deal(word)
    try:
        position = read_position(read_file(word, f", and it is not a deal ({_DEALS})"))
        return Game(position, cells=cells).position
    except ValueError as error:
        raise CommandError(f"{describe(word)}: {error}") from None


def read_game(
    word: str,
    cells: int | None,
    autoplay: bool | None,
    moves: Sequence[str] = (),
    moves_file: str | None = None,
) -> Game:
    if word == moves_file == "-":
        raise CommandError("Standard input can hold the position or the moves, but not both.")
    game = Game(read_start(word, cells), autoplay is not False, cells)
    texts: list[str | bytes] = [" ".join(moves)]
    if moves_file is not None:
        texts.append(read_file(moves_file))
    try:
        replay(game, *texts)
    except NotationError as error:
        raise CommandError(str(error)) from None
    except IllegalMove as error:
        raise CommandError(str(error), FAILED) from None
    return game
