"""Back to winnable."""

import pytest

from engine.game import Game
from engine.rules import destinations
from engine.solver import WINNABLE
from firmware import events
from tests.firmware.player import LOSING, STUCK, WANDERING, Player, case, solve


def wait_for_the_table(player):
    """For how many milliseconds it looked back. The screen must change in each half second."""
    started = player.device.now
    while player.screen == "rescue":
        before = player.image()
        assert player.do("wait:500").image() != before
    return player.device.now - started


@pytest.mark.parametrize("moves", [LOSING, STUCK])
def test_the_way_back_stops_at_the_latest_winnable_position_and_redo_returns(moves):
    player = Player(1).moves(moves).do("settle")
    lost = bytes(player.game.position)
    if player.screen == "table":
        player.do("select")
    player.pick("Back to winnable").do("settle")
    assert (player.screen, player.mark, player.state.helped) == ("table", "winnable", True)
    assert solve(player.game.position)[0] == WINNABLE
    player.do("hold:select:450")
    assert solve(player.game.position)[0] != WINNABLE
    assert player.do("hold:select:2000").game.position == lost


def test_on_deal_617_it_lands_within_five_seconds_and_searches_nothing_known(searches):
    player, ticked = Player(617), {}
    for move in WANDERING.split():
        # A keen player's pace: some searches end, and some are cut short.
        player.moves(move).do("wait:2000")
        if player.mark == "winnable":
            ticked[bytes(player.game.position)] = player.game.moves
    known = {*ticked, bytes(player.game.opening)}
    if player.mark == "lost":
        known.add(bytes(player.game.position))
    player.do("start")
    searches.clear()
    player.pick("Back to winnable")
    started, looked = player.device.now, []
    while player.screen == "rescue":
        looked = list(searches)
        player.do("wait:50")
    assert player.device.now - started <= 5000
    assert max(ticked.values(), default=0) <= player.game.moves <= 8
    assert player.mark == "winnable"
    assert not known & {position for position, _ in looked}
    assert len(set(looked)) == len(looked)


def test_a_loss_too_large_to_prove_has_a_way_back_with_its_progress_in_view():
    player = Player(1069).moves("15 7a 41 3b").do("settle")
    assert player.mark == "unknown"
    assert wait_for_the_table(player.do("choose:back-to-winnable")) <= 5000
    assert (player.game.moves < 4, player.mark) == (True, "winnable")
    assert solve(player.game.position)[0] == WINNABLE


def test_a_goes_sooner():
    player = Player(617).moves(WANDERING).pick("Back to winnable")
    assert player.screen == "rescue"
    assert (player.tap("a").screen, player.mark) == ("table", "winnable")
    assert player.game.moves <= 8


def test_with_every_verdict_known_it_goes_at_once_and_searches_nothing(searches):
    player = Player(1)
    for move in LOSING.split():
        player.moves(move).do("settle")
    player.pick("Coach").repeat("down", lambda: player.focus == "Back to winnable")
    searches.clear()
    assert (player.tap("a").screen, player.mark, searches) == ("table", "winnable", [])


def test_it_is_offered_whenever_there_is_a_move_to_undo_and_no_tick():
    def offered():
        item = player.tap("start down down down down a").app.screen.items[1]
        player.tap("start")
        return item[0] == "Back to winnable" and len(item) > 1

    player = Player(11982)
    assert not offered()
    player = Player(1).move(5, 8)
    assert player.mark == "thinking" and offered()
    assert player.do("settle").mark == "winnable" and not offered()
    assert player.toggle("Winnable mark").mark is None and offered()
    assert "can be won" in player.pick("Back to winnable").do("settle").words
    assert player.game.moves == 1


def test_cancelling_the_way_back_changes_nothing():
    player = Player(617).moves(WANDERING).do("start").pick("Back to winnable")
    assert player.screen == "rescue"
    assert (player.pick("Cancel").game.moves, player.state.helped) == (19, False)


def test_the_way_back_admits_when_there_is_none():
    lost = Game(9)
    assert all(lost.move(source, cell) for source, cell in [(0, 8), (3, 9), (3, 10), (5, 11)])
    player = Player(lost.position)
    source = next(pile for pile in range(12) if destinations(lost.position, pile))
    player.go_to(source).do("a a settle").pick("Back to winnable").do("settle")
    assert player.game.moves == 1
    assert "No earlier position" in player.message


def test_a_power_cut_while_looking_back_loses_no_move(tmp_path):
    player = Player(617, data_dir=tmp_path).moves(WANDERING).pick("Back to winnable")
    player.do("wait:3000")
    assert player.screen == "rescue"
    assert player.power_cut().game.position == player.game.position
    assert player.game.moves == 19


def test_the_way_back_finds_a_blunder_many_moves_ago():
    player = Player(case("unsafe-home"), autoplay=False).moves("75").do("b").moves("5h")
    while player.game.moves < 6 and player.game.status == "playing":
        source = next(pile for pile in range(12) if destinations(player.game.position, pile))
        player.go_to(source).do("a a")
    played = player.game.moves
    player.do("settle select").pick("Back to winnable").do("settle")
    assert player.game.position == case("unsafe-home")
    assert player.message.startswith(f"{played} move")


@pytest.mark.parametrize("entry", ["Back to winnable", "Review"])
@pytest.mark.parametrize("intent", [events.B, events.MENU, events.NEW_GAME, events.CANCEL])
def test_however_a_look_back_is_left_the_solver_returns_to_the_real_game(entry, intent):
    player = Player(1).moves(LOSING).pick(entry)
    assert player.screen in ("rescue", "review")
    player.device.send(intent)
    player.do("wait:20").repeat("b", lambda: player.screen == "table").do("settle")
    assert (player.game.moves, player.mark) == (4, "lost")
    assert player.do("b b b b select settle").cursor.targets
