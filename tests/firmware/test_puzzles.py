"""Puzzles as they are played. tests/book/test_puzzles.py proves them."""

import pytest

from engine.history import decode
from firmware.play import puzzles
from tests.firmware.inspector import assert_fresh
from tests.firmware.player import NAMES, Player
from tools.routes import fail_the_puzzle

HOME_GOAL = next(n for n in range(31, 99) if puzzles.read(n)[1] < 52)


def solve(player):
    for move in puzzles.read(player.report()["puzzle"]["number"])[2]:
        player.move(*decode(move)).land()
    return player


def level(player):
    return (player.report()["puzzle"]["number"] - 1) % 10 + 1


def at_level(wanted, **options):
    player = Player(1, **options).pick("Puzzles")
    for _ in range(wanted - 1):
        solve(player).pick("Next puzzle")
    return player


def test_the_table_shows_the_goal_marks_its_card_and_counts_down():
    _, card, moves = puzzles.read(HOME_GOAL)
    player = Player(puzzle=HOME_GOAL)
    assert f"home in {len(moves)}." in player.words and player.lit("green") == {NAMES[card]}
    assert f"{len(moves)} moves left" in player.words
    assert f"{len(moves) - 1} move" in player.move(*decode(moves[0])).land().words
    assert f"{len(moves)} moves left" in player.do("b").words
    assert_fresh(player.app)
    assert solve(player).report()["puzzle"] == {"number": HOME_GOAL, "state": "solved"}


def test_the_hinted_card_stays_yellow_while_it_is_also_a_place_for_the_held_one():
    player = Player(puzzle=3).do("settle select").go_to(0).do("a wait:50")
    assert "yellow card" in player.message and player.lit("yellow") == {"6H"}
    assert_fresh(player.app)
    assert player.do("b").lit("yellow") == {"6H"}


@pytest.mark.parametrize("number", range(1, 1201, 97))
def test_two_hints_give_each_move_whatever_the_settings(number):
    player = Player(1, autoplay=False, cells=2)
    player.app.stage.start("puzzle", number)
    player.do("settle")
    while player.screen == "table":
        assert len(player.do("select").lit("yellow")) == 1 and not player.cursor.targets
        player.do("select a")
    assert player.screen == "puzzle_solved"


def test_a_first_try_moves_the_player_up_and_a_failure_down():
    player = at_level(4)
    assert level(player) == 4 and player.statistics["puzzles_solved"] == 3
    assert fail_the_puzzle(player).report()["puzzle"]["state"] == "failed"
    assert level(solve(player.pick("Try again")).pick("Next puzzle")) == 3


@pytest.mark.parametrize("aid", ["select", "first b", "first choose:restart"])
def test_a_puzzle_solved_with_a_hint_or_a_second_try_keeps_the_level(aid):
    player = at_level(3)
    if "first" in aid:
        player.move(*decode(puzzles.read(player.report()["puzzle"]["number"])[2][0])).land()
    assert level(solve(player.do(aid.replace("first", ""))).pick("Next puzzle")) == 3


def test_neither_solving_it_again_nor_watching_the_answer_counts():
    player = solve(Player(1).pick("Puzzles"))
    assert solve(player.do("start choose:restart")).statistics["puzzles_solved"] == 1
    fail_the_puzzle(player.pick("Next puzzle")).pick("Watch the answer")
    player.wait_until(lambda: player.screen == "puzzle_failed")
    assert solve(player.pick("Try again")).statistics["puzzles_solved"] == 1


def test_none_repeats_until_its_level_is_used_up():
    player, count = Player(1), puzzles.count() // 10
    numbers = [player.pick("Puzzles").report()["puzzle"]["number"] for _ in range(count + 1)]
    assert len(set(numbers)) == count and numbers[-1] == numbers[0]


def test_the_level_and_the_count_are_saved_and_the_game_is_untouched(tmp_path):
    player = Player(1, data_dir=tmp_path).moves("6a 6b").do("settle")
    before = player.report()
    solve(solve(player.pick("Puzzles")).pick("Next puzzle"))
    before["statistics"]["puzzles_solved"] = 2
    resumed = player.idle(3000).power_cut()
    assert resumed.report() == player.pick("Leave puzzles").do("settle").report() == before
    assert "Puzzles level 3, 2 solved" in resumed.pick("Statistics").lines


def test_a_power_cut_takes_back_neither_a_hint_nor_a_failure(tmp_path):
    player = at_level(3, data_dir=tmp_path).do("select select")
    seen = player.report()["puzzle"]
    player = player.power_cut().pick("Puzzles")
    assert player.report()["puzzle"] != seen
    assert level(fail_the_puzzle(player).power_cut().pick("Puzzles")) == 2


def test_an_easy_puzzle_by_number_does_not_raise_the_level_nor_a_hard_one_lower_it(tmp_path):
    stores = Player(1, data_dir=tmp_path).idle(2000).device.stores
    for number, play in (1, solve), (1, solve), (1, solve), (9, fail_the_puzzle):
        play(Player(stores=stores, puzzle=number)).idle(2000)
    assert level(Player(stores=stores).pick("Puzzles")) == 2


@pytest.mark.parametrize("finish", [solve, fail_the_puzzle])
def test_the_table_of_a_puzzle_that_is_over_says_how_to_go_on(finish):
    player = Player(puzzle=HOME_GOAL)
    finish(player)
    panel = player.screen
    assert player.do("start").screen == "table" and "Press A to go on." in player.words
    assert player.do("a").screen == panel
