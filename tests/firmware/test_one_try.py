"""One try, and attempts to get a second."""

import pytest

from engine.rules import destinations
from firmware.activities.one_try import deal_of
from firmware.play import book
from host_sim.cli import main
from tests.firmware.player import IMPOSSIBLE, Player, book_line


def begin(**options):
    return Player(1, **options).do("choose:one-try a")


def win(player):
    for move in book_line(player.game.deal):
        player.move(*move).land()
    assert player.screen == "won"
    return player.idle(600)


def streaks(player):
    return player.statistics["one_try_streak"], player.statistics["best_one_try_streak"]


def test_the_series_has_every_winnable_deal_once_and_mixes_the_grades():
    series = [deal_of(place) for place in range(1, 32000)]
    assert sorted(series) == [deal for deal in range(1, 32001) if deal != IMPOSSIBLE]
    assert {book.grade(deal) for deal in series[:30]} >= {0, 1, 2}
    assert begin(seed=1).game.deal == begin(seed=2, board="pygamer").game.deal == series[0]


def test_there_is_no_mark_coach_undo_or_restart_and_the_number_is_secret():
    player = begin().do("a a b select settle choose:statistics start")
    assert (player.game.moves, player.mark, player.report()["helped"]) == (1, None, False)
    assert "One try 1" in player.do("a b").words and player.report()["deal"] is None
    assert player.pick("Coach").screen == "menu" and "Restart" not in player.labels()
    seen = player.words + player.pick("New game").words + player.pick("Deal by number").message
    assert str(player.game.deal) not in seen and str(player.game.deal + 1) not in seen


def test_wins_make_a_streak_that_is_saved_and_the_number_shows_at_the_end(tmp_path):
    player = win(win(begin(data_dir=tmp_path)).pick("Next try"))
    assert f"One try 2 was deal {deal_of(2)}" in player.words
    assert streaks(player.power_cut()) == (2, 2)
    assert player.do("b").game.status == "won"


def test_a_power_cut_keeps_the_try_and_takes_no_move_back(tmp_path):
    player = begin(data_dir=tmp_path).do("a a wait:50")
    resumed = player.power_cut()
    assert resumed.game.position == player.game.position
    assert resumed.do("b select settle").game.moves == 1 and resumed.mark is None


def get_stuck(player):
    while player.screen == "table":
        position = player.game.position
        moves = [(pile, to) for pile in range(12) for to in destinations(position, pile)]
        player.move(*max(moves, key=lambda move: (move[0] < 8 <= move[1] < 12, move[0] < 8))).land()
        assert player.game.moves < 40
    return player


@pytest.mark.parametrize(
    "end",
    [
        get_stuck,
        lambda player: player.do("a a").pick("Give up", "Give up"),
        lambda player: player.do("a a").pick("New game", "Deal now", "Give up"),
    ],
    ids=["stuck", "given up", "left"],
)
def test_a_loss_ends_the_streak_and_offers_the_review_but_no_way_back(end, tmp_path):
    player = end(win(begin(data_dir=tmp_path)).pick("Next try"))
    assert (player.screen, streaks(player)) == ("one_try_over", (0, 1))
    position = bytes(player.game.position)
    assert player.pick("Review").do("settle up up a start b a a").state.game.position == position
    assert player.idle(3000).power_cut().do("b start choose:one-try a").game.deal == deal_of(3)


def test_leaving_before_the_first_move_ends_the_streak_too(tmp_path):
    player = win(begin(data_dir=tmp_path)).pick("Next try").idle(3000)
    assert streaks(Player(5, stores=player.device.stores)) == (0, 1)


def test_a_reset_of_the_statistics_deals_no_try_again():
    player = win(begin()).pick("Statistics", "Reset", "Reset").do("start").idle(600)
    assert player.pick("Next try").game.deal == deal_of(2)


def test_a_second_click_does_not_take_the_first_one_back():
    player = begin().do("click:7D")
    position = bytes(player.game.position)
    assert "no undo" in player.do("click:7D click:7D").message
    assert (player.game.position, player.game.moves) == (position, 1)


def test_neither_an_export_nor_a_backup_tells_the_number(tmp_path, capsys):
    begin(data_dir=tmp_path).do("a a wait:2000")
    for words in (["export"], ["backup", str(tmp_path / "backup")]):
        assert main([*words, "--data-dir", str(tmp_path)]) == 0
        assert str(deal_of(1)) not in capsys.readouterr().out
