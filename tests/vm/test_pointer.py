"""No supported board has a pointer, so the tour never loads its code. Here it runs on the VM."""

import pytest

from engine.position import FIRST_CELL, top
from firmware import events
from tests.vm.player import Player, plant_game

HEAP_KB = 140


@pytest.fixture
def player(vm, drive):
    plant_game(drive, 3)
    with Player(vm, "pybadge", drive, HEAP_KB) as player:
        player.expect("table")
        yield player


def point(player, code, x, y):
    """The board cannot report such an event, so it is handed to the reader of the buttons."""
    player.tell("put", "session.app.stage.buttons", "_put_back", code | x << 8 | y << 18)
    player.wait()


def card_point(player, card):
    return [player.app(f"stage.table.view.sprites.{card}.{axis}") + 4 for axis in "xy"]


def test_a_drag_moves_a_card(player):
    card = top(player.position, 0)
    point(player, events.POINTER_DOWN, *card_point(player, card))
    point(player, events.POINTER_MOVE, 6, 5)
    point(player, events.POINTER_UP, 6, 5)
    assert top(player.position, FIRST_CELL) == card


def test_a_hint_may_play_during_a_click(player):
    where = card_point(player, top(player.position, 0))
    player.press("select", "a")
    point(player, events.POINTER_DOWN, *where)
    assert player.moves == 0
    player.wait_until(lambda: player.moves, step=0)
    point(player, events.POINTER_UP, *where)
    player.wait(20_000, "animating")
    assert player.moves == 2
    assert player.app("stage.table.view.shown") == player.app("play.game.position")
