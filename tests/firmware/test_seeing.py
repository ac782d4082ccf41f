"""Find a card, and guide mode."""

import pytest

from engine.deals import deal
from engine.position import FIRST_CELL, cards
from tests.firmware.inspector import assert_fresh
from tests.firmware.player import NAMES, Player, case

RANKS = "A23456789TJQK"


def neighbours(name, step):
    """The cards of the other colour, a rank higher or lower."""
    rank = RANKS.index(name[0]) + step
    return {RANKS[rank] + suit for suit in ("CS" if name[1] in "DH" else "DH") if 0 <= rank < 13}


def assert_lights_what_fits(player, name):
    assert (player.lit("pink"), player.lit("yellow")) == (neighbours(name, 1), neighbours(name, -1))
    assert not player.lit("green")


def test_find_starts_with_the_next_cards_for_home():
    player = Player(1).pick("Find a card")
    assert player.lit("green") == {"AC", "AD", "AH", "AS"}
    player.do("b").moves("6a 6b").pick("Find a card")
    assert player.lit("green") == {"3C", "AD", "AH", "2S"}
    assert "3♣ A♦ A♥ 2♠" in player.words


def test_the_arrows_reach_every_card_of_the_tableau():
    player = Player(1).pick("Find a card")
    for pile in range(FIRST_CELL):
        for card in cards(deal(1), pile):
            assert_lights_what_fits(player.tap("down"), NAMES[card])
        assert len(player.tap("down").lit("green")) == 4
        player.tap("right up")


def test_the_pointer_chooses_any_card_and_moves_none():
    player = Player(1).pick("Find a card")
    for name in ("6S", "KD", "AH", "9C"):
        assert_lights_what_fits(player.do(f"click:{name}"), name)
    assert len(player.do("click:150,8").lit("green")) == 4
    assert player.game.moves == 0
    assert not player.do("click:80,105").lit("green"), "a click on the felt ends it"


def test_a_card_that_is_home_is_not_lit():
    player = Player(1).moves("6a 6b").pick("Find a card").do("click:2D")
    assert player.lit("yellow") == set()
    assert "takes no card" in player.message


def test_in_plain_play_a_click_on_a_buried_card_or_a_foundation_finds_too():
    player = Player(1).do("click:4C")
    assert_lights_what_fits(player, "4C")
    assert len(player.do("click:150,8").lit("green")) == 4
    assert (player.do("right").lit("green"), player.cursor.pile) == (set(), 1)


@pytest.mark.parametrize("leave", ["a", "b", "key:escape", "start start"])
def test_leaving_find_changes_nothing_and_it_is_no_help(leave):
    player = Player(1).moves("6a").pick("Find a card").do("down right " + leave)
    assert not player.lit("pink") | player.lit("yellow") | player.lit("green")
    assert (player.game.moves, player.cursor.targets, player.state.helped) == (1, (), False)
    assert_fresh(player.app)


def test_the_guide_marks_moves_home_and_onto_cards_and_no_parking():
    player = Player(1).toggle("Guide mode")
    assert (player.lit("green"), player.lit("yellow")) == (set(), set())
    player = Player(case("run-limit"), autoplay=False).toggle("Guide mode")
    legal = {"green": set(), "yellow": set()}
    columns = player.report()["columns"]
    ends = {column[-1] for column in columns if column}
    for pile in [*columns, *([cell] for cell in player.report()["cells"] if cell)]:
        for name in pile[:-5:-1]:  # One free cell and an empty column let four move.
            if name == pile[-1] and name[0] == "8":  # Every foundation has its seven.
                legal["green"].add(name)
            elif neighbours(name, 1) & ends:
                legal["yellow"].add(name)
            if name == pile[0] or pile[pile.index(name) - 1] not in neighbours(name, 1):
                break
    assert all(legal.values())
    assert {tint: player.lit(tint) for tint in legal} == legal


def test_with_a_card_held_the_guide_marks_its_other_good_places():
    player = Player(case("run-limit"), autoplay=False)
    assert (player.do("a").lit("pink"), player.lit("yellow")) == ({"7H"}, set())
    player.do("b").toggle("Guide mode").do("a")
    assert (player.lit("pink"), player.lit("yellow")) == ({"7H"}, {"JC"})
    assert (player.do("right").lit("pink"), player.lit("green")) == ({"JC"}, {"7H"})


def test_the_arrows_reach_a_card_in_a_free_cell():
    player = Player(1).moves("1a").pick("Find a card")
    assert player.do("down up").message.startswith("6♠ fits on")
    assert player.lit("pink") == {"7D", "7H"}
    assert player.do("right up").message.startswith("Next for home")
