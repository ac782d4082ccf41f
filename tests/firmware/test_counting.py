"""What counts as a game, a win, a streak and a record; and the win's own screen."""

import pytest

from engine.deals import LAST_DEAL
from engine.rules import can_finish
from firmware.main import Session
from host_sim.simulator.device import SimulatedDevice
from tests.firmware.inspector import assert_fresh
from tests.firmware.player import LOSING, Player, case


def has(player, **expected):
    return {name: player.statistics[name] for name in expected} == expected


def test_a_win_counts_once_and_leaving_a_game_ends_the_streak():
    player = Player(1).win().do("b").win()
    assert has(player, played=1, won=1, streak=1)
    assert has(player.deal(2), played=1), "a game is played from its first move"
    assert has(player.do("a a"), played=2, win_rate=100, streak=1), "it is not yet a loss"
    assert "100%" in player.pick("Statistics").words
    player.do("start").deal(3)
    assert has(player, played=2, won=1, win_rate=50, streak=0, unaided_streak=0, best_streak=1)


def test_a_loaded_position_does_not_count():
    assert has(Player(case("finish")).do("a"), played=0, won=0)


def test_a_reset_asks_first_and_wins_never_exceed_games():
    player = Player(1).moves("6a").pick("Statistics", "Reset").do("a")
    assert has(player, played=1)
    assert has(player.pick("Reset", "Reset"), played=0)
    assert has(player.do("start").win(), played=1, won=1)


@pytest.mark.parametrize(
    "steps",
    [
        "select settle b",
        "choose:show-me settle b",
        "a a choose:review b start",
        "drag:9C:a drag:8S:b drag:TD:c drag:TC:d select settle choose:back-to-winnable settle",
        "select settle a choose:restart choose:restart",
    ],
)
def test_a_win_with_help_ends_the_unaided_streak_and_sets_no_record(steps):
    player = Player(3).win()
    records = {name: player.statistics[name] for name in ("best_seconds", "fewest_moves")}
    player.deal(1).do(steps).win()
    assert has(player, won=2, won_without_help=1, streak=2, unaided_streak=0, **records)
    assert "Won with help" in player.lines


def test_the_unaided_streak_is_shown_first():
    player = Player(1).do("select settle b").win().deal(2).win().deal(3).win()
    assert has(player, streak=3, unaided_streak=2)
    lines = player.pick("Statistics").lines
    assert lines[1].split()[0] == "2" and lines[2].startswith("Streak")
    assert "with help" not in player.words and "Fewest" not in player.words


def test_records_come_only_from_wins_without_help_and_with_four_cells():
    assert has(Player(1).do("select settle b").win(), won=1, best_seconds=None, fewest_moves=None)
    player = Player(1, cells=3).win()
    assert has(player, won_without_help=1, unaided_streak=1, best_seconds=None, fewest_moves=None)
    player = Player(1).moves("6a").idle(5000).do("b").win()
    assert has(player, fewest_moves=player.game.moves, best_seconds=player.state.seconds)
    assert player.state.seconds > 0


@pytest.mark.parametrize("by", ["menu", "command line"])
def test_leaving_a_game_while_finish_is_on_offer_is_a_win(by, tmp_path):
    player = Player(1, data_dir=tmp_path, autoplay=False).near_win().land()
    assert can_finish(player.game.position) and "Finish" in player.words
    if by == "menu":
        assert player.pick("New game", "Deal now").screen == "table"
    else:
        player = Player(2, stores=player.idle(3000).device.stores)
    assert has(player, played=1, won=1, unaided_streak=1, win_rate=100)


def test_the_clock_runs_only_in_play_and_across_the_wrap_of_the_ticks():
    player = Player(1).idle(30_000)
    assert player.state.seconds == 0
    player.moves("6a").idle(50_000)
    assert player.device.ticks() < 60_000
    assert player.words.endswith(" 0:50")
    assert player.do("start").idle(20_000).do("start").state.seconds == 50


def test_the_clock_runs_on_through_restart_and_starts_again_with_a_new_game():
    player = Player(1).moves("6a").idle(20_000).pick("Restart", "Restart").idle(10_000)
    assert player.state.seconds == 30
    assert player.win().statistics["best_seconds"] >= 30
    assert player.deal(2).idle(5000).words.endswith(" 0:00")


def test_time_suspended_does_not_count():
    player = Player(1).moves("6a").idle(5000)
    player.device.sleep(40_000)
    assert 5 <= player.idle(1000).state.seconds <= 6


def test_the_clock_is_kept_when_the_simulator_quits(tmp_path):
    player = Player(1, data_dir=tmp_path).moves("6a").idle(3000)
    device = SimulatedDevice(stores=player.device.stores)
    session = Session(device)
    before = session.app.play.state.seconds
    for _ in range(40):
        device.sleep(1000)
        session.step()
    session.close()
    assert player.power_cut().state.seconds == before + 40


def test_results_by_grade():
    player = Player(1).win()
    grade = player.report()["grade"].title()
    player.deal(617).do("a a").deal(32001).do("a a").deal(617).do("a a")
    lines = player.pick("Statistics", "By grade").lines
    assert {f"{grade} 1 of 1 won", "Expert 0 of 1 won"} <= set(lines)
    assert sum("not yet played" in line for line in lines) == 2


def test_the_last_ten_games_are_listed_and_can_be_played_again(tmp_path):
    player = Player(5, data_dir=tmp_path)
    for number in [*range(100, 108), LAST_DEAL]:
        player.do("a a").deal(number)
    player.do("a a").idle(3000)
    player = Player(1, stores=player.device.stores, cells=3).do("settle").win()
    report = player.report()
    player = player.power_cut().land().pick("Statistics", "Last games")
    rows = player.lines[1:-1]
    assert [int(row.split()[0]) for row in rows] == [1, LAST_DEAL, *range(107, 99, -1)]
    assert rows[0] == f"1 {report['grade'].title()} Won {report['moves']} / {report['par']}"
    assert all(" Lost 1 / " in row for row in rows[1:])
    assert (player.do("a").game.deal, player.game.cells, player.game.moves) == (1, 3, 0)
    assert player.pick("Statistics", "Last games").do("down a").game.deal == LAST_DEAL


def start_cascade(player):
    if player.near_win().game.status != "won":
        player.land().tap("a")
    while player.screen == "table":
        player.do("wait:20")
    return player


def test_the_cards_cascade_for_a_few_seconds_and_never_delay_the_save(tmp_path):
    player = start_cascade(Player(1, data_dir=tmp_path))
    assert has(player.do("wait:20").power_cut(), won=1)
    started, pictures = player.device.now, []
    while player.app.animating:
        assert "You win!" not in player.words
        pictures.append(player.image().tobytes())
        player.idle(200)
    assert 2000 < player.device.now - started < 6000
    assert len(set(pictures)) == len(pictures)
    assert "You win!" in player.words


@pytest.mark.parametrize("button", ["a", "b", "start", "left"])
def test_a_press_ends_the_cascade_and_does_nothing_else(button):
    player = Player(case("finish")).do("settle").tap("a")
    while player.screen == "table":
        player.idle(250)
    player.idle(600).tap(button)
    assert (player.screen, player.app.animating, player.game.status) == ("won", False, "won")
    assert player.do("b").game.position == case("finish")
    assert_fresh(player.app)


def test_one_a_too_many_does_not_skip_the_win():
    assert Player(case("finish")).do("settle").tap("a a a a").screen == "won"


def test_the_win_shows_the_streak():
    player = Player(1).win().deal(1).moves(LOSING).idle(5000).tap("b b b b").win()
    assert "2 in a row" in player.words or "Streak 2" in player.words
