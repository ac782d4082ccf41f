"""How many games the flash lasts, from the models' erase counts. `pytest -s` prints them."""

import random

import pytest

from firmware.saves.saver import Saver
from firmware.saves.state import State
from firmware.saves.stores import SMALL_RING_SIZE
from tests.saves.hardware import Handheld
from tests.saves.player import DEALS, wander, winning_line

GAMES = 20
# Slow enough that every change gets a save of its own, which is the worst case.
MILLISECONDS_A_CHANGE = 3000


def games_in_a_lifetime(handheld, memory, cycles, games_a_sitting):
    """Win games along the solver's lines, with a wrong move and its undo before every other one."""
    rng = random.Random(1)
    state = State()
    now = changes = 0

    def pause():
        nonlocal now, changes
        saver.changed(now, state.game.status == "won")
        saver.tick(now + MILLISECONDS_A_CHANGE // 2, False)
        # The verdict comes just too late for the move's save, and so gets another.
        saver.learned(now + MILLISECONDS_A_CHANGE // 2)
        saver.tick(now + MILLISECONDS_A_CHANGE - 1, False)
        state.seconds += MILLISECONDS_A_CHANGE // 1000
        now += MILLISECONDS_A_CHANGE
        changes += 1

    winnable = [number for number in DEALS if winning_line(number)]
    for index in range(GAMES):
        if index % games_a_sitting == 0:
            saver = Saver(handheld.switch_on(), state)
            saver.load()
        state.game.begin(winnable[index % len(winnable)])
        pause()
        for move in winning_line(state.game.deal):
            if rng.random() < 0.5 and wander(state, rng):
                pause()
                state.game.undo()
                pause()
            state.game.move(*move)
            pause()
            if state.game.moves == 20:
                saver.secure(now)  # The player is called away, and the screen goes dark.
        assert state.game.status == "won"
        if memory is handheld.flash and (index + 1) % games_a_sitting == 0:
            handheld.touch_metadata()  # It falls asleep, and CircuitPython closes the ring.
    games = cycles * GAMES // max(memory.erases.values())
    print(f"{changes / GAMES:.0f} changes a game, {games:,} games")
    return games


@pytest.mark.parametrize("chip, skew", [("samd51", 7), ("rp2040", 3)])
@pytest.mark.parametrize("games_a_sitting", [1, 4])
def test_on_battery(monkeypatch, chip, skew, games_a_sitting):
    handheld = Handheld(monkeypatch, chip, skew)
    assert games_in_a_lifetime(handheld, handheld.flash, handheld.cycles, games_a_sitting) >= 10_000
    assert not handheld.nvm.erases


def test_on_battery_with_the_small_ring(monkeypatch):
    handheld = Handheld(monkeypatch, "rp2040", ring_size=SMALL_RING_SIZE)
    assert games_in_a_lifetime(handheld, handheld.flash, handheld.cycles, 1) >= 7000


@pytest.mark.parametrize("chip, at_least", [("samd51", 2000), ("rp2040", 20_000)])
@pytest.mark.parametrize("games_a_sitting", [1, 4])
def test_on_usb(monkeypatch, chip, at_least, games_a_sitting):
    handheld = Handheld(monkeypatch, chip)
    handheld.plug(True)
    nvm = handheld.nvm
    assert games_in_a_lifetime(handheld, nvm, nvm.cycles, games_a_sitting) >= at_least
    assert not handheld.flash.erases


def test_short_sessions_wear_the_ring_evenly(monkeypatch):
    handheld = Handheld(monkeypatch)
    for _ in range(64):
        saver = Saver(handheld.switch_on(), State())
        saver.load()
        saver.changed(0)
        assert saver.flush(0)
    assert set(handheld.flash.erases.values()) == {2}
