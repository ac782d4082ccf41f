"""Find a card: a mode that lights up the next cards for home, or those that fit a chosen one."""

from engine.position import FIRST_CELL, FLOOR, HOME, height, pile_of, top
from firmware import events
from firmware.draw.art import CURSOR, GOLDEN, GREEN, PINK
from firmware.play.words import card_name
from firmware.table.marks import NOTICE, SOURCE, light
from firmware.table.modes.mode import FELT, Mode


def related(position: bytearray, card: int) -> tuple[list[int], str]:
    """What to light for a card, or from FLOOR up for the foundations; and the words for it."""
    groups: tuple[tuple[str, int, list[int]], ...]
    if card >= FLOOR:
        tops = [top(position, HOME + suit) for suit in range(4)]
        wanted = [suit if tops[suit] < 0 else tops[suit] + 4 for suit in range(4)]
        groups = (("Next for home:", GREEN, wanted),)
    else:
        # Flipping one suit bit gives a suit of the other colour.
        name = card_name(card)
        groups = (
            (name + " fits on", PINK, [card + 4 ^ 1, card + 4 ^ 2]),
            (name + " takes", GOLDEN, [card - 4 ^ 1, card - 4 ^ 2]),
        )
    lights, text = [], ""
    for name, tint, found in groups:
        found = [one for one in found if 0 <= one < FLOOR and pile_of(position, one) < HOME]
        lights += [light(one, tint) for one in found]
        text += "%s %s. " % (name, " ".join([card_name(one) for one in found]) or "no card")
    return lights, text.strip()


class Find(Mode):
    """The arrows roam over every card. Above a column is a free cell, or the foundations."""

    card = FLOOR
    pile = 0
    _moved = False

    def handle(self, intent: int) -> bool:
        if not events.is_arrow(intent):
            self.table.use()
            return intent == events.A or events.is_back(intent)
        position, card, pile = self.play.game.position, self.card, self.pile
        depth = 0  # from the column's floor; 0 is above it
        while card < FLOOR and pile_of(position, card) < FIRST_CELL:
            card = position[card]
            depth += 1
        if events.is_sideways(intent):
            self.pile = pile = (pile + events.step(intent)) % FIRST_CELL
        size = height(position, pile)
        if events.is_sideways(intent):
            depth = min(depth or 1, size)
        else:
            depth = (depth + events.step(intent)) % (size + 1)
        if depth:
            card = top(position, pile, size + 1 - depth)
        else:
            card = top(position, FIRST_CELL + pile) if pile < 4 else -1
        self.card = card if card >= 0 else FLOOR
        self._moved = True
        return True

    def click(self, card: int) -> bool:
        if card == FELT:
            self.table.use()
        else:
            pile = pile_of(self.play.game.position, card)
            self.card = card if card < FLOOR and pile < HOME else FLOOR
            self.pile = pile % FIRST_CELL
            self._moved = True
            self.table.mark()
        return True

    def lights(self) -> list[int]:
        return related(self.play.game.position, self.card)[0]

    def point(self) -> None:
        table, position, card = self.table, self.play.game.position, self.card
        text = related(position, card)[1]
        if not self._moved:
            pointing = table.stage.pointing
            text += " Click any card." if pointing else " Arrows choose a card. [B] ends."
        table.say(text, True)
        table.marks.unframe(SOURCE)
        if card < FLOOR:
            pile, count = pile_of(position, card), 1
            while top(position, pile, count) != card:
                count += 1
            table.marks.frame(NOTICE, CURSOR, pile, count, count > 1)
