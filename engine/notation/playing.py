"""Plays written moves in a game."""

from engine.deals import deal
from engine.game import Game
from engine.notation.lengths import find_lengths, usual_count
from engine.notation.lists import MoveList, entries_in
from engine.notation.moves import IllegalMove, why_illegal
from engine.notation.piles import close_cells
from engine.notation.text import Line, NotationError, counted, listed, read_lines
from engine.position import HOME, cards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.notation.moves import Move


def replay(game: Game, *texts: str | bytes) -> None:
    """Play the moves of each text in turn, with the cells and autoplay that a text states.

    Raises NotationError before any move is made, or IllegalMove after the legal ones before it.
    """
    play_lists(game, [list_for(game, read_lines(text)) for text in texts])


def list_for(game: Game, lines: list[Line]) -> MoveList:
    """The moves in these lines, or, if they hold several deals' moves, those for this game."""
    entries = entries_in(lines)
    if len(entries) < 2:
        return MoveList(lines)
    deals = [number for number, _, _ in entries]
    asked = game.deal or _deal_with(game.position, deals)
    # Comments such as "#1" and "#2" may only number the parts of one list.
    if _plays(game, lines):
        own_games = [(Game(number, game.autoplay), section) for number, section, _ in entries[:2]]
        apart = asked in deals and min(deals) > sum([size for _, _, size in entries]) + 1
        if not (apart and deals[0] != deals[1] and all(_plays(*own) for own in own_games)):
            return MoveList(lines)
    if asked not in deals:
        raise NotationError(
            "The moves are for deals %s, and not for %s."
            % (listed([str(n) for n in deals]), "deal %d" % asked if asked else "this position")
        )
    return MoveList(entries[deals.index(asked)][1])


def play_lists(game: Game, lists: list[MoveList]) -> None:
    moves: list[Move] = []
    for written in lists:
        if written.position and not moves and not _same_cards(written.position, game.position):
            raise NotationError(
                "The moves start from another position, so give their file as the game itself."
            )
        moves += written.moves
    for written in lists:
        if written.cells not in (None, game.cells):
            _change_cells(game, written.cells or 0)
        if written.autoplay is not None:
            game.autoplay = written.autoplay
    if any(written.from_fc_solve for written in lists):
        game.autoplay = False
    counts, _ = find_lengths(game, moves)
    for index, move in enumerate(moves):
        word, source, target, _ = move
        count = counts.get(index) or usual_count(game.position, move)
        if not game.move(source, target, count):
            reason = why_illegal(game.position, source, target, count)
            raise IllegalMove("Move %d (%s) is illegal: %s." % (index + 1, word, reason))


def _plays(game: Game, lines: list[Line]) -> bool:
    try:
        return find_lengths(game, MoveList(lines).moves)[1]
    except NotationError:
        return False


def _change_cells(game: Game, cells: int) -> None:
    if game.moves:
        raise NotationError(
            "The moves are for %s, but the game is under way with %d."
            % (counted(cells, "cell"), game.cells)
        )
    position = bytearray(game.position)
    close_cells(position, cells)
    game.begin(game.deal or position, cells)


def _deal_with(position: bytearray, numbers: list[int]) -> int:
    """The one of these deals that opens with this position, or 0."""
    for number in set(numbers):
        if _same_cards(deal(number), position):
            return number
    return 0


def _same_cards(one: bytearray, other: bytearray) -> bool:
    return all(cards(one, pile) == cards(other, pile) for pile in range(HOME))
