"""A whole game as text: its deal or first position, its moves, and how it is played."""

from engine.deals import LAST_DEAL
from engine.game import Game
from engine.history import AUTOMATIC, decode
from engine.notation import fc_solve
from engine.notation.headers import deal_label, deal_named, write_settings
from engine.notation.lists import MOVES_LABEL, MoveList, entries_in, holds_a_board, moves_label
from engine.notation.moves import write_move
from engine.notation.positions import position_in, write_position
from engine.notation.text import Line, NotationError, listed
from engine.position import HOME, height, shift


def write_record(game: Game) -> str:
    """The moves that can be undone, as a text that replays to the game's position."""
    start = game.position_at(0)
    # Autoplay may have been switched during the game, and without it any game can be written.
    usual = _written_moves(game, start, game.autoplay)
    other = _written_moves(game, start, not game.autoplay)
    if usual is not None and (other is None or game.autoplay or len(usual) <= len(other)):
        words, autoplay = usual, game.autoplay
    else:
        words, autoplay = other or [], not game.autoplay
    if game.deal and bytes(start) == game.opening and _steps(game) == game.moves:
        opening, settings = "%d:" % game.deal, write_settings(game.cells, autoplay)
    else:
        opening, settings = write_position(start) + "\n" + MOVES_LABEL, write_settings(4, autoplay)
        if game.deal:
            skipped = game.moves - _steps(game)
            opening = "# After move %d of deal %d\n%s" % (skipped, game.deal, opening)
    return " ".join([opening] + words + ([settings] if settings else []))


def read_record(lines: list[Line], cells: int | None = None) -> tuple[int | bytearray, MoveList]:
    """The start and the moves of a game. A position alone is a game with no moves."""
    try:
        return position_in(lines, cells), MoveList([])
    except NotationError:
        solved = any(line.text.startswith("=====") for line in lines) and any(
            line.text.startswith(fc_solve.OPENING) for line in lines
        )
        if not (solved or moves_label(lines)):
            number = 0 if holds_a_board(lines) else _only_deal(lines)
            if not number:
                raise
            return number, MoveList(lines)
    written = MoveList(lines)
    if written.position is None:
        raise NotationError("These moves do not say which deal or position they start from.")
    return written.position, written


def _only_deal(lines: list[Line]) -> int:
    """The deal that the lines name, or 0."""
    deals = [number for number, _, _ in entries_in(lines)]
    if len(deals) > 1:
        raise NotationError(
            "There are moves for deals %s: give one as the game, and this file as its moves."
            % listed([str(number) for number in deals])
        )
    deals += [deal_named(line) for line in lines if deal_label(line) >= 0]
    if deals and not 0 < deals[0] <= LAST_DEAL:
        raise NotationError("There is no deal %d: deals run from 1 to %d." % (deals[0], LAST_DEAL))
    return deals[0] if deals else 0


def _steps(game: Game) -> int:
    history = game.history
    return sum([not history.entry(index) & AUTOMATIC for index in range(history.done)])


def _written_moves(game: Game, start: bytearray, autoplay: bool) -> list[str] | None:
    """The moves that repeat the game under this setting, or None if it would send more home.

    A card that went home by itself, and would not under this setting, gets a move of its own.
    """
    history = game.history
    played, trial = bytearray(start), Game(start, autoplay)
    words = []
    for index in range(history.done):
        entry = history.entry(index)
        source, target, count = decode(entry)
        if not entry & AUTOMATIC and trial.position != played:
            return None
        if not entry & AUTOMATIC or height(trial.position, target) == height(played, target):
            words.append(write_move(trial.position, source, target, count))
            if not trial.move(source, min(target, HOME), count):
                return None
        shift(played, source, target, count)
    return words if trial.position == played else None
