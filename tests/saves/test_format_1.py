"""All that the first release saved opens whole."""

import random
import sys

import pytest

from engine.cards import name
from engine.deals import deal
from engine.position import cards
from firmware.saves.saver import Saver
from firmware.saves.state import (
    BEST_UNAIDED_STREAK,
    DEFAULT_SETTINGS,
    UNAIDED_STREAK,
    WON_WITHOUT_HELP,
    State,
)
from host_sim.saves.records import Condition, read_backup
from tests.saves.hardware import Handheld
from tests.saves.player import Player, shuttle, snapshot
from tests.saves.records import SAMPLE, SAMPLE_1, in_format_1, opened, sealed, slot_offset


def test_the_sample_opens_whole():
    state = opened(SAMPLE_1)
    game = state.game
    assert (game.deal, game.cells, game.moves, state.seconds, game.autoplay) == (1, 4, 2, 83, True)
    assert (state.helped, state.play_counted, state.win_counted) == (True, True, False)
    assert list(state.statistics[:7]) == [12, 9, 7, 3, 5, 214, 71]
    assert not any(state.statistics[7:]) and not any(state.stars + state.recent)
    assert state.settings == bytes([1, 1, 0, 1, 1, 3, 0, 4, 1]) + DEFAULT_SETTINGS[9:]
    assert in_format_1(state, 41) == SAMPLE_1

    def cells():
        return [name(card) for pile in range(8, 12) for card in cards(game.position, pile)]

    assert cells() == ["3D"]
    assert game.redo() and not game.redo() and cells() == ["3D", "6S"]
    assert game.undo() and game.undo() and game.undo() and not game.undo()
    assert game.position == deal(1)


def test_the_streaks_are_unaided_if_every_win_was():
    state = opened(SAMPLE_1)
    state.statistics[WON_WITHOUT_HELP] = 9
    totals = opened(in_format_1(state)).statistics
    assert (totals[UNAIDED_STREAK], totals[BEST_UNAIDED_STREAK]) == (3, 5)


def test_every_state_of_real_play_opens_whole():
    state, player = State(), Player(random.Random(5))
    records = []
    for _ in range(800):
        player.act(state)
        if state.game.cells == 4:
            records.append(in_format_1(state))
    shuttle(state, 400)
    for record in (*records, in_format_1(state)):
        assert in_format_1(opened(record)) == record
    assert len(records) > 400


@pytest.mark.parametrize("at", [10, 17, 18, 37, 38, 40, 100, 108, 170, 204, 215])
def test_an_impossible_game_keeps_its_statistics_and_settings(at):
    record = bytearray(SAMPLE_1)
    record[at] ^= 0x83
    saved, sample = read_backup(bytes(sealed(record))), opened(SAMPLE_1)
    if at != 18:  # A count of moves may be anything, once steps have been dropped.
        assert saved.condition is Condition.GAME_DAMAGED and saved.state.game.moves == 0
    assert (saved.state.statistics, saved.state.settings) == (sample.statistics, sample.settings)


@pytest.mark.parametrize("in_nvm", [False, True])
def test_an_update_resumes_and_goes_on_in_format_3(monkeypatch, in_nvm):
    handheld = Handheld(monkeypatch)
    handheld.put_ring(in_format_1(State(), 40), slot_offset(8))
    if in_nvm:
        handheld.nvm[0:1024] = SAMPLE_1
    else:
        handheld.put_ring(SAMPLE_1, slot_offset(9))
    state, later = State(), State()
    saver = Saver(handheld.switch_on(), state)
    assert saver.load() and not saver.notice and snapshot(state) == snapshot(opened(SAMPLE_1))
    state.game.redo()
    saver.changed(0)
    assert saver.flush(0) and Saver(handheld.switch_on(), later).load()
    assert snapshot(later) == snapshot(state)
    # By these bytes and the checksum, the first release knows to leave the record alone.
    record = handheld.ring()[slot_offset(10 - in_nvm) :][:1024]
    assert record[:10] == b"PFCS\3\0\x2a\0\0\0" and sealed(record) == record
    assert "firmware.saves.format_1" not in sys.modules


def test_the_migration_is_not_loaded_for_a_record_that_is_older_than_the_newest(monkeypatch):
    handheld = Handheld(monkeypatch)
    handheld.nvm[0:1024] = in_format_1(State(), 40)
    handheld.put_ring(SAMPLE, slot_offset(0))
    monkeypatch.setitem(sys.modules, "firmware.saves.format_1", None)  # An import would raise.
    assert Saver(handheld.switch_on(), State()).load()
