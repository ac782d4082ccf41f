"""Why a hinted move is made, read from what the winning line goes on to do."""

from engine import const
from engine.history import decode
from engine.position import FIRST_CELL, HOME, pile_of, shift, top
from engine.rules import check, next_home
from firmware.play.words import card_name, counted, move_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# A player can follow a plan of about this many moves. No line is read further than the second.
_PLAN = const(6)
_FURTHEST = const(24)
_TOP = const(52)  # where engine.position keeps each pile's top


def explain(position: bytearray, line: "Sequence[int]", autoplay: bool) -> str:
    """The line's first move, and its purpose. "In 3" counts that move and two more."""
    source, target, count = decode(line[0])
    card = position[_TOP + source]
    under = position[top(position, source, count)]
    # A card that could go home and does not needs a reason, however far ahead that lies.
    stays = target < HOME and check(position, source, HOME) > 0
    goal = use = later = held = ""
    table = bytearray(position)
    for index, move in enumerate(line):
        if index == _FURTHEST or (index >= _PLAN or goal) and (held or not stays) and (goal or use):
            break
        start, pile, size = decode(move)
        moved, base = top(table, start, size), table[_TOP + pile]
        when = " in %d" % (index + 1) if index else ""
        if index and pile < FIRST_CELL and base == card and not held:
            held = card_name(moved)
            if not stays and not use:
                use = "makes a place for " + held + when
        if index and index < _PLAN and not use:
            if pile < FIRST_CELL and base == under < _TOP:
                use = "uncovers %s for %s" % (card_name(under), card_name(moved))
            elif source >= FIRST_CELL and FIRST_CELL <= pile < HOME:
                use = "frees a cell for " + card_name(moved)
            elif pile < FIRST_CELL and moved != card and pile_of(position, moved) == source:
                if (position[moved] != base or size > 1) and moved != top(position, source, count):
                    use = "lets %s move" % card_name(moved) + when
        while start >= 0:
            shift(table, start, pile, size)
            if pile >= HOME and (index or moved != card):
                later = later or "next home is " + card_name(moved) + when
                if not goal and index < _PLAN and moved != card:
                    if pile_of(position, moved) == source and moved != top(position, source, count):
                        goal = "frees " + card_name(moved) + when
            start = next_home(table) if autoplay else -1
            if start >= 0:
                moved = table[_TOP + start]
                pile, size = HOME + (moved & 3), 1
        if not goal and index < _PLAN and source < FIRST_CELL and top(table, source) < 0:
            more = counted(index, "more move") + (" empties" if index == 1 else " empty")
            goal = (more if index else "empties") + " this column"
    if source >= FIRST_CELL and not use:
        use = "frees a cell"
    text = "%s: %s." % (
        move_name(position, source, target, count),
        goal or use or later or "keeps the win in reach",
    )
    if stays:
        if held:
            return text + " %s stays out to hold %s." % (card_name(card), held)
        return text + (" The whole run must move." if count > 1 else " It can go home later.")
    if held and goal and target < FIRST_CELL:
        return text + " %s can then follow." % held
    return text
