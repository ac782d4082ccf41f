"""The GAME argument, and the moves that follow it."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from engine.deals import LAST_DEAL
from engine.game import Game
from engine.notation import IllegalMove, NotationError
from engine.notation.lists import MoveList
from engine.notation.piles import close_cells
from engine.notation.playing import list_for, play_lists
from engine.notation.records import read_record
from engine.notation.text import quote, read_lines
from host_sim.cli.input_files import read_text
from host_sim.errors import FAILED, CommandError, describe

_DEALS = f"a whole number from 1 to {LAST_DEAL}"
# Not the full stop, since 617.000 may mean 617.
_THOUSANDS = r"[,_'\u2019\s]"
_IN_THOUSANDS = rf"[1-9][0-9]{{0,2}}(?:{_THOUSANDS}[0-9]{{3}}){{1,3}}"


def read_deal(word: str) -> int:
    digits = re.fullmatch(rf"\s*#?(?:0*([0-9]{{1,10}})|({_IN_THOUSANDS}))\s*", word)
    number = int(digits[1] or re.sub(_THOUSANDS, "", digits[2])) if digits else 0
    if not 1 <= number <= LAST_DEAL:
        raise CommandError(f"There is no deal {quote(word)}: a deal is {_DEALS}.")
    return number


def read_start(word: str, cells: int | None) -> int | bytearray:
    """The deal or the position that GAME names, for a command that starts a game from it."""
    start, written = _read_record(word, cells)
    if written.moves or written.cells is not None:
        raise CommandError(
            f"{describe(word)} holds a game, and not a position: replay prints the position "
            "that it reaches."
        )
    return start


def read_game(
    word: str,
    cells: int | None,
    autoplay: bool | None,
    moves: Sequence[str] = (),
    moves_file: str | None = None,
) -> Game:
    """GAME, with its own moves played and then the others. An option overrules any file."""
    if word == moves_file == "-":
        raise CommandError("Standard input can hold the position or the moves, but not both.")
    if re.fullmatch(r"[0-9]+:", word) and not os.path.exists(word):
        # The shell has split an exported game into words.
        word, moves = " ".join([word, *moves]), ()
    start, own = _read_record(word, cells)
    game = Game(start, autoplay is not False, cells)
    texts = [" ".join(moves)] + ([] if moves_file is None else [read_text(moves_file)])

    def play(lists: list[MoveList]) -> None:
        for written in lists:
            written.cells = written.cells if cells is None else None
            written.autoplay = written.autoplay if autoplay is None else None
        play_lists(game, lists)

    with _as_command_error():
        play([own])
        play([list_for(game, read_lines(text)) for text in texts])
    return game


def _read_record(word: str, cells: int | None) -> tuple[int | bytearray, MoveList]:
    if re.fullmatch(r"\s*#?[0-9]*\s*", word):
        return read_deal(word), MoveList([])
    is_file = word == "-" or os.path.exists(word)
    if not is_file and re.fullmatch(r"[-+#]?[0-9][0-9.,_'\u2019\s]{0,30}", word):
        return read_deal(word), MoveList([])
    is_export = not is_file and re.match(r"[0-9,]+:(\s|$)|(#.*\n)?Foundations:.*\n", word)
    text = word if is_export else read_text(word, f", and it is not a deal ({_DEALS})")
    with _as_command_error("" if is_export else f"{describe(word)}: "):
        start, written = read_record(read_lines(text), cells)
        if cells is not None and isinstance(start, bytearray):
            close_cells(start, cells)
    return start, written


@contextmanager
def _as_command_error(prefix: str = "") -> Iterator[None]:
    try:
        yield
    except NotationError as error:
        raise CommandError(f"{prefix}{error}") from None
    except IllegalMove as error:
        raise CommandError(f"{prefix}{error}", FAILED) from None
