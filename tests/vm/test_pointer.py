"""No supported board has a pointer, so the tour never loads its code. Here it runs on the VM."""

import pytest

from engine.deals import deal
from engine.position import FIRST_CELL, pile_of, top
from firmware import events
from tests.vm.handheld import Handheld
from tests.vm.planting import plant_game

HEAP_KB = 140


@pytest.fixture
def player(vm, drive):
    plant_game(drive, deal(3))  # As a position, so that the book does not answer.
    with Handheld(vm, "pybadge", drive, HEAP_KB) as player:
        player.expect("table")
        yield player


def point(player, code, x, y):
    player.tell("send", code | x << 8 | y << 18)
    player.wait()


def card_point(player, card):
    left = player.read(f"stage.table.view.lefts.{pile_of(player.position, card)}")
    return left + 4, player.read(f"stage.table.view.tops.{card}") + 4


def test_a_drag_moves_a_card(player):
    card = top(player.position, 0)
    point(player, events.POINTER_DOWN, *card_point(player, card))
    point(player, events.POINTER_MOVE, 6, 5)
    point(player, events.POINTER_UP, 6, 5)
    assert top(player.position, FIRST_CELL) == card


def test_a_hint_may_play_during_a_click(player):
    where = card_point(player, top(player.position, 0))
    player.tap("select a")
    point(player, events.POINTER_DOWN, *where)
    assert player.moves_made == 0
    player.wait_until(lambda: player.moves_made, step=0)
    point(player, events.POINTER_UP, *where)
    player.wait(20_000, "animating")
    assert player.moves_made == 2
    assert player.read("stage.table.view.shown") == player.read("play.game.position")
