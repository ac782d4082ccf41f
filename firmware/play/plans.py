"""Plans: ways to win that hold whichever cell or column is used, with autoplay or without.

A plan leaves out safe cards' moves home. Each of its steps is `card | base << 8`: the card goes,
with all that lies on it, onto the base. That is a card, or FLOOR plus the first pile of a kind.
"""

from engine import const
from engine.history import apply, decode, encode
from engine.position import FIRST_CELL, FLOOR, HOME, is_free, pile_of, top
from engine.rules import check, destinations, is_won, next_home, settled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from firmware.play.advisor import Advisor

# A line of the book is a row of four-bit codes. One below HOME is a pile, whose cards go to the
# first of their destinations. From HOME up, a code first passes over one, two or three of those.
IN_FULL = const(15)  # The source, the target and the count follow.


def step_of(position: bytearray, move: int) -> int:
    source, target, count = decode(move)
    base = position[FLOOR + target]
    if target >= FIRST_CELL:
        base = FLOOR + (HOME if target >= HOME else FIRST_CELL)
    elif base >= FLOOR:
        base = FLOOR
    return top(position, source, count) | base << 8


def move_of(position: bytearray, step: int) -> int:
    """The step as a move of engine.history, or 0 if it is illegal."""
    card, base = step & 255, step >> 8
    source = pile_of(position, card)
    count = (card >> 2) - (position[FLOOR + source] >> 2) + 1
    if base == FLOOR + HOME:
        target = HOME + (card & 3)
    elif base >= FLOOR:
        target, end = (0, FIRST_CELL) if base == FLOOR else (FIRST_CELL, HOME)
        while not is_free(position, target):
            target += 1
            if target == end:
                return 0
    else:
        target = pile_of(position, base)
        if target >= FIRST_CELL or top(position, target) != base:
            return 0
    if count < 1 or top(position, source, count) != card:
        return 0
    return encode(source, target, count) if check(position, source, target, count) == count else 0


def play_out(position: bytearray, plan: "Sequence[int]", autoplay: bool) -> "Iterator[int]":
    """The moves that follow a plan, and then send home all that can go. `position` follows them."""
    index = 0
    while True:
        planned = move_of(position, plan[index]) if index < len(plan) else 0
        source = next_home(position, index < len(plan))
        # Autoplay waits for the player's first move, which may as well be the planned one.
        if planned and (autoplay or source < 0):
            move = planned
            index += 1
        elif source >= 0:
            safe = next_home(position)
            source = safe if safe >= 0 else source
            move = encode(source, HOME + (top(position, source) & 3), 1)
        else:
            return
        apply(position, move)
        if autoplay:
            position[:] = settled(position)
        yield move


def read_line(position: bytearray, line: bytes) -> "Iterator[int]":
    """The steps of a line of the book, as far as they are legal. `position` follows them."""
    codes = [byte >> shift & 15 for byte in line for shift in (4, 0)]
    at = 0
    try:
        while True:
            passed = codes[at] - HOME + 1 if HOME <= codes[at] < IN_FULL else 0
            if codes[at] == IN_FULL:
                source, target, count = codes[at + 1 : at + 4]
                at += 4
            else:
                at += 2 if passed else 1
                source = codes[at - 1]
                target, count = destinations(position, source)[passed], 0
            count = check(position, source, target, count)
            if count < 0:
                return
            if target >= HOME:
                target = HOME + (top(position, source) & 3)
            step = step_of(position, encode(source, target, count))
            apply(position, encode(source, target, count))
            position[:] = settled(position)
            yield step
    except (IndexError, ValueError):
        return  # The line's end, or damage.


def open_book(advisor: "Advisor") -> "Iterator[None]":
    """A chore: read the game's line, and keep it if it wins under the rules."""
    from firmware.play import book

    game = advisor.game
    position = settled(game.opening)
    plan, keys = [], [advisor.key(position)]
    for step in read_line(position, book.line(game.deal, game.cells)):
        plan.append(step)
        keys.append(advisor.key(position))
        yield
    if is_won(settled(position, False)):
        advisor.plan, advisor.keys = plan, keys
    advisor.has_book = False
    yield from join(advisor)


def join(advisor: "Advisor") -> "Iterator[None]":
    """A chore: if the position lies on the book's line, have the advisor follow that."""
    game, moves = advisor.game, []
    index = advisor.place_in_plan(game.position)
    if index >= 0:
        for move in play_out(bytearray(game.position), advisor.plan[index:], game.autoplay):
            moves.append(move)
            yield
        advisor.follow(moves)


def set_par(advisor: "Advisor", moves: "Sequence[int]") -> "Iterator[None]":
    """A chore: count a line that wins the saved game from its start, with autoplay."""
    position, count = bytearray(advisor.state.game.opening), 0
    for move in moves:
        before = settled(position)
        if is_won(settled(position, False)):
            count += not is_won(before)  # Finish
            break
        apply(position, move)
        position = settled(position)
        count += position != before
        yield
    advisor.state.par = max(1, count)
