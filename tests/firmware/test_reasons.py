"""Each reason that a hint gives is checked against what its line then does."""

import re
from collections import Counter

import pytest

from engine.game import Game
from engine.history import decode
from engine.position import cards
from engine.solver import ASKED_LIMIT, WINNABLE, Solver
from firmware.play.reasons import explain

SENTENCES = r"(.*?)(?:: (.*?))?\.(?: (.*)\.)?"
CARD = r"((?:10|[2-9AJQK])[♣♦♥♠])"
NAMES = [rank + suit for rank in "A 2 3 4 5 6 7 8 9 10 J Q K".split() for suit in "♣♦♥♠"]


class Story:
    """A line, played by a real game, as the piles of card names after each move."""

    def __init__(self, deal, autoplay):
        game, solver = Game(deal, autoplay), Solver()
        solver.start(game.position, autoplay, ASKED_LIMIT)
        while not (verdict := solver.step()):
            pass
        self.line = list(solver.line[: solver.length]) if verdict == WINNABLE else []
        self.positions = [bytearray(game.position)]
        for move in self.line:
            assert game.move(*decode(move))
            self.positions.append(bytearray(game.position))
        self.tables = [
            [[NAMES[card] for card in cards(position, pile)] for pile in range(16)]
            for position in self.positions
        ]

    def move(self, index):
        """Its source and target, the cards that it takes, and the card that they land on."""
        source, target, count = decode(self.line[index])
        table = self.tables[index]
        return source, target, table[source][-count:], (table[target] or [None])[-1]

    def home_at(self, card):
        return next(n for n, table in enumerate(self.tables) if card in sum(table[12:], []))

    def later(self, index, most=6):
        return [self.move(n) for n in range(index + 1, min(len(self.line), index + most))]


def check_move(story, index, text):
    _, target, run, base = story.move(index)
    place = "home" if target >= 12 else "to a cell" if target >= 8 else f"onto {base}"
    assert text == f"{run[0]} {place if base or target >= 8 else 'to an empty column'}"


def check_purpose(story, index, text):
    source, _, run, _ = story.move(index)
    left = story.tables[index][source][: -len(run)]
    text, _, when = text.partition(" in ") if re.search(r" in \d+$", text) else (text, "", "1")
    last = index + int(when) - 1  # the move that does it
    if found := re.fullmatch(f"frees {CARD}", text):
        assert found[1] in left and story.home_at(found[1]) == last + 1
    elif found := re.fullmatch(r"(?:(\d) more moves? )?empt(?:y|ies) this column", text):
        heights = [len(table[source]) for table in story.tables[index + 1 :]]
        assert source < 8 and heights.index(0) == int(found[1] or 0)
    elif found := re.fullmatch(f"makes a place for {CARD}", text):
        _, target, moved, base = story.move(last)
        assert (moved[0], base) == (found[1], run[-1]) and target < 8
    elif found := re.fullmatch(f"uncovers {CARD} for {CARD}", text):
        assert left[-1] == found[1]
        assert found.groups() in [(base, moved[0]) for _, _, moved, base in story.later(index)]
    elif found := re.fullmatch(f"frees a cell(?: for {CARD})?", text):
        parked = [moved[0] for _, target, moved, _ in story.later(index) if 8 <= target < 12]
        assert 8 <= source < 12 and found[1] in [None, *parked[:1]]
    elif found := re.fullmatch(f"lets {CARD} move", text):
        assert found[1] in left and story.move(last)[2][0] == found[1]
    elif found := re.fullmatch(f"lets {CARD} go home", text):
        assert story.home_at(found[1]) == index + 1 and found[1] not in run
    else:
        assert not text
    assert last - index < 6, "a purpose lies within a few moves"


def check_choice(story, index, text):
    _, target, run, _ = story.move(index)
    later = story.later(index, len(story.line))
    holds = [moved[0] for _, pile, moved, base in later if base == run[-1] and pile < 8]
    card = NAMES.index(run[-1])
    if target < 12 and len(story.tables[index][12 + card % 4]) == card // 4:
        assert text == (f"{run[-1]} stays out to hold {holds[0]}" if holds else "")
    elif found := re.fullmatch(f"(?:{CARD}|The empty column) is kept for {CARD}", text):
        landings = [(base, moved[0]) for _, pile, moved, base in later if pile < 8]
        assert found.groups() in landings
        assert found[1] in [(column or [None])[-1] for column in story.tables[index][:8]]
    elif found := re.fullmatch(f"{CARD} stays free to move", text):
        pile = next(n for n in range(8) if story.tables[index][n][-1:] == [found[1]])
        assert any(found[1] not in table[pile] for table in story.tables[index : index + 7])
    else:
        assert not text


@pytest.mark.parametrize(("deals", "autoplay"), [(range(1, 201), True), (range(201, 241), False)])
def test_each_reason_is_what_the_line_does(deals, autoplay):
    kinds = Counter()
    for deal in deals:
        story = Story(deal, autoplay)
        for index in range(len(story.line)):
            text = explain(story.positions[index], story.line[index:], autoplay)
            move, purpose, choice = re.fullmatch(SENTENCES, text).groups("")
            check_move(story, index, move)
            check_purpose(story, index, purpose)
            check_choice(story, index, choice)
            kinds.update(re.findall("frees|empt|place|uncovers|lets|hold|kept|stays free", text))
    assert len(kinds) == 8
