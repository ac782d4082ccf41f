"""The output of fc-solve, whatever its options: moves in letters or words, or only positions."""

from engine.notation.moves import ONE_CARD, move_named, not_a_move, write_move
from engine.notation.piles import card_named, is_foundation
from engine.notation.positions import position_in
from engine.notation.sorting import DATA, Sorted
from engine.notation.text import Line, NotationError, whole_number
from engine.position import FIRST_CELL, HOME, height, shift, top

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.notation.moves import Move

OPENING = "-=-=-"

_CLOSING = ("this game is solveable", "total number of states", "this scan generated")
_FAILURE = ("i could not solve this game", "iterations count exceeded")


def refuse_failure(line: Line) -> None:
    if _starts_with(line, _FAILURE):
        raise NotationError("Line %d says that fc-solve found no solution." % line.number)


def begins(line: Line) -> bool:
    return line.text.startswith(OPENING) or is_move_in_words(line)


def is_move_in_words(line: Line) -> bool:
    words = line.text[:80].lower().split()
    several = words[:1] == ["move"] and words[2:5] == ["cards", "from", "stack"]
    return several or _starts_with(line, ("move a card", "move the sequence"))


def read_output(lines: list[Line]) -> "tuple[bytearray | None, list[Move]]":
    """The first position, if any is shown, and the moves."""
    moves: list[Move] = []
    boards: list[list[Line]] = []
    in_board = False
    for line in lines:
        words = line.words
        opening = not moves and line.text.startswith(OPENING)
        if opening or not line.text.strip("=") or _starts_with(line, _CLOSING):
            in_board = False
        elif words[0] == "Foundations:" or (is_foundation(words[-1]) and len(words) > 3):
            boards.append([line])
            in_board = True
        elif is_move_in_words(line):
            moves.append(_move_in_words(line))
        elif in_board and _is_part_of_board(line):
            boards[-1].append(line)
        elif words[0] == "Move:" or Sorted(line).kind == DATA:
            for word in words[1:] if words[0] == "Move:" else Sorted(line).words:
                move = move_named(word, ONE_CARD)
                if not move:
                    raise not_a_move(word, len(moves) + 1, line.number)
                moves.append(move)
    if not boards:
        return None, moves
    start = position = position_in(boards[0])
    for board in [] if moves else boards[1:]:
        following = position_in(board)
        moves.append(_move_between(position, following, board[0].number))
        position = following
    return start, moves


def _starts_with(line: Line, openings: tuple[str, ...]) -> bool:
    text = " ".join(line.text[:80].lower().split())
    return any(text.startswith(opening) for opening in openings)


def _is_part_of_board(line: Line) -> bool:
    first = line.words[0]
    cards = all(card_named(word) >= 0 and word == word.upper() for word in line.words)
    return cards or first in ("Freecells:", ":", "--", "---")


def _move_in_words(line: Line) -> "Move":
    """Such as "Move 3 cards from stack 0 to stack 5", which counts its piles from 0."""
    words = line.text.lower().split()
    count = 1 if words[1] == "a" else whole_number(words[1])
    source, target = _pile_letter(words[4:6]), _pile_letter(words[7:])
    move = move_named(source + target + ("v%x" % count if count > 1 else ""), ONE_CARD)
    if not (move and source and target and count > 0 and words[6] == "to"):
        raise NotationError(
            'Line %d is not a move of FreeCell, such as "Move a card from stack 7 to freecell 3".'
            % line.number
        )
    return move[0], move[1], move[2], count


def _pile_letter(words: list[str]) -> str:
    if words == ["the", "foundations"]:
        return "h"
    letters = {"stack": "12345678", "freecell": "abcd"}.get(words[0], "") if len(words) == 2 else ""
    return letters[int(words[1])] if letters and 0 <= whole_number(words[1]) < len(letters) else ""


def _move_between(position: bytearray, following: bytearray, number: int) -> "Move":
    changed = [pile for pile in range(HOME + 4) if top(position, pile) != top(following, pile)]
    if len(changed) == 2:
        count = height(position, changed[0]) - height(following, changed[0])
        source, target = changed if count > 0 else (changed[1], changed[0])
        count = abs(count)
        moved = bytearray(position)
        if 0 < count <= height(position, source) and (count == 1 or target < FIRST_CELL):
            shift(moved, source, target, count)
        if moved == following:
            return write_move(position, source, target, count), source, target, count
    raise NotationError("The position on line %d is not one move from the one before." % number)
