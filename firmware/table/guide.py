"""Help that needs no solver: what guide mode lights, and what is said about held cards."""

from engine import const
from engine.position import FIRST_CELL, HOME, pile_of, top
from engine.rules import capacity, check, run_length, run_onto
from firmware.draw.art import GOLDEN, GREEN
from firmware.saves import state as saved
from firmware.table.marks import light

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.play.play import Play
    from firmware.table.cursor import Cursor

_COACHED_MOVES = const(10)


def movable(position: bytearray) -> list[int]:
    """Lights for the cards that can go home or onto a card. Nearly any can be parked."""
    lights = []
    for source in range(HOME):
        if check(position, source, HOME) > 0:
            lights.append(light(top(position, source), GREEN))
    for target in range(FIRST_CELL):
        base = top(position, target)
        # Flipping one suit bit gives a suit of the other colour.
        for card in (base - 4 ^ 1, base - 4 ^ 2) if base >= 4 else ():
            source = pile_of(position, card)
            count = source < HOME and run_onto(position, source, target)
            if count and top(position, source, count) == card and count <= capacity(position):
                if light(card, GREEN) not in lights and light(card, GOLDEN) not in lights:
                    lights.append(light(card, GOLDEN))
    return lights


def advice(play: "Play", cursor: "Cursor") -> str:
    """What the frames cannot show about the cards that have been picked up."""
    position = play.game.position
    for target in cursor.targets:
        if target < FIRST_CELL and top(position, target) < 0:
            if min(run_length(position, cursor.pile), capacity(position, target)) > 1:
                return "At the empty column, Up and Down choose how many go."
    newcomer = play.game.moves < _COACHED_MOVES and play.state.statistics[saved.PLAYED] < 2
    if newcomer and len(cursor.targets) > 1:
        return "Left and Right choose the place. [A] puts down, and [B] lets go."
    return ""
