"""Playing with the buttons."""

import re

import pytest

from engine.deals import deal
from engine.position import HOME, height
from tests.firmware.inspector import assert_fresh
from tests.firmware.player import Player, case


def test_a_whole_deal_is_won_with_buttons(board):
    player = Player(5, board).win()
    assert (player.screen, player.game.status) == ("won", "won")
    assert f"{player.game.moves} moves" in player.words
    assert player.statistics.items() >= {"played": 1, "won": 1, "won_without_help": 1}.items()


def test_the_cursor_starts_on_column_one_and_wraps():
    player = Player(1)
    assert player.cursor.pile == 0
    assert player.do("left").cursor.pile == 7
    assert player.do("right right").cursor.pile == 1


def test_up_climbs_a_run_and_then_goes_to_the_cells():
    player = Player(case("run-limit"))
    assert player.do("up up up up").cursor.count == 5
    assert player.do("up").cursor.pile == 8
    assert player.do("left").cursor.pile == 10, "the empty cell is passed over"
    assert player.do("down").cursor.pile == 0


def test_destinations_come_best_first_and_wrap():
    player = Player(case("run-limit")).do("a")
    offers = []
    for _ in range(5):
        offers.append((player.cursor.target, player.cursor.count))
        player.do("right")
    assert offers == [(HOME + 2, 1), (1, 3), (7, 2), (11, 1), (HOME + 2, 1)]


def test_the_cursor_stays_at_the_source():
    assert Player(1).moves("3a").cursor.pile == 2


@pytest.mark.parametrize(("presses", "moved"), [("", 2), ("down", 1), ("up", 2), ("down up", 2)])
def test_up_and_down_choose_how_many_go_to_an_empty_column(presses, moved):
    player = Player(case("run-limit"), autoplay=False).do("a right right")
    assert "Up and Down" in player.message
    player.do(presses + " a")
    assert height(player.game.position, 7) == moved


def test_a_run_over_the_limit_names_the_run_the_place_the_limit_and_the_cure():
    player = Player(case("run-limit")).do("up up up up a")
    assert player.message == "Q♥ onto K♠ moves 5 cards, but the limit is 4: free a cell first."


def test_no_refusal_is_shown_while_a_card_that_can_move_is_held():
    player = Player(case("held-card"), autoplay=False).go_to(6).do("a")
    assert player.cursor.target == HOME + 2
    for _ in player.cursor.targets:
        assert not re.search("Only|needs|may move", player.words)
        player.do("right")
    assert player.do("a").report()["foundations"]["H"] == 5


def test_a_card_with_nowhere_to_go_says_what_it_needs():
    player = Player(1).moves("2a 2b 2c 8d").go_to(2).do("a")
    assert player.message == "2♥ needs a black 3 or a free cell."
    assert not player.cursor.targets


def test_b_lets_go_and_holding_it_does_not_go_on_to_undo():
    player = Player(1).moves("6a").do("a hold:b:1500")
    assert (player.game.moves, player.cursor.targets) == (1, ())


def test_undo_brings_automatic_moves_back_and_stops_at_the_deal():
    player = Player(1).moves("6a 6b")
    assert player.report()["foundations"] == {"C": 2, "D": 0, "H": 0, "S": 1}
    player.do("b settle wait:2000")
    assert (player.game.moves, player.report()["foundations"]["C"]) == (1, 0)
    player.do("b b b b b")
    assert (player.game.moves, player.game.position) == (0, deal(1))
    assert player.message == "Nothing to undo."


def test_holding_b_repeats_undo_and_holding_select_repeats_redo():
    player = Player(1).moves("6a 6b 1b")
    played = bytes(player.game.position)
    assert player.do("hold:b:900").game.moves == 0
    assert player.do("hold:select:500").game.moves == 1
    assert player.do("hold:select:900").game.position == played
    assert not player.state.helped, "a long Select is no hint"


def test_an_arrow_repeats_when_held():
    assert Player(1).do("hold:right:300").cursor.pile == 1
    assert Player(1).do("hold:right:650").cursor.pile == 4


def test_a_press_during_an_animation_acts_in_the_same_turn():
    player = Player(1)
    player.tap("a a")
    assert player.app.animating
    player.tap("right")
    assert player.cursor.pile == 1
    player.tap("a a")
    assert player.game.moves == 2


def test_undo_during_an_animation_leaves_a_true_screen():
    player = Player(1).moves("6a")
    before = bytes(player.game.position)
    player.tap("a a")
    player.wait(150)
    assert player.app.animating
    player.tap("b")
    assert player.game.position == before
    assert_fresh(player.do("settle").app)


def test_a_run_travels_card_by_card_through_the_cells():
    player = Player(case("run-limit"), autoplay=False).do("a right")
    player.tap("a")
    seen = set()
    while player.app.animating:
        seen.add(tuple(height(player.table.view.shown, pile) for pile in (1, 7, 11)))
        player.wait(10)
    assert {(2, 1, 0), (2, 1, 1), (3, 1, 1), (5, 0, 0)} <= seen


def test_with_animation_off_a_move_is_drawn_in_its_own_turn():
    player = Player(1).toggle("Animation", "Animation")
    player.tap("a a")
    assert player.table.view.shown == player.game.position
    assert not player.table.motion


@pytest.mark.parametrize("autoplay", [True, False])
def test_finish_is_offered_and_is_one_move(autoplay):
    player = Player(case("finish"), autoplay=autoplay).do("settle")
    assert "Finish" in player.message
    assert (player.do("a").screen, player.game.moves) == ("won", 1)
    assert player.do("b").game.position == case("finish")


def test_any_move_finishes_the_game_under_autoplay_only():
    assert Player(case("finish")).do("right a a").screen == "won"
    player = Player(case("finish"), autoplay=False).do("settle right a a")
    assert player.game.status == "playing"
    assert "Finish" in player.message
    assert player.do("left").pick("Finish").screen == "won"


def test_the_ace_at_the_end_of_the_tallest_column_can_be_picked(board):
    player = Player(case("tallest-column"), board, autoplay=False).do("a a")
    assert player.report()["foundations"]["S"] == 1
    assert_fresh(player.app)


def test_a_stuck_game_says_so_and_offers_ways_out():
    player = Player(1).moves("1a 2b 3c 4d")
    assert player.screen == "stuck"
    assert {"Undo", "Restart", "New game"} <= set(player.labels())
    assert player.pick("See the table").screen == "table"
    assert "No move is left" in player.message
    assert player.do("select").pick("Undo").game.moves == 3
