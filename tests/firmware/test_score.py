"""Counted moves, best and par; what counts as help; and attempts to cheat."""

import re

import pytest

from engine.game import Game
from engine.history import LOST
from engine.rules import can_finish
from firmware.play import book
from tests.firmware.player import IMPOSSIBLE, UNBOOKED, Player, book_line, solve


def step_one(**options):
    return Player(1, **options).pick("Journey").do("a")


def offer(player):
    return player.cursor.pile, player.cursor.target, player.cursor.count


def waste(player, moves):
    """Move a card from cell to cell, and take it no further."""
    source, cell = player.cursor.pile, 8
    player.move(source, cell).land()
    for _ in range(moves - 1):
        player.shuttle(cell, 17 - cell)
        cell = 17 - cell
    return player.land()


@pytest.mark.parametrize("number", [1, 617, 1941, 31999])
@pytest.mark.parametrize("autoplay", [True, False])
def test_the_books_line_counts_as_best_whatever_the_autoplay(number, autoplay):
    player, best = Player(number, autoplay=autoplay).play_well(99), book.best(number, 4)
    assert (player.report()["counted_moves"], player.report()["par"]) == (best, best + best // 3)
    assert f"{best} moves ` par {best + best // 3} ` best {best}" in player.lines
    assert "You matched the best known!" in player.lines


def test_the_win_says_when_best_is_beaten_and_offers_another_try():
    player = Player(1)
    player.app.play.activity.best += 1
    assert "You beat the best known!" in player.play_well(99).lines
    player.idle(600).pick("Try again")
    assert (player.game.deal, player.report()["counted_moves"]) == (1, 0)
    assert player.play_well(99).statistics["won"] == 2


def test_a_move_that_autoplay_would_make_is_free_and_its_undo_gives_nothing_back():
    player = Player(1, autoplay=False).moves("6a 6b 6h")
    assert (player.game.moves, player.report()["counted_moves"]) == (3, 2)
    assert [player.do("b").report()["counted_moves"] for _ in range(3)] == [2, 1, 0]


def test_on_a_deal_with_a_line_the_tick_the_par_and_the_hint_need_no_search(searches):
    player = Player(7058, cells=0)
    assert player.mark == "winnable" and "0 cells" in player.words and "Easy" not in player.words
    assert player.report()["par"] and offer(player.tap("select")) == book_line(7058, 0)[0]
    assert "guess" not in player.message and not searches


def test_a_player_who_has_left_the_books_line_can_rejoin_it(searches):
    line = book_line(1)
    source, cell, _ = line[0]
    player = Player(1).do("settle").shuttle(source, cell + 2).shuttle(cell + 2, cell)
    searches.clear()
    assert offer(player.tap("select")) == line[1] and not searches


@pytest.mark.parametrize("damage", [b"", b"\x00" * 20, b"\xff" * 20, "short"])
def test_without_a_sound_line_the_solver_does_the_job(monkeypatch, damage):
    line = book.line(1, 4)[:-3] if damage == "short" else damage
    monkeypatch.setattr("firmware.play.book.line", lambda *_: line)
    player = Player(1).do("select settle")
    assert offer(player) == solve(Game(1).position)[1][0]
    assert player.do("b").play_well(99).screen == "won"


def test_without_a_line_par_is_the_handhelds_own_with_autoplay_whatever_is_set(tmp_path):
    game = Game(UNBOOKED)
    for move in solve(game.position)[1]:
        if not can_finish(game.position):
            game.move(*move)
    assert game.status == "won" or game.finish()
    player = Player(UNBOOKED, data_dir=tmp_path, autoplay=False)
    assert player.report()["par"] is None
    par = player.toggle("Winnable mark").tap("a a").do("settle").report()["par"]
    assert par == game.moves - game.count_free()
    assert player.toggle("Autoplay").idle(10_000).power_cut().report()["par"] == par


def test_a_deal_with_no_win_has_no_par():
    player = Player(617, cells=1).do("settle")
    assert player.report()["par"] is None and "0 moves" in player.words


def test_the_mark_and_the_hint_agree_that_a_deal_is_impossible():
    player = Player(IMPOSSIBLE)
    assert "Impossible" in player.words and player.mark == "lost"
    assert player.do("select").screen == "lost"
    assert player.do("b a a").game.history.verdict(player.game.history.done) == LOST


def test_show_me_earns_one_star():
    player = step_one().pick("Show me").idle(200_000)
    assert (player.screen, player.report()["stars"]) == ("won", 1)


def test_show_me_gives_reasons_and_left_and_right_step_through_it():
    player = Player(1)
    hint = player.do("select").message
    assert player.do("b").pick("Show me").message.startswith(hint)
    assert player.do("right right right wait:9000").game.moves == 3
    assert player.do("left left left wait:9000").game.moves == 0 and player.message == hint


def test_switching_autoplay_off_before_finish_changes_neither_par_nor_the_stars():
    player = step_one()
    par = player.report()["par"]
    waste(player, par).do("settle")
    while not can_finish(player.game.position) and len(player.app.play.advisor.line()) > 1:
        player.play_well(1)
    player.toggle("Autoplay").play_well(99)
    assert (player.screen, player.report()["par"], player.report()["stars"]) == ("won", par, 2)


@pytest.mark.parametrize(
    ("held", "moves", "helped"), [(100, 0, True), (350, 0, False), (450, 1, False)]
)
def test_a_hold_that_falls_short_of_a_redo_is_no_hint(held, moves, helped):
    player = step_one().do(f"a a b hold:select:{held} settle")
    assert (player.game.moves, player.report()["helped"]) == (moves, helped)
    assert ("longer" in player.message) == (held == 350)


@pytest.mark.parametrize("steps", ["select", "a a choose:review", "choose:show-me"])
def test_help_is_saved_at_once(tmp_path, steps):
    player = Player(1, data_dir=tmp_path).do(f"wait:3000 {steps} wait:100").power_cut()
    assert player.report()["helped"] and "helped" in player.do("a b").words


def test_the_table_shows_at_once_that_a_game_has_been_helped():
    assert "helped" in Player(1).do("settle select").words


def test_a_win_is_scored_once_whatever_follows():
    player = step_one().play_well(99).idle(600)
    words, report = player.words, player.report()
    assert report["stars"] == 3
    player.do("b").pick("Review").do("settle start select b").toggle("Autoplay", "Autoplay")
    assert player.do("hold:select:450").screen == "won" or player.play_well(9).screen == "won"
    assert player.words == words and player.report() == report


@pytest.mark.parametrize("cells", range(4))
def test_with_fewer_cells_new_game_deals_what_has_a_line(cells):
    player = Player(1).pick("New game").do(f"type:{cells}")
    for _ in range(4):
        player.pick("Deal now")
        assert book_line(player.game.deal, cells) and f"{cells} cell" in player.words
        player.pick("New game")


def test_a_hint_on_deal_14624_looks_only_a_few_moves_ahead():
    player = Player(14624)
    while player.screen == "table":
        assert not re.search(r"as well|next home| in ([7-9]|\d\d)", player.do("select").message)
        player.tap("a").land()


def test_a_hint_before_the_first_move_is_not_wiped_by_choosing_the_step_again():
    player = step_one().do("select").pick("Journey").do("a")
    assert (player.screen, player.state.stage, player.report()["helped"]) == ("table", 1, True)


def test_undoing_a_win_shows_the_table_at_once_and_later_moves_fly_again():
    player = Player(1).play_well(99).idle(600).tap("b")
    assert player.screen == "table" and not player.table.motion
    assert player.table.view.shown == player.game.position
    assert player.land().tap("b").table.motion
