"""Hints, the winnable mark and Show me."""

import pytest

from engine.rules import destinations
from engine.solver import BACKGROUND_LIMIT, Solver
from firmware import events
from firmware.play.reasons import explain
from firmware.play.words import move_name
from tests.firmware.player import LOSING, UNBOOKED, UNWINNABLE, WANDERING, Player, case


@pytest.mark.parametrize("autoplay", [True, False])
def test_select_and_a_alone_win_without_going_in_circles(autoplay):
    player = Player(5, autoplay=autoplay).do("select settle a")
    seen = set()
    while player.screen == "table":
        assert bytes(player.game.position) not in seen
        seen.add(bytes(player.game.position))
        player.tap("select")
        assert player.cursor.targets or "Finish" in player.message, "later hints are instant"
        player.tap("a").land()
    assert player.statistics.items() >= {"won": 1, "won_without_help": 0}.items()


def test_the_hint_avoids_the_unsafe_move_home():
    player = Player(case("unsafe-home")).do("select settle")
    assert (player.cursor.pile, player.cursor.target) == (6, 4)
    assert player.message.startswith(move_name(player.game.position, 6, 4, player.cursor.count))


@pytest.mark.parametrize("change", ["a", "a settle b", "b right a a", "b"])
def test_a_reason_that_was_worked_out_ahead_never_outlives_its_position(change):
    player = Player(617).do(f"settle select a settle select {change} settle")
    for _ in range(2):
        game, advisor = player.do("select settle").game, player.app.play.advisor
        assert player.message.startswith(explain(game.position, advisor.line(), game.autoplay))
        player.tap("b").toggle("Autoplay")


def test_a_games_first_hint_says_what_to_press_if_the_player_hesitates():
    player = Player(1).do("select settle")
    hint = player.message
    assert player.do("wait:1500").message == hint and "Press" not in hint
    assert player.do("wait:1000").message == player.do("wait:5000").message == hint + " Press A."
    assert "Press" not in player.do("a select settle wait:5000").message


def test_thinking_shows_and_b_cancels_it_without_undoing():
    player = Player(UNWINNABLE).do("a a select")
    assert "Thinking" in player.message
    assert (player.do("b").message, player.game.moves) == ("", 1)
    assert not player.state.helped


def test_a_long_think_counts_the_seconds_offers_a_guess_and_goes_on():
    player = Player(UNWINNABLE).do("select wait:4500")
    assert "Thinking" in player.words and "4 s" in player.words
    assert "guess" in player.do("wait:1000").words
    assert player.mark == "thinking"
    assert player.do("a").game.moves == 1


def offer(player):
    return player.cursor.pile, player.cursor.target, player.cursor.count


def test_a_guess_on_offer_never_changes_on_deal_617():
    player = Player(617).moves(WANDERING[: 3 * 8]).do("select")
    offers = set()
    while player.app.thinking:
        if player.do("wait:200").cursor.targets:
            offers.add(offer(player))
    assert len(offers) == 1


def test_a_sure_move_that_follows_a_guess_is_announced_and_waits_for_select(monkeypatch):
    sure = offer(Player(UNBOOKED).do("select settle"))
    guess = next(pile for pile in range(8) if pile != sure[0]), 8, 1
    monkeypatch.setattr(Solver, "best_guess", lambda _: guess[0] | 8 << 4 | 1 << 8)
    player = Player(UNBOOKED).tap("select")
    player.device.sleep(5000)  # as if the search were a long one
    player.app.step()
    assert "guess" in player.message
    assert offer(player.do("settle")) == guess
    assert "A sure move is found" in player.words
    assert offer(player.do("select")) == sure
    assert "guess" not in player.message


def test_the_mark_is_never_stale():
    player = Player(1).do("settle")
    assert player.mark == "winnable"
    assert player.moves(LOSING).mark != "winnable"
    player.do("settle")
    assert (player.mark, player.screen) == ("lost", "table")
    assert "No win from here" in player.words
    assert player.tap("b b b b").mark == "winnable"


@pytest.mark.parametrize(
    ("number", "moves", "mark"),
    [(68, "1h 82 81 7a 7b 8h 3c 23", "lost"), (1069, "15 7a 41 3b", "unknown")],
)
def test_a_small_loss_is_proved_and_a_large_one_is_not_claimed(number, moves, mark):
    player = Player(number).moves(moves).do("settle")
    assert player.mark == player.report()["verdict"] == mark


def marks_back_to_the_deal(player):
    """With no time to think."""
    return [player.mark] + [player.tap("b").mark for _ in range(player.game.moves)]


def test_verdicts_are_kept_through_undo_redo_and_a_power_cut(tmp_path):
    player, marks = Player(1, data_dir=tmp_path).do("settle"), ["winnable"]
    for move in LOSING.split():
        marks.append(player.moves(move).do("settle").mark)
    assert marks[-1] == "lost" and "thinking" not in marks
    resumed = player.idle(10_000).power_cut()
    assert marks_back_to_the_deal(player) == marks_back_to_the_deal(resumed) == marks[::-1]
    for mark in marks[1:]:
        player.device.send(events.REDO)
        player.app.step()
        assert player.mark == mark


def test_saving_a_verdict_waits_for_the_buttons_to_rest_but_saving_a_move_does_not(tmp_path):
    def fidget(player):
        for _ in range(10):
            player.tap("right").wait(300)
        return player.power_cut()

    player = Player(1, data_dir=tmp_path).moves("1a")
    assert fidget(player).game.moves == 1
    player.moves("2b").app.close()  # before the solver has had a turn
    assert fidget(player).mark == "thinking" != player.mark
    assert player.idle(2000).power_cut().mark == player.mark


def test_all_before_a_winnable_position_is_winnable_and_all_after_a_lost_one_lost():
    player = Player(1).moves("6a 6b 1b").do("settle")
    assert marks_back_to_the_deal(player) == ["winnable"] * 4
    player = Player(9).moves("1a 4b 4c 6d").do("settle")
    source = next(pile for pile in range(12) if destinations(player.game.position, pile))
    assert player.go_to(source).tap("a a").mark == "lost"


def test_a_position_that_was_searched_in_vain_is_not_searched_again(searches):
    player = Player(1069).moves("15 7a 41 3b").do("settle")
    position = bytes(player.game.position)
    player.do("b hold:select:450 settle start b settle")
    assert (player.game.position, player.mark) == (position, "unknown")
    assert [limit for start, limit in searches if start == position] == [BACKGROUND_LIMIT]


def test_following_the_line_needs_no_search(searches):
    player = Player(1).do("settle")
    searches.clear()
    for _ in range(5):
        assert player.do("select a settle").mark == "winnable"
    assert not searches


def test_a_card_that_can_shuttle_for_ever_is_lost():
    assert Player(9).moves("1a 4b 4c 6d").do("settle").mark == "lost"


def test_with_the_mark_off_nothing_is_given_away():
    player = Player(1).toggle("Winnable mark").moves("2a 2b 2c 8d").do("settle")
    assert (player.mark, player.message) == (None, "")


def test_show_me_plays_at_a_pace_until_any_press():
    player = Player(1).do("settle").pick("Show me").do("wait:10000")
    shown = player.game.moves
    assert 2 <= shown <= 5
    assert player.do("b wait:3000").game.moves == shown, "the press only stops it"
    player.pick("Show me").idle(200_000)
    assert player.statistics.items() >= {"won": 1, "won_without_help": 0}.items()


def test_show_me_says_so_when_it_has_nothing_to_show():
    assert Player(1).moves(LOSING).pick("Show me").do("settle").screen == "lost"
    player = Player(UNWINNABLE).pick("Show me").do("settle")
    assert "No win was found" in player.words
    assert (player.game.moves, player.state.helped) == (0, False)


def test_an_early_a_plays_the_hint_when_it_comes_but_never_a_guess():
    player = Player(UNBOOKED).do("select")
    assert "Thinking" in player.message
    assert player.do("a settle").game.moves == 1
    assert Player(UNWINNABLE).do("select a wait:6000").game.moves == 0


def test_a_long_think_keeps_the_screen_lit_and_its_guess_is_kept():
    player = Player(UNWINNABLE).do("select settle")
    assert (player.mark, player.app.power.dark) == ("unknown", False)
    guess = (player.cursor.pile, player.cursor.target)
    player.do("b select")
    assert (player.cursor.pile, player.cursor.target) == guess
