"""The menus, settings and statistics, and a handheld left alone."""

import sys

import pytest

from engine.deals import LAST_DEAL, deal
from firmware import events
from firmware.main import Session
from firmware.saves import state
from host_sim.device import SimulatedDevice
from tests.firmware.inspector import visible
from tests.firmware.player import Player, case


@pytest.mark.parametrize("entry", ["Restart", "New game"])
def test_a_slip_in_the_menu_loses_nothing(entry):
    player = Player(1).moves("6a 6b").menu(entry)
    assert player.screen == "confirm"
    assert (player.do("a").screen, player.game.moves) == ("table", 2)


def test_restart_goes_on_with_the_same_game():
    player = Player(1).moves("6a 6b").menu("Restart", "Restart")
    assert (player.game.position, player.game.moves) == (deal(1), 0)
    assert player.win().statistics.items() >= {"played": 1, "won": 1}.items()


def test_undo_and_redo_from_the_menu():
    player = Player(1).moves("6a 6b")
    assert player.menu("Undo").game.moves == 1
    assert player.menu("Redo").game.moves == 2


def test_a_random_deal_comes_again_by_its_number():
    player = Player(1).menu("New game", "Random deal").do("settle")
    number, cards = player.game.deal, bytes(player.game.position)
    assert number != 1
    assert Player(1).menu("New game", "Deal by number").dial(number).game.position == cards


@pytest.mark.parametrize("number", [0, LAST_DEAL + 1])
def test_a_number_out_of_range_is_refused(number):
    player = Player(5).menu("New game", "Deal by number").dial(number)
    assert "1 to 8589934591" in player.message
    assert player.game.deal == 5


def test_the_last_deal_can_be_dialled():
    assert Player(5).menu("New game", "Deal by number").dial(LAST_DEAL).game.deal == LAST_DEAL


def test_undo_draws_no_cards_over_help():
    player = Player(1).moves("6a").menu("Help")
    before = player.image()
    player.device.send(events.UNDO)
    assert player.do("settle").image() == before


def test_no_screen_stays_in_memory_during_play():
    player = Player(1).menu("Help", "Runs").do("start")
    assert player.screen == "table"
    assert not [name for name in sys.modules if name.startswith("firmware.screens.")]


def test_a_win_counts_once_and_leaving_a_game_ends_the_streak():
    player = Player(1).win().do("b").win()
    assert player.statistics.items() >= {"played": 1, "won": 1, "streak": 1}.items()
    player.do("wait:600 a").choose("Deal by number").dial(2)
    assert player.statistics["played"] == 1, "a game is played from its first move"
    player.do("a a").menu("New game", "New game", "Deal by number").dial(3)
    expected = {"played": 2, "won": 1, "win_rate": 50, "streak": 0, "best_streak": 1}
    assert player.statistics.items() >= expected.items()


def test_a_loaded_position_does_not_count():
    assert Player(case("finish")).do("a").statistics.items() >= {"played": 0, "won": 0}.items()


def test_a_reset_asks_first_and_wins_never_exceed_games():
    player = Player(1).moves("6a").menu("Statistics").do("a a")
    assert player.statistics["played"] == 1
    assert player.do("a").choose("Reset").statistics["played"] == 0
    assert player.do("start").win().statistics.items() >= {"played": 1, "won": 1}.items()


def test_autoplay_can_be_turned_off():
    player = Player(1).toggle("Autoplay").moves("6a 6b")
    assert player.report()["columns"][5][-1] == "AC"


@pytest.mark.parametrize("setting", ["Guide mode", "Winnable mark", "Four colours", "Show clock"])
def test_a_setting_changes_the_table_and_changes_it_back(setting):
    player = Player(1).do("settle")
    before = player.image()
    assert player.toggle(setting).do("settle").image() != before
    assert player.toggle(setting).do("settle").image() == before


def guide_marks(player):
    return {(item.x, item.y) for item in visible(player.app.table.view.marks._guide)}


def test_the_guide_marks_each_card_that_can_move():
    player = Player(case("run-limit")).toggle("Guide mode")
    view = player.app.table.view
    marked = {
        card
        for card, sprite in enumerate(view.sprites)
        if (sprite.x - 2, sprite.y - 1) in guide_marks(player)
    }
    names = "8H 9S TH JC QD KS QS QC JH JD KC KD KH".split()
    assert marked == {"A23456789TJQK".index(name[0]) * 4 + "CDHS".index(name[1]) for name in names}
    assert len(guide_marks(player.do("a"))) == 4


def test_sound_is_off_until_asked_for_and_never_hangs_on():
    heard = []
    player = Player(1)
    player.device.tone = heard.append
    player.moves("6a").do("wait:500")
    assert heard == []
    player.toggle("Sound").moves("6b").do("wait:500")
    assert max(heard) > 0
    assert heard[-1] == 0


def test_brightness_follows_its_setting():
    player = Player(1).toggle("Brightness")
    assert player.device.display.brightness == 1
    assert player.toggle("Brightness").device.display.brightness == 0.1


def test_the_clock_runs_only_in_play_and_across_the_wrap_of_the_ticks():
    player = Player(1).do("wait:30000")
    assert player.app.state.seconds == 0
    player.moves("6a").do("wait:50000")
    assert player.device.ticks() < 60_000
    assert player.app.state.seconds == 50
    assert player.do("start wait:20000 start").app.state.seconds == 50


def test_left_alone_it_dims_and_sleeps_and_the_waking_press_does_nothing_else():
    player = Player(1).moves("6a")
    display, bright = player.device.display, player.device.display.brightness
    assert 0 < player.do("wait:70000").device.display.brightness < bright
    player.do("wait:200000")
    assert (display.brightness, player.app.state.seconds) == (0, 120)
    assert player.app.step() >= 100
    player.do("hold:b:900")
    assert (display.brightness, player.game.moves) == (bright, 1)


def test_the_device_check_lights_a_button_while_it_is_down():
    player = Player(1).menu("Device check")
    unlit = player.image()
    player.device.send(events.A)
    assert player.do("wait:50").image() != unlit
    player.device.send(events.A | events.RELEASED)
    assert player.do("wait:50").image() == unlit
    assert player.do("b").screen == "menu"


def test_a_crash_prints_its_traceback_and_the_game_goes_on(capsys):
    device = SimulatedDevice()
    session = Session(device, 1)

    def press(button):
        for event in (button, button | events.RELEASED):
            device.send(event)
            session.step()
        session.step()

    press(events.A)
    press(events.A)
    session.app.table.cursor = None
    press(events.LEFT)
    assert session.crashed
    assert device.display.root_group
    assert "AttributeError" in capsys.readouterr().err
    press(events.A)
    assert not session.crashed
    press(events.B)
    assert (session.app.screen.name, session.app.game.position) == ("table", deal(1))
    assert session.app.state.statistics[state.PLAYED] == 1


@pytest.mark.parametrize("entry", ["Restart", "New game", "Help", "Settings", "Statistics", "Save"])
def test_b_goes_back_one_screen_at_a_time(entry):
    player = Player(1).moves("6a").menu(entry)
    assert player.do("b").screen == "menu"
    assert (player.do("b").screen, player.game.moves) == ("table", 1)


def test_one_a_too_many_does_not_skip_the_win():
    assert Player(case("finish")).do("a a").screen == "won"


def test_records_come_only_from_wins_without_help():
    helped = Player(1).do("select settle b").win().statistics
    assert (helped["won"], helped["best_seconds"], helped["fewest_moves"]) == (1, None, None)
    player = Player(1).win()
    assert player.statistics["fewest_moves"] == player.game.moves
    assert player.statistics["best_seconds"] == player.app.state.seconds > 0
