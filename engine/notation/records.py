"""A whole game as text: its deal or first position, its moves, and how it is played."""

from engine.deals import LAST_DEAL
from engine.game import Game
from engine.history import AUTOMATIC, decode
from engine.notation.lists import MoveList, holds_a_board, lists_in
from engine.notation.moves import write_move
from engine.notation.positions import position_in, write_position
from engine.notation.sorting import write_settings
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
        opening, settings = write_position(start) + "\nMoves:", write_settings(4, autoplay)
        if game.deal:
            skipped = game.moves - _steps(game)
            opening = "# After move %d of deal %d\n%s" % (skipped, game.deal, opening)
    return " ".join([opening] + words + ([settings] if settings else []))


def read_record(lines: list[Line], cells: int | None = None) -> tuple[int | bytearray, MoveList]:
    """The start and the moves of a game. A position alone is a game with no moves."""
    lists = lists_in(lines)
    if lists[0].deal is None and len(lists) == 1 and not holds_a_board(lists[0].rows):
        lists = lists_in(lines, True)
    if len(lists) > 1:
        raise NotationError(
            "There are moves for deals %s: give one as the game, and this file as its moves."
            % listed([str(one.deal) for one in lists if one.deal is not None])
        )
    written = lists[0]
    is_solved = any(line.text.startswith("=====") for line in lines)
    if written.deal is None and not is_solved and not holds_a_board(written.rows):
        return position_in(lines, cells), MoveList([])  # This says what is wrong with it.
    written.read(cells)
    if written.position:
        return written.position, written
    if written.deal is None:
        raise NotationError("These moves do not say which deal or position they start from.")
    if not 0 < written.deal <= LAST_DEAL:
        raise NotationError("There is no deal %d: the last is %d." % (written.deal, LAST_DEAL))
    return written.deal, written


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
