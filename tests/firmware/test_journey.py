"""The journey."""

import pytest

from firmware.play import book
from tests.firmware.inspector import assert_text_is_clear
from tests.firmware.player import Player

STAGES = [book.journey(step) for step in range(1, 101)]


def look_at(player, number):
    """Open the map, and go to a deal."""
    if player.screen != "journey":
        player.pick("Journey")
    player.tap("up" * ("A few words" in player.message))
    return player.repeat("right", lambda: f"\n{number}. Deal" in player.message)


def open_steps(stars):
    """By what the map says of each."""
    player = Player(1)
    for step, earned in stars.items():
        player.state.stars[(step - 1) // 2] |= earned << 4 * ((step - 1) % 2)
    return {n for n in range(1, 101) if "to open it" not in look_at(player, n).message}


def play(player, number):
    look_at(player, number).do("a")
    return player.pick("New game") if player.screen == "confirm" else player


def stars(player, number):
    return "".join(letter for letter in look_at(player, number).lines[-2] if letter in "*_")


def win(player, over_par):
    """By the book's line, with par set so that this is so many moves over it."""
    player.state.par = book.best(player.game.deal, player.game.cells) - over_par
    return player.play_well(99).land()


def test_each_deal_comes_with_its_cells_and_its_fixed_par():
    player = Player(1)
    player.state.stars[:] = b"\x11" * 50
    for number in (1, 57, 90, 96, 100):
        deal, cells = STAGES[number - 1]
        par = book.best(deal, cells) * 4 // 3
        assert f"{number}. Deal {deal}" in look_at(player, number).words
        report = player.tap("a").report()
        assert (report["deal"], report["cell_count"], report["par"]) == (deal, cells, par)
    assert player.toggle("Autoplay").report()["par"] == par


def test_a_few_deals_ahead_are_open_and_any_win_opens_one_more():
    player = Player(1)
    assert play(player, 5).screen == "journey"
    assert "Win 1 more deal to open it." in player.lines
    play(player, 4).win().pick("Journey")
    assert play(player, 6).screen == "journey"
    assert play(player, 5).game.deal == STAGES[4][0]


def test_a_clean_win_at_par_earns_three_stars_that_outlive_a_power_cut_and_a_reset(tmp_path):
    player = win(play(Player(1, data_dir=tmp_path), 1), over_par=0)
    assert "You win! ***" in player.lines
    player = player.power_cut().land()
    assert stars(player, 1) == "***"
    assert "The journey * 3 of 300" in player.lines
    assert stars(player, 2) == "___"
    player.do("b").pick("Statistics", "Reset", "Reset").do("b")
    assert stars(player, 1) == "***"


def test_stars_add_up_over_the_tries():
    player = win(play(Player(1), 2).do("select settle b"), over_par=0)
    assert stars(player, 2) == "*__"
    win(play(player, 2), over_par=0)
    win(play(player, 2), over_par=1)
    assert "You win! **_" in player.lines
    assert stars(player, 2) == "***"


def test_the_same_deal_by_number_earns_no_star():
    player = Player(STAGES[0][0]).win().pick("New game")
    assert stars(player, 1) == "___"


def test_a_game_under_way_is_still_the_journeys_after_a_power_cut(tmp_path):
    player = play(Player(1, data_dir=tmp_path), 3).do("a a").idle(3000).power_cut()
    assert player.pick("Journey").do("a").game.moves == 1, "choosing it goes on with it"
    assert stars(player.do("b").win(), 3).startswith("**")


def test_choosing_the_game_under_way_leaves_practice_for_it():
    player = play(Player(1), 3).do("a a").pick("Help", "Learn by playing", "Journey").do("a")
    assert (player.game.deal, player.game.moves) == (STAGES[2][0], 1)


def test_the_map_shows_the_stars_and_takes_clicks():
    player = Player(1).pick("Journey")
    left, top, width, height = player.app.screen.place(1)
    box, pictures = (left, top, left + width, top + height + 9), set()
    for earned in (0, 1, 3, 7):
        player.state.stars[0] = earned << 4
        pictures.add(player.do("b a").image().crop(box).tobytes())
    assert len(pictures) == 4
    assert player.click_item(2).game.deal == STAGES[2][0]


def test_a_chapters_last_deal_is_open_with_its_first_and_an_unaided_win_opens_the_next():
    assert open_steps({}) == {1, 2, 3, 4, 10}
    assert not open_steps({10: 1}) & {11, 20}
    assert open_steps({10: 3}) >= {11, 14, 20} and 21 not in open_steps({10: 3})
    assert open_steps(dict.fromkeys(range(10, 100, 10), 3)) >= {91, 100}


@pytest.mark.parametrize("won", [1, 7, 30, 96])
def test_no_deal_that_the_second_release_had_open_is_closed(won):
    assert open_steps(dict.fromkeys(range(1, won + 1), 1)) >= set(range(1, won + 5))


def test_each_chapter_has_a_name_and_advice_with_cards(board):
    player, titles = Player(1, board).pick("Journey").do("down down"), set()
    for chapter in range(1, 11):
        assert f" {chapter}. " in player.lines[1]
        assert player.do("a").screen == "help_page" and player.message.count(".") > 1
        titles.add(player.lines[0])
        player.repeat("a", lambda: player.screen == "journey" or assert_text_is_clear(player.app))
        player.do("right")
    assert len(titles) == 10 and player.game.deal == 1


def test_the_table_and_the_win_say_which_step_it_is():
    player = play(Player(1), 3)
    assert "Step 3" in player.words and "Step 3" in player.win().words


def test_stars_of_the_old_rules_stay():
    player = Player(1)
    player.state.stars[0] = 0b101  # won at par with help
    assert stars(play(player, 1).do("select b").win(), 1) == "*_*"
