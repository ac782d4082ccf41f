"""A greedy player that looks one move ahead and never undoes. How it fares measures a deal."""

from random import Random

from engine.cards import rank
from engine.game import Game
from engine.position import FIRST_CELL, HOME, cards, height, shift, top
from engine.rules import check, destinations, is_won

_PATIENCE = 150  # moves
_WHIM = 2.0  # The most that chance adds to a move's score, so that the tries differ.
# Which column or cell a card lies in does not make a position new.
_ANY_PILE = bytes([*range(52), *[52] * 8, *[53] * 4, *range(64, 256)])


def _score(position: bytearray) -> int:
    """Room is good. A card on a lower one is bad, and so is one on a card that could go home."""
    homes = [top(position, HOME + suit) for suit in range(4)]
    wanted = [suit if card < 0 else card + 4 for suit, card in enumerate(homes)]
    score = -4 * sum(top(position, cell) >= 0 for cell in range(FIRST_CELL, HOME))
    for column in range(FIRST_CELL):
        pile = cards(position, column)
        score += -2 * len(pile) if pile else 3
        lowest = 13
        for place, card in enumerate(pile, 1):
            if rank(card) > lowest:
                score -= 2
            else:
                lowest = rank(card)
            if card in wanted:
                score -= len(pile) - place
    return score


def play(number: int, cells: int, chance: Random) -> int:
    """How many cards one try brings home: 52 for a win."""
    game = Game(number, cells=cells)
    position = game.position
    seen = set()
    while game.moves < _PATIENCE and not is_won(position):
        options = []
        for source in range(HOME):
            for target in destinations(position, source):
                after = bytearray(position)
                shift(after, source, target, check(position, source, target))
                layout = bytes(after[:52]).translate(_ANY_PILE)
                if layout not in seen:
                    options.append(
                        (_score(after) + _WHIM * chance.random(), source, target, layout)
                    )
        if not options:
            break
        _, source, target, layout = max(options)
        seen.add(layout)
        game.move(source, target)
    return sum(height(position, pile) for pile in range(HOME, HOME + 4))


def measure(number: int, cells: int, tries: int, seed: int = 0) -> tuple[float, float]:
    """The share of tries won, and the mean number of cards brought home."""
    chance = Random(f"{number} {seed}")
    results = [play(number, cells, chance) for _ in range(tries)]
    return results.count(52) / tries, sum(results) / tries
