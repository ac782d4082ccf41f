"""A long evening of play leaks no memory, and outlasts the wrap of the clock."""

import random

from firmware.saves import state
from tests.vm.handheld import KB, Handheld
from tests.vm.planting import plant_game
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
        player.tap(" ".join(chance.choices(FIDGETS, k=10)))
        player.repeat("start", lambda: player.screen == "table")
    for screen in ("Help", "Settings", "Statistics"):
        player.pick(screen)
        player.tap("start")
    player.pick("Restart")
    if player.screen == "confirm":
        player.pick("Restart")
    if player.read("play.game.deal") != deal:
        player.deal(deal)
    player.tap(" ".join(button for move in line for button in move))
    player.expect("won")


def test_the_heap_is_steady_over_50_games_and_20000_presses(vm, drive):
    chance = random.Random(1)
    lines = {deal: fewest_presses(deal) for deal in DEALS}
    plant_game(drive, 1)
    heap_kb = HEAP_LIMITS_KB["pybadge"]
    player = Handheld(vm, "pybadge", drive, heap_kb, names=USUAL_NAMES, count_pixels=False)
    with player, player.hurrying(150):
        before_wrap = player.read("now")
        free = []
        for game in range(GAMES):
            deal = DEALS[game % len(DEALS)]
            _play_a_game(player, deal, lines[deal], (game + 1) * PRESSES // GAMES, chance)
            free.append(player.ask("free"))
        assert player.presses >= PRESSES
        assert player.read("play.state.statistics")[state.WON] == GAMES
        assert player.read("now") < before_wrap
        assert 0 < player.read("play.state.seconds") < 3600
        assert player.get("drive.writes") > GAMES
    assert free[-1] >= free[0] - KB, free
