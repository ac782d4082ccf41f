"""Why a hinted move is made, read from what the winning line goes on to do.

"In 3" counts the hinted move and two more.
"""

from engine import const
from engine.history import decode
from engine.position import FIRST_CELL, FLOOR, HOME, pile_of, shift, top
from engine.rules import destinations, next_home
from firmware.play.words import card_name, counted, move_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

_PLAN = const(6)  # A player can follow a plan of about this many moves.


def explain(position: bytearray, line: "Sequence[int]", autoplay: bool) -> str:
    """The line's first move, its purpose, and why it passes over a more obvious place."""
    source, target, count = decode(line[0])
    text = "%s: %s." % (
        move_name(position, source, target, count),
        _purpose(position, line, autoplay),
    )
    card = top(position, source)
    obvious = destinations(position, source)[0]
    if obvious >= HOME > target:
        for index, moved, base, pile in _events(position, line, autoplay):
            if index and base == card and pile < HOME:
                return text + " %s stays out to hold %s." % (card_name(card), card_name(moved))
            if moved == card and pile >= HOME:
                why = "rides along with its run" if count > 1 else "could as well go home"
                return text + " %s %s." % (card_name(card), why)
    elif obvious < FIRST_CELL and obvious != target:
        rival = position[FLOOR + obvious]
        name = card_name(rival) if rival < FLOOR else "The empty column"
        for index, moved, base, _ in _events(position, line[:_PLAN], autoplay):
            if index and base == rival and moved != card:
                return text + " %s is kept for %s." % (name, card_name(moved))
            if moved == rival:
                return text + " %s stays free to move." % name
    return text


def _purpose(position: bytearray, line: "Sequence[int]", autoplay: bool) -> str:
    """A goal in the pile that the move leaves, if the plan has one; else the move's first use."""
    source, _, count = decode(line[0])
    card, lifted = top(position, source), top(position, source, count)
    under = position[lifted]
    use = later = ""
    for index, moved, base, pile in _events(position, line, autoplay):
        if index >= _PLAN and (use or later):
            break
        when = " in %d" % (index + 1) if index else ""
        if moved < 0:
            if pile == source < FIRST_CELL and index < _PLAN:
                more = counted(index, "more move") + (" empties" if index == 1 else " empty")
                return (more if index else "empties") + " this column"
            continue
        name = card_name(moved)
        buried = pile_of(position, moved) == source and not _in_run(position, source, count, moved)
        if pile >= HOME:
            if buried and index < _PLAN:
                return "frees " + name + when
            if index or moved != card:
                later = later or "next home is " + name + when
        elif use or not 0 < index < _PLAN:
            pass
        elif base == card:
            use = "makes a place for " + name + when
        elif base == under < FLOOR:
            use = "uncovers %s for %s" % (card_name(under), name)
        elif source >= FIRST_CELL <= pile:
            use = "frees a cell for " + name
        elif buried and pile < FIRST_CELL:
            use = "lets %s move" % name + when
    return use or ("frees a cell" if source >= FIRST_CELL else later or "keeps the win in reach")


def _in_run(position: bytearray, pile: int, count: int, card: int) -> bool:
    return any(top(position, pile, depth + 1) == card for depth in range(count))


def _events(
    position: bytearray, line: "Sequence[int]", autoplay: bool
) -> "Iterator[tuple[int, int, int, int]]":
    """For each card moved: the move's index, the card, what it lands on, and in which pile.

    A card of -1 follows a move's others if that move has emptied a pile.
    """
    position = bytearray(position)
    for index, move in enumerate(line):
        source, target, count = decode(move)
        emptied = []
        while source >= 0:
            yield index, top(position, source, count), position[FLOOR + target], target
            shift(position, source, target, count)
            if top(position, source) < 0:
                emptied.append(source)
            source = next_home(position) if autoplay else -1
            target, count = HOME + (position[FLOOR + source] & 3), 1
        for pile in emptied:
            yield index, -1, -1, pile
