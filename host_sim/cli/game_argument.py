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
    digits = re.fullmatch(rf"\s*(?:#|[Mm][Ss])?(?:0*([0-9]{{1,10}})|({_IN_THOUSANDS}))\s*", word)
    number = int(digits[1] or re.sub(_THOUSANDS, "", digits[2])) if digits else 0
    if not 1 <= number <= LAST_DEAL:
        raise CommandError(f"There is no deal {quote(word)}: a deal is {_DEALS}.")
    return number


def read_start(word: str, cells: int | None) -> int | bytearray | Game:
    """What GAME names: a deal, a position, or a game with moves or settings of its own."""
    start, written = _read_record(word, cells)
    if not written.moves and written.cells is None and written.autoplay is None:
        return start
    game = Game(start, True, cells)
    _play(game, [written], cells, None)
    return game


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

    _play(game, [own], cells, autoplay)
    with _as_command_error():
        lists = [list_for(game, read_lines(text)) for text in texts]
    _play(game, lists, cells, autoplay, not own.moves and own.autoplay is None)
    return game


def _play(
    game: Game,
    lists: list[MoveList],
    cells: int | None,
    autoplay: bool | None,
    either_way: bool = True,
) -> None:
    for written in lists:
        written.cells = written.cells if cells is None else None
        written.autoplay = written.autoplay if autoplay is None or written.is_solved else None
    with _as_command_error():
        play_lists(game, lists, either_way and autoplay is None)


def _read_record(word: str, cells: int | None) -> tuple[int | bytearray, MoveList]:
    if re.fullmatch(r"\s*#?[0-9]*\s*", word):
        return read_deal(word), MoveList([])
    is_file = word == "-" or os.path.exists(word)
    if not is_file and re.fullmatch(r"([-+#]|[Mm][Ss])?[0-9][0-9.,_'\u2019\s]{0,30}", word):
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
