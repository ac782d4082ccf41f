"""Moves as text: source, destination and perhaps a count, such as 6a, 3h or 18v2."""

from engine import rules
from engine.cards import name
from engine.notation.text import NotationError, counted, quote, read_lines
from engine.position import FIRST_CELL, HOME, height, top

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game

_PILES = "12345678abcdhhhh"
_HEX_DIGITS = "0123456789abcdef"
_FC_SOLVE_OPENING = "-=-=-"
_FC_SOLVE_CLOSING = ("this game is solveable", "total number of states", "this scan generated")
_FC_SOLVE_FAILURE = ("i could not solve this game", "iterations count exceeded")


class IllegalMove(ValueError):
    """A move that can be read but not played. The message names it, its number and the reason."""


def write_move(position: bytearray, source: int, target: int, count: int = 0) -> str:
    """A legal move from this position. From a column to an empty one it always has its count."""
    text = _PILES[source] + _PILES[target]
    if source < FIRST_CELL and target < FIRST_CELL and top(position, target) < 0:
        text += "v%x" % (count or rules.check(position, source, target))
    return text


def replay(game: "Game", *texts: str | bytes) -> None:
    """Play the moves of each text in turn. The output of fc-solve turns autoplay off.

    Raises NotationError before any move is made, or IllegalMove after the legal ones before it.
    """
    readings = [_read_moves(text) for text in texts]
    if any(from_fc_solve for _, from_fc_solve in readings):
        game.autoplay = False
    number = 0
    for moves, from_fc_solve in readings:
        for word, source, target, count in moves:
            number += 1
            if from_fc_solve and not count and top(game.position, target) < 0:
                count = 1
            if not game.move(source, target, count):
                reason = _reason(game.position, source, target, count)
                raise IllegalMove("Move %d (%s) is illegal: %s." % (number, word, reason))


def _read_moves(text: str | bytes) -> tuple[list[tuple[str, int, int, int]], bool]:
    """Each move as written, with its piles and count; and whether fc-solve wrote them."""
    moves: list[tuple[str, int, int, int]] = []
    from_fc_solve = False
    title = None
    lines = read_lines(text)
    for number, line in lines:
        words = line.split()
        if not moves and line.startswith(_FC_SOLVE_OPENING):
            from_fc_solve = True
            title = None
        elif _starts_with(line, _FC_SOLVE_FAILURE):
            raise NotationError("Line %d says that fc-solve found no solution." % number)
        elif _starts_with(line, ("move a card", "move the sequence")):
            raise NotationError("Line %d has a move in words; run fc-solve with -m -snx." % number)
        elif from_fc_solve and _starts_with(line, _FC_SOLVE_CLOSING):
            continue
        elif not moves and not from_fc_solve and _is_title(words):
            title = title or (number, words[0])
        else:
            # Catalogues put the deal's number before its solution.
            if not moves and words[0].endswith(":") and words[0][:-1].isdigit():
                del words[0]
            for word in words:
                move = _move(word)
                if not move:
                    raise _not_a_move(word, len(moves) + 1, number if len(lines) > 1 else 0)
                moves.append(move)
    if title and not moves:
        raise _not_a_move(title[1], 1, title[0] if len(lines) > 1 else 0)
    return moves, from_fc_solve


def _starts_with(line: str, openings: tuple[str, ...]) -> bool:
    line = " ".join(line[:80].lower().split())
    return any(line.startswith(opening) for opening in openings)


def _is_title(words: list[str]) -> bool:
    """Prose above the moves. A line with anything like a move in it is never dropped."""
    prose = any(len(word) > 2 and word[:3].isalpha() for word in words)
    return prose and not any(_move(word) for word in words)


def _move(word: str) -> tuple[str, int, int, int] | None:
    if len(word) not in (2, 4, 5):
        return None
    plain = word.lower()
    source, target = _PILES.find(plain[0]), _PILES.find(plain[1])
    if source < 0 or target < 0:
        return None
    if len(plain) == 2:
        return word, source, target, 0
    if plain[2] != "v" or not all(digit in _HEX_DIGITS for digit in plain[3:]):
        return None
    count = int(plain[3:], 16)
    return (word, source, target, count) if count else None


def _not_a_move(word: str, number: int, line: int) -> NotationError:
    return NotationError(
        "Move %d%s cannot be read: %s is not a source and a destination (1-8, a-d, h), "
        "such as 6a or 18v2." % (number, " on line %d" % line if line else "", quote(word))
    )


def _pile(pile: int) -> str:
    return ("column " if pile < FIRST_CELL else "cell ") + _PILES[pile]


def _reason(position: bytearray, source: int, target: int, count: int) -> str:
    refusal = rules.check(position, source, target, count)
    if refusal == rules.STAYS_HOME:
        return "a card that has gone home stays there"
    if refusal == rules.NO_CARD:
        return "the game is already won" if rules.is_won(position) else _pile(source) + " is empty"
    card = top(position, source)
    if refusal == rules.SAME_PILE:
        return "%s is already in %s" % (name(card), _pile(source))
    if refusal == rules.ONE_AT_A_TIME:
        return "cards go home, or to a cell, one at a time"
    if refusal == rules.CELL_FULL:
        return "%s already holds %s" % (_pile(target), name(top(position, target)))
    if refusal == rules.CELL_CLOSED:
        return "%s is closed" % _pile(target)
    if refusal == rules.NOT_NEXT:
        wanted = 4 * height(position, HOME + (card & 3)) + (card & 3)
        return "%s cannot go home before %s" % (name(card), name(wanted))
    run = rules.run_length(position, source)
    if refusal == rules.NOT_A_RUN:
        return "%s has a run of %s, not %d" % (_pile(source), counted(run, "card"), count)
    if refusal == rules.TOO_LONG:
        count = count or rules.run_onto(position, source, target)
        return "it takes %d cards where %d may move" % (count, rules.capacity(position, target))
    base = name(top(position, target))
    if count or run == 1:
        return "%s does not fit on %s" % (name(top(position, source, count or 1)), base)
    return "no card from %s to %s fits on %s" % (name(top(position, source, run)), name(card), base)
