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


def explain(position: bytearray, line: "Sequence[int]", autoplay: bool, played: int = 0) -> str:
    """The line's first move, its purpose, and why it passes over a more obvious place.

    Or why it passes over the move that was `played`, if that sent home a card that it needs.
    """
    source, target, count = decode(line[0])
    purpose = _purpose(position, line, autoplay)
    text = move_name(position, source, target, count) + (": %s." % purpose if purpose else ".")
    card = top(position, source)
    obvious = destinations(position, source)[0]
    went_home = decode(played)[1] >= HOME
    if went_home or (obvious >= HOME and target < HOME):
        if went_home:
            card = top(position, decode(played)[0])
        for index, moved, base, pile in _events(position, line, autoplay):
            if base == card and pile < HOME and (index or went_home):
                return text + " %s stays out to hold %s." % (card_name(card), card_name(moved))
            if moved == card and pile >= HOME:
                break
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
    """A near goal in the pile that the move leaves; else the move's first use; or nothing."""
    source, _, count = decode(line[0])
    card, lifted = top(position, source), top(position, source, count)
    under = position[lifted]
    use = later = ""
    for index, moved, base, pile in _events(position, line, autoplay):
        if index >= _PLAN:
            break
        when = " in %d" % (index + 1) if index else ""
        if moved < 0:
            if pile == source and pile < FIRST_CELL:
                more = counted(index, "more move") + (" empties" if index == 1 else " empty")
                return (more if index else "empties") + " this column"
            continue
        name = card_name(moved)
        buried = pile_of(position, moved) == source and not _in_run(position, source, count, moved)
        if pile >= HOME:
            if buried:
                return "frees " + name + when
            if not index and moved != card:
                later = later or "lets %s go home" % name
        elif use or not index:
            pass
        elif base == card:
            use = "makes a place for " + name + when
        elif base == under and under < FLOOR:
            use = "uncovers %s for %s" % (card_name(under), name)
        elif source >= FIRST_CELL and pile >= FIRST_CELL:
            use = "frees a cell for " + name
        elif buried and pile < FIRST_CELL:
            use = "lets %s move" % name + when
    return use or ("frees a cell" if source >= FIRST_CELL else later)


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
