"""A long evening of play leaks no memory, and outlasts the wrap of the clock."""

import random

from firmware.saves import state
from tests.vm.handheld import KB
from tests.vm.player import Player, plant_game
from tests.vm.presses import fewest_presses
from tests.vm.tour import HEAP_LIMITS_KB, USUAL_NAMES

GAMES = 50
PRESSES = 20_000
DEALS = (1, 2, 3, 4, 5)
FIDGETS = ["left", "right", "right", "right", "up", "down", "a", "a", "b", "select"]


def _play_a_game(player, deal, line, presses, chance):
    """Fidget and get lost, look through the menus, start again, and win."""
    player.deal(deal)
    while player.presses < presses - sum(map(len, line)):
        player.press(*chance.choices(FIDGETS, k=10))
        player.press_until("start", lambda: player.screen == "table")
    for screen in ("Help", "Settings", "Statistics"):
        player.menu(screen)
        player.press("start")
    player.menu("Restart")
    if player.screen == "confirm":
        player.choose("Restart")
    if player.app("play.game.deal") != deal:
        player.deal(deal)
    player.press(*(button for move in line for button in move))
    player.expect("won")


def test_the_heap_is_steady_over_50_games_and_20000_presses(vm, drive):
    chance = random.Random(1)
    lines = {deal: fewest_presses(deal) for deal in DEALS}
    plant_game(drive, 1)
    heap_kb = HEAP_LIMITS_KB["pybadge"]
    player = Player(vm, "pybadge", drive, heap_kb, names=USUAL_NAMES, count_pixels=False)
    with player, player.hurrying(150):
        before_wrap = player.app("now")
        free = []
        for game in range(GAMES):
            deal = DEALS[game % len(DEALS)]
            _play_a_game(player, deal, lines[deal], (game + 1) * PRESSES // GAMES, chance)
            free.append(player.ask("free"))
        assert player.presses >= PRESSES
        assert player.app("play.state.statistics")[state.WON] == GAMES
        assert player.app("now") < before_wrap
        assert 0 < player.app("play.state.seconds") < 3600
        assert player.get("drive.writes") > GAMES
    assert free[-1] >= free[0] - KB, free
