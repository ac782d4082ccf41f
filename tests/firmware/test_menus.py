"""The title, the menus and the settings, and a handheld left alone."""

import sys

import pytest

from engine.deals import LAST_DEAL, deal
from firmware import events
from firmware.loader import release
from firmware.main import Session
from firmware.saves import state
from host_sim.errors import CommandError
from host_sim.simulator.device import SimulatedDevice
from tests.conftest import ROOT
from tests.firmware.player import LOSING, Player, case

EIGHT = "New game|Restart|Journey|Puzzles|Coach|Statistics|Settings|Help".split("|")


def test_the_title_shows_both_choices_and_no_word_of_a_missing_save(board, tmp_path):
    player = Player(None, board, tmp_path).do("wait:3000")
    assert player.screen == "welcome"
    assert {"FreeCell", "Learn by playing", "Just play"} <= set(player.lines)
    assert "sav" not in (player.words + player.pick("Just play").do("settle").words).lower()


def test_a_resume_goes_straight_to_the_table(tmp_path):
    player = Player(None, data_dir=tmp_path).pick("Just play").do("a a wait:3000")
    resumed = player.power_cut()
    assert (resumed.screen, resumed.game.position) == ("table", player.game.position)


def test_the_menu_is_a_short_panel_with_the_main_choices_on_its_first_level(board):
    player = Player(1, board).moves(LOSING).do("settle")
    upper = (0, 0, player.device.display.width, player.device.display.height // 3)
    before = player.image().crop(upper)
    assert player.do("start").image().crop(upper) == before
    assert player.labels() == EIGHT


def test_the_eight_items_never_change_places_and_only_a_few_may_join_them():
    def places(player):
        screen = player.do("start").app.screen
        top = screen.place(0)[1]
        return [(left, y - top) for left, y, _, _ in map(screen.place, range(8))], player.labels()

    usual, _ = places(Player(1))
    for player, extra in (
        (Player(1).moves(LOSING), []),
        (Player(case("finish")), ["Finish"]),
        (Player(1).pick("Puzzles"), ["Leave puzzles"]),
        (Player(None).pick("Learn by playing"), ["Leave practice"]),
    ):
        assert places(player) == (usual, EIGHT + extra)


def test_what_cannot_be_done_is_greyed_and_does_nothing():
    player = Player(1).pick("Coach")
    assert player.pick("Review").screen == "coach"
    assert not player.state.helped and "Counts as help" in player.words


@pytest.mark.parametrize(
    ("label", "screen"),
    [("review", "review"), ("save", "save"), ("device-check", "device_check")]
    + [("find-a-card", "table"), ("show-me", "table"), ("one-try", "one_try")],
)
def test_choose_finds_an_item_one_level_down(label, screen):
    assert Player(1).moves("6a").do("choose:" + label).screen == screen


def test_without_select_the_menu_starts_with_hint_and_redo():
    player = Player(1, "ugame22").moves("6a").do("b start")
    assert player.labels() == ["Hint", "Redo", *EIGHT]
    assert player.do("choose:redo").game.moves == 1
    assert player.do("choose:hint settle a").game.moves == 2


def test_without_select_no_text_names_it():
    seven, eight = (Player(1, board).app.stage.painter for board in ("ugame22", "pybadge"))
    texts = [
        line
        for path in (ROOT / "firmware").rglob("*")
        if path.suffix in (".py", ".txt") and path.name != "painter.py"
        for line in path.read_text("utf-8").splitlines()
        if "[Select]" in line and "To redo, hold" not in line  # Only Select gives that answer.
    ]
    assert len(texts) > 5
    for text in texts:
        assert "Select" in eight.spell(text) and "Select" not in seven.spell(text)


@pytest.mark.parametrize(
    "route",
    [("Restart",), ("New game", "Deal now"), ("New game", "Next deal"), ("New game", "Journey")],
)
def test_a_slip_in_the_menu_loses_nothing(route):
    player = Player(1).moves("6a 6b").pick(*route)
    if player.screen == "journey":
        player.do("a")
    assert player.screen == "confirm"
    assert (player.do("a").screen, player.game.moves) == ("table", 2)


def test_restart_goes_on_with_the_same_game():
    player = Player(1).moves("6a 6b").pick("Restart", "Restart")
    assert (player.game.position, player.game.moves) == (deal(1), 0)
    assert player.win().statistics.items() >= {"played": 1, "won": 1}.items()


def test_a_random_deal_comes_again_by_its_number():
    player = Player(1).pick("New game", "Deal now").do("settle")
    number, cards = player.game.deal, bytes(player.game.position)
    assert number != 1
    assert Player(1).pick("New game", "Deal by number").dial(number).game.position == cards


@pytest.mark.parametrize("number", [0, LAST_DEAL + 1])
def test_a_number_out_of_range_is_refused(number):
    player = Player(5).pick("New game", "Deal by number").dial(number)
    assert "1 to 8589934591" in player.message
    assert player.game.deal == 5


def test_the_dial_opens_at_the_present_number_and_typing_replaces_it():
    player = Player(617).pick("New game", "Deal by number")
    assert "617" in player.words.replace(" ", "")
    assert player.do("up a").game.deal == 618
    assert player.do("choose:new-game choose:deal-by-number type:1941 a").game.deal == 1941


def test_the_last_deal_can_be_dialled():
    assert Player(5).pick("New game", "Deal by number").dial(LAST_DEAL).game.deal == LAST_DEAL


def test_undo_draws_no_cards_over_help():
    player = Player(1).moves("6a").pick("Help")
    before = player.image()
    player.device.send(events.UNDO)
    assert player.do("settle").image() == before


@pytest.mark.parametrize(("free", "kept"), [(20_000, set()), (60_000, {"help", "reader"})])
def test_a_screens_code_stays_in_memory_only_on_a_board_with_room_to_spare(free, kept, tmp_path):
    release(*[name for name in sys.modules if name.startswith("firmware.screens.")])
    player = Player(1, data_dir=tmp_path).moves("6a")
    player.device.free_heap = lambda: free
    player.do("wait:3000").pick("Help", "The rules").do("start settle")
    assert player.screen == "table"
    names = ("start_menu", "help", "reader")
    assert {name for name in names if "firmware.screens." + name in sys.modules} == {
        "start_menu",
        *kept,
    }


def test_autoplay_can_be_turned_off():
    player = Player(1).toggle("Autoplay").moves("6a 6b")
    assert player.report()["columns"][5][-1] == "AC"


@pytest.mark.parametrize("setting", ["Guide mode", "Winnable mark", "Four colours", "Show clock"])
def test_a_setting_changes_the_table_and_changes_it_back(setting):
    player = Player(case("run-limit")).do("settle")
    before = player.image()
    assert player.toggle(setting).do("settle").image() != before
    assert player.toggle(setting).do("settle").image() == before


def test_every_setting_outlives_a_power_cut(tmp_path):
    player = Player(1, data_dir=tmp_path).pick("Settings")
    before = player.lines
    changed = player.pick(*player.labels()[:10]).do("down down down").lines
    assert sum(old != new for old, new in zip(before, changed, strict=True)) == 10
    assert player.idle(3000).power_cut().pick("Settings").lines == changed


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


def test_left_alone_it_dims_and_sleeps_and_the_waking_press_does_nothing_else():
    player = Player(1).moves("6a")
    display, bright = player.device.display, player.device.display.brightness
    assert 0 < player.idle(70_000).device.display.brightness < bright
    player.idle(200_000)
    assert (display.brightness, player.state.seconds) == (0, pytest.approx(120, abs=1))
    assert player.app.step() >= 100
    player.do("hold:b:900")
    assert (display.brightness, player.game.moves) == (bright, 1)


@pytest.mark.parametrize(("presses", "minutes"), [(0, 1), (1, 2), (2, 5), (3, 10)])
def test_the_time_until_it_dims_is_a_setting(presses, minutes):
    player = Player(1).pick("Settings", *["Dim after"] * presses)
    assert f"Dim after {minutes} min" in player.lines
    display = player.do("start settle left").device.display

    def brightness_after(seconds):
        player.device.sleep(1000 * seconds)
        player.app.step()
        return display.brightness

    bright = display.brightness
    assert brightness_after(60 * minutes - 1) == bright
    assert 0 < brightness_after(2) == brightness_after(58) < bright
    assert brightness_after(2) == 0


def test_the_menu_shows_the_charge_where_it_can_be_read():
    player = Player(1)
    assert "Battery" not in player.do("start").words
    player.device.charge = 64
    assert "Battery 64%" in player.do("b start").words


def test_a_low_battery_saves_at_once_and_warns_once_for_each_charge(tmp_path):
    player = Player(1, data_dir=tmp_path).moves("6a").do("settle")

    def warns(charge):
        player.device.charge = charge
        return any("battery is low" in player.tap("right").idle(1000).words for _ in range(45))

    assert not warns(11)
    assert player.power_cut().state.seconds < player.state.seconds - 10
    assert warns(10)
    assert player.power_cut().state.seconds >= player.state.seconds - 2 > 45
    player.idle(15_000)
    assert not warns(9)
    assert not warns(80)
    assert warns(5)


def test_the_device_check_lights_a_button_while_it_is_down_and_ticks_it():
    player = Player(1).pick("Device check")
    player.device.send(events.LEFT)
    lit = player.do("wait:50").image()
    player.device.send(events.LEFT | events.RELEASED)
    assert player.do("wait:50").image() != lit
    assert "Up Down Left@ Right" in player.lines
    assert player.do("b").screen == "settings"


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
    session.app.stage.table.cursor = None
    press(events.LEFT)
    assert session.crashed
    assert device.display.root_group
    assert "AttributeError" in capsys.readouterr().err
    press(events.A)
    assert not session.crashed
    press(events.B)
    assert (session.app.screen.name, session.app.play.game.position) == ("table", deal(1))
    assert session.app.play.state.statistics[state.PLAYED] == 1


@pytest.mark.parametrize(
    "entry", ["Restart", "New game", "Journey", "Help", "Settings", "Statistics", "Coach"]
)
def test_b_goes_back_one_screen_at_a_time(entry):
    player = Player(1).moves("6a").pick(entry)
    assert player.do("b").screen == "menu"
    assert (player.do("b").screen, player.game.moves) == ("table", 1)


@pytest.mark.parametrize("leave", ["b", "start", "key:escape", "down a"])
def test_the_exit_hook_is_called_once_however_a_screen_is_left(leave):
    player = Player(1).pick("Help")
    closed = []
    player.app.screen.close = lambda: closed.append(True)
    assert player.do(leave).screen != "help"
    player.do("start wait:100")
    assert closed == [True]


def test_choose_opens_the_menu_ignores_case_and_names_what_is_on_offer():
    player = Player(1).do("choose:NEW-game choose:Deal-By-Number")
    assert player.screen == "deal_number"
    with pytest.raises(CommandError, match=r"no item .*cheat.*New game, Restart"):
        Player(1).do("choose:cheat")
    with pytest.raises(CommandError, match=r"back to winnable.* is greyed"):
        Player(1).do("choose:back-to-winnable")


def test_autoplay_off_with_no_game_is_saved(tmp_path):
    player = Player(1, data_dir=tmp_path).idle(3000)
    player = Player(None, stores=player.device.stores, autoplay=False).idle(3000).power_cut()
    assert player.moves("6a 6b").report()["columns"][5][-1] == "AC"


def test_restart_asks_while_finish_is_on_offer():
    player = Player(5).near_win().land()
    assert "Finish" in player.message
    assert player.pick("Restart").screen == "confirm" and player.game.moves


def test_a_deal_with_no_move_at_all_offers_no_undo():
    player = Player(1, cells=0).do("wait:100 b wait:100")
    assert player.message == "No move is left."


def test_a_page_that_runs_out_of_memory_is_laid_out_again():
    whole, short = (Player(1).pick("Help", "The rules") for _ in range(2))
    make, made = short.device.bitmap, []

    def bitmap(*arguments):
        made.append(arguments)
        if len(made) == 6:
            raise MemoryError
        return make(*arguments)

    short.device.bitmap = bitmap
    assert short.do("a").image() == whole.do("a").image() and len(made) > 6
