"""Plays written moves in a game."""

from engine.deals import LAST_DEAL, deal
from engine.game import Game
from engine.notation.lengths import find_lengths, usual_count
from engine.notation.lists import MoveList, holds_a_board, lists_in
from engine.notation.moves import IllegalMove, why_illegal
from engine.notation.piles import close_cells
from engine.notation.sorting import Sorted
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
    lists, whole = lists_in(lines), MoveList([Sorted(line) for line in lines])
    if whole.deal is None and len(lists_in(lines, True)) > 1 and not _plays(game, whole):
        lists = lists_in(lines, True)
    deals = [one.deal for one in lists]
    asked = game.deal or _deal_with(game.position, deals)
    if len(lists) == 1 and (deals[0] in (None, asked) or not asked or holds_a_board(whole.rows)):
        return whole.read()
    # Low numbers may only count the parts of one list. As comments, they are taken to.
    is_low = max([number or 0 for number in deals]) <= sum([len(line.words) for line in lines]) + 7
    is_one = len(lists) > 1 and is_low and _plays(game, whole)
    if is_one and not any(row.deal and row.words for row in whole.rows):
        return whole.read()
    names = listed([str(number) for number in deals if number is not None])
    if asked not in deals:
        raise NotationError(
            "The moves are for deal%s %s, and not for %s."
            % ("s" * (" " in names), names, "deal %d" % asked if asked else "this position")
        )
    if deals.count(asked) > 1 or None in deals or is_one:
        raise NotationError("More than one list of moves may be for deal %d: keep one." % asked)
    return lists[deals.index(asked)].read()


def play_lists(game: Game, lists: list[MoveList], either_way: bool = False) -> None:
    """With `either_way`, autoplay is switched if the moves play only then."""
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
    counts, all_play = find_lengths(game, moves)
    if not all_play and either_way and all(written.autoplay is None for written in lists):
        other_counts, all_play = find_lengths(Game(game.position, not game.autoplay), moves)
        if all_play:
            counts, game.autoplay = other_counts, not game.autoplay
    for index, move in enumerate(moves):
        word, source, target, _ = move
        count = counts.get(index) or usual_count(game.position, move)
        if not game.move(source, target, count):
            reason = why_illegal(game.position, source, target, count)
            raise IllegalMove("Move %d (%s) is illegal: %s." % (index + 1, word, reason))


def _plays(game: Game, written: MoveList) -> bool:
    try:
        return find_lengths(game, MoveList(written.rows).read().moves)[1]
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


def _deal_with(position: bytearray, numbers: list[int | None]) -> int:
    """The one of these deals that opens with this position, or 0."""
    for number in set(numbers):
        if number and number <= LAST_DEAL and _same_cards(deal(number), position):
            return number
    return 0


def _same_cards(one: bytearray, other: bytearray) -> bool:
    return all(cards(one, pile) == cards(other, pile) for pile in range(HOME))
