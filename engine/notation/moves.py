"""Moves as text: source, destination and perhaps a count, such as 6a, 3h or 18v2."""

from engine import rules
from engine.cards import name
from engine.notation.text import NotationError, counted, quote
from engine.position import FIRST_CELL, HOME, height, top

TYPE_CHECKING = False
if TYPE_CHECKING:
    # The word as it was written, the source, the target and the count.
    Move = tuple[str, int, int, int]

# The counts of a move that gives none, by what it usually takes to an empty column.
LONGEST_RUN = 0
ONE_CARD = -1

_PILES = "12345678abcdhhhh"
_HEX_DIGITS = "0123456789abcdef"


class IllegalMove(ValueError):
    """A move that can be read but not played. The message names it, its number and the reason."""


def write_move(position: bytearray, source: int, target: int, count: int = 0) -> str:
    """A legal move from this position. From a column to an empty one it always has its count."""
    text = _PILES[source] + _PILES[target]
    if source < FIRST_CELL and target < FIRST_CELL and top(position, target) < 0:
        text += "v%x" % (count or rules.check(position, source, target))
    return text


def move_named(word: str, usual: int = LONGEST_RUN) -> "Move | None":
    if len(word) not in (2, 4, 5):
        return None
    plain = word.lower()
    source, target = _PILES.find(plain[0]), HOME if plain[1] == "f" else _PILES.find(plain[1])
    if source < 0 or target < 0:
        return None
    if len(plain) == 2:
        return word, source, target, usual
    if plain[2] != "v" or not all(digit in _HEX_DIGITS for digit in plain[3:]):
        return None
    count = int(plain[3:], 16)
    return (word, source, target, count) if count else None


def not_a_move(word: str, number: int, line: int) -> NotationError:
    return NotationError(
        "Move %d%s cannot be read: %s is not a source and a destination (1-8, a-d, h), "
        "such as 6a or 18v2." % (number, " on line %d" % line if line else "", quote(word))
    )


def _pile(pile: int) -> str:
    return ("column " if pile < FIRST_CELL else "cell ") + _PILES[pile]


def why_illegal(position: bytearray, source: int, target: int, count: int) -> str:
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
