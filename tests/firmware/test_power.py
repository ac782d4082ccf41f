"""When a handheld that is left alone falls asleep. `make emulate` does it on real CircuitPython."""

import pytest

from tests.firmware.player import Player

DARK_MS = 120_000
HALF_AN_HOUR_MS = 1_800_000


def asleep_at(player, charge=-1):
    """For how many milliseconds it was left alone before that, or None."""
    player.device.charge, start, times = charge, player.device.now, []
    player.device.hibernate = lambda: times.append(player.device.now - start)
    player.idle(DARK_MS + HALF_AN_HOUR_MS + 60_000)
    return times[0] if times else None


@pytest.mark.parametrize(
    ("charge", "dark_for"), [(-1, HALF_AN_HOUR_MS), (11, HALF_AN_HOUR_MS), (10, 0), (4, 0)]
)
def test_it_sleeps_after_half_an_hour_of_darkness_or_at_once_on_a_low_battery(
    tmp_path, charge, dark_for
):
    player = Player(1, data_dir=tmp_path).moves("6a")
    assert -1000 <= asleep_at(player, charge) - DARK_MS - dark_for <= 30_000
    assert player.power_cut().game.position == player.game.position


def test_on_a_battery_that_is_nearly_empty_it_only_saves(tmp_path):
    player = Player(1, data_dir=tmp_path).moves("6a")
    assert asleep_at(player, 3) is None
    assert player.power_cut().state.seconds == player.state.seconds > 100


def test_it_stays_awake_if_the_save_failed(tmp_path):
    player = Player(1, data_dir=tmp_path)
    for store in player.device.stores:
        store.write = lambda record: "The disk is full."
    assert asleep_at(player.moves("6a")) is None


@pytest.mark.parametrize("steps", ["", "start", "choose:help choose:marks"])
def test_where_the_light_cannot_be_turned_off_the_screen_is_painted_black(steps):
    player = Player(1).do("settle " + steps)
    player.device.has_light_switch, before = False, player.image()
    assert player.idle(DARK_MS + 1000).image().getbbox() is None
    assert player.do("left").image().crop((0, 0, 160, 90)) == before.crop((0, 0, 160, 90))


@pytest.mark.parametrize(
    ("board", "words"), [("pybadge", "press Reset"), ("pajenicko_picopad", "press any button")]
)
def test_help_says_how_to_wake_this_board(board, words):
    player, text = Player(1, board).pick("Help", "Finish"), ""
    while player.screen == "help_page":
        text += player.message
        player.do("a")
    assert words in text
