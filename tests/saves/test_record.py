"""What a record holds, and what the reader accepts."""

import importlib.util
import random
import sys
import zlib
from array import array
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.cards import name
from engine.deals import deal
from engine.game import Game
from engine.notation import replay
from engine.packing import pack
from engine.position import cards, shift
from engine.rules import can_finish, next_home
from firmware.saves import state as layout
from firmware.saves import stores as saves
from firmware.saves.state import DEFAULT_SETTINGS, FIELDS, SPEED, State
from host_sim.saves.records import Condition, read_backup
from tests.saves.player import Player, shuttle, snapshot, winning_line
from tests.saves.records import SAMPLE, SAMPLE_3, encoded, forged, opened, play_offset, sealed
from tests.saves.rule_book import assert_possible

STATISTICS = [12, 9, 7, 3, 5, 214, 71, 2, 4, 5, 3, 2, 1, 4, 3, 2, 0]


def assert_has_the_samples_fields(state):
    assert list(state.settings[:12]) == [1, 1, 0, 1, 1, 3, 0, 4, 1, 2, 1, 3]
    assert list(state.statistics[:17]) == STATISTICS
    assert state.stars[:50] == b"\x37\x01\x15" + bytes(46) + b"\x70"
    assert state.recent[:90] == bytes(range(1, 91))


def test_the_sample_of_format_2_is_still_read():
    state = opened(SAMPLE)
    game = state.game
    assert_has_the_samples_fields(state)
    assert (game.deal, game.cells, game.moves, game.autoplay) == (1, 3, 2, True)
    assert (state.seconds, state.stage, state.free_moves) == (83, 7, 0)
    assert state.par == 0, "a game under way gets today's par when it is taken up"
    assert state.numbered is state.helped is state.play_counted is True
    assert state.win_counted is False
    assert [game.history.verdict(done) for done in (0, 1, 5, 6)] == [1, 1, 4, 2]

    def cells():
        return [name(card) for pile in range(8, 12) for card in cards(game.position, pile)]

    assert cells() == ["3D"]
    assert game.redo() and not game.redo() and cells() == ["3D", "6S"]
    assert game.undo() and game.undo() and game.undo() and not game.undo()
    assert game.position == Game(1, cells=3).position


def test_the_sample_of_format_3_is_still_read():
    state = opened(SAMPLE_3)
    assert_has_the_samples_fields(state)
    assert list(state.statistics[17:21]) == [300, 2, 6, 19] and state.puzzles[:11] == bytes(
        range(11, 0, -1)
    )
    assert (state.seconds, state.par, state.stage, state.free_moves, state.final_moves) == (
        83,
        54,
        7,
        1,
        41,
    )
    assert state.one_try is state.from_file is state.helped is True
    assert (state.game.position, state.game.history.size) == (opened(SAMPLE).game.position, 6)


def test_a_game_of_format_2_gets_its_counted_moves_from_its_history():
    state = State()
    state.game.autoplay = state.settings[0] = False
    replay(state.game, "6a 6b 6h bh 6h")
    record = forged(encoded(state), version=2, statistics=bytes(68), par=75)
    assert (opened(record).free_moves, opened(record).par) == (3, 0)


def test_a_record_is_laid_out_as_the_manual_says():
    state = opened(SAMPLE)
    parts = {"version": 3, "sequence": 41, "stamp": 0, "deal": 1, "cells": 3, "moves": 2}
    parts |= {"size": 6, "done": 5, "verdict": 1, "entry0": 0x2185, "stars": state.stars}
    state.statistics[0], state.statistics[1] = 300, 127
    counts = (
        b"\xac\x02\x7f"
        + bytes(STATISTICS[2:5])
        + b"\xd6\x01"
        + bytes([*STATISTICS[6:], 0, 0, 0, 0])
    )
    record, parts["statistics"] = encoded(state, 41), counts
    assert record == forged(record, opening=pack(deal(1)), position=pack(state.game.position))
    assert record == forged(record, **parts)


def test_a_new_state_is_deal_1_without_dealing(monkeypatch):
    monkeypatch.setattr("engine.deals.deal", None)
    game = State().game
    assert game.deal == 1 and game.opening == game.position == deal(1)


def test_no_two_fields_share_a_tag():
    assert len(set(FIELDS.values())) == len(vars(State())) - 1, "give the new field another name"


def assert_survives(state):
    record = encoded(state)
    assert snapshot(opened(record)) == snapshot(state)
    assert b"\xff" * 4 not in (record[:4], record[512:516]), "the driver takes that for blank"


def test_every_state_of_real_play_is_accepted():
    state, player = State(), Player(random.Random(2))
    for _ in range(1500):
        player.act(state)
        assert_survives(state)


def test_a_full_history_fits_beside_the_largest_fields_at_every_depth():
    state = opened(SAMPLE)
    state.seconds, state.par, state.win_counted = 2**30 - 1, 255, True
    state.statistics[:] = array("I", [2_000_000] * 8 + [16_383] * (len(state.statistics) - 8))
    state.one_try = state.from_file = True
    state.free_moves, state.final_moves = 1, 2**16
    shuttle(state, 400)
    assert state.game.history.size == 320
    while state.game.undo():
        assert_survives(state)
    assert state.game.moves > 0


def test_a_finish_is_accepted():
    state = State()
    game = state.game
    game.autoplay = state.settings[0] = False
    for move in winning_line(1, False):
        if not can_finish(game.position):
            game.move(*move)
    for change in (game.finish, game.undo, game.restart):
        change()
        assert_survives(state)


@pytest.fixture
def later_release(monkeypatch):
    """state.py with one line added for each new field, and a reader that uses it."""
    line = "        self.seconds = 0\n"
    added = "        self.theme = 3\n        self.diary = bytearray(100)\n"
    source = Path(layout.__file__).read_text().replace(line, added + line)
    later = importlib.util.module_from_spec(layout.__spec__)
    exec(source, vars(later))
    reader = importlib.util.module_from_spec(importlib.util.find_spec("firmware.saves.reader"))
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "firmware.saves.state", later)
        exec(Path(saves.__file__).with_name("reader.py").read_text(), vars(reader))
    return later, reader


@pytest.mark.parametrize("undone", [0, 10, 400])
def test_a_field_is_added_in_one_line_and_this_release_still_opens_it(later_release, undone):
    later, reader = later_release
    state, record = later.State(), bytearray(1024)
    state.theme, state.diary[99], state.seconds = 700, 5, 83
    shuttle(state, 400)
    for _ in range(undone):
        state.game.undo()
    later.encode(state, 1, 0, record)
    again = reader._read_head(record)
    assert (again.theme, again.diary[99]) == (700, 5)
    assert reader._read_head(bytearray(SAMPLE)).theme == 3
    # The new fields have taken room from the history, and nothing else.
    ours = opened(record)
    assert (ours.seconds, ours.game.moves) == (83, state.game.moves)
    assert ours.game.position == state.game.position and 250 < ours.game.history.size < 320
    assert_possible(ours)


def test_what_a_later_release_has_added_is_passed_over():
    sample = opened(SAMPLE)
    longer = {name: bytes(getattr(sample, name)) + b"\1" * 4 for name in ("settings", "statistics")}
    assert snapshot(opened(forged(SAMPLE, novelty=b"abc", **longer))) == snapshot(sample)
    sample.settings[SPEED] = 9
    state = opened(forged(SAMPLE, settings=sample.settings, stage=101, seconds=2**30))
    sample.settings[SPEED], sample.stage, sample.seconds = DEFAULT_SETTINGS[SPEED], 0, 0
    assert snapshot(state) == snapshot(sample)


def test_what_an_earlier_release_lacked_has_its_first_value():
    state = opened(forged(SAMPLE, par=None, settings=b"\0\1", statistics=array("I", [5, 4])))
    assert state.settings == b"\0\1" + DEFAULT_SETTINGS[2:] and not state.game.autoplay
    assert state.par == 0 and list(state.statistics[:3]) == [5, 4, 0]


@pytest.mark.parametrize(
    "parts",
    [
        {"moves": 1},
        {"moves": 2**30},
        {"size": 321},
        {"size": 7},
        {"size": 4},
        {"done": 4},  # within a step
        {"done": 6},
        {"verdict": 8},
        {"position": bytes(39)},
        {"position": pack(deal(1))},
        {"entry0": 0x1185},  # automatic, to a cell
        {"entry5": 0x0180},  # a redo into a full cell
        {"entry5": 0x01B0},  # into a closed cell
        {"entry5": 0x0290},  # two cards into a cell
        {"entry5": 0x0110},  # 6S onto 9C
        # With the history dropped there is nothing to replay, but the deal still shows through.
        {"moves": 500, "size": 0, "done": 0, "position": pack(deal(2))},
    ],
    ids=lambda parts: str(parts)[:40],
)
def test_an_impossible_game_starts_again_and_costs_nothing_else(parts):
    saved, expected = read_backup(bytes(forged(SAMPLE, **parts))), opened(SAMPLE)
    expected.game.restart()
    assert saved.condition is Condition.GAME_DAMAGED
    assert snapshot(saved.state) == snapshot(expected)


@pytest.mark.parametrize("parts", [{"deal": 2**33}, {"cells": 5}, {"opening": bytes(39)}], ids=str)
def test_an_impossible_deal_gives_way_to_a_new_game(parts):
    saved = read_backup(bytes(forged(SAMPLE, **parts)))
    state = saved.state
    assert saved.condition is Condition.GAME_DAMAGED and state.game.position == deal(1)
    assert not (state.stage or state.par or state.play_counted)
    assert_has_the_samples_fields(state)


def test_every_damaged_byte_is_noticed_and_one_in_the_game_costs_only_the_game():
    for at in range(1024):
        record = bytearray(SAMPLE)
        record[at] ^= 1 << at % 8
        saved = read_backup(bytes(record))
        if at < play_offset(SAMPLE):
            assert saved.state is None
        else:
            assert saved.condition is Condition.GAME_DAMAGED
            assert_has_the_samples_fields(saved.state)


def resealed(record):
    """With both checksums made to fit whatever the record now holds."""
    end = max(4, min(play_offset(record), 1020))
    head = record[: end - 4]
    return sealed(head + zlib.crc32(head).to_bytes(4, "little") + record[end:])


@given(st.binary(max_size=1100), st.integers(0, 420))
def test_arbitrary_bytes_are_refused_or_possible(noise, start):
    assert not opened(noise)
    record = resealed((SAMPLE[:start] + noise + SAMPLE[start + len(noise) :])[:1024])
    if state := read_backup(bytes(record)).state:
        assert_possible(state)


def test_fuzzed_records_with_good_checksums():
    rng = random.Random(3)
    state, player = State(), Player(rng)
    seeds = []
    for step in range(1500):
        player.act(state)
        if step % 25 == 0:
            seeds.append(encoded(state))
    shuttle(state, 330)
    seeds.append(encoded(state))
    accepted = 0
    for _ in range(4000):
        record = bytearray(rng.choice(seeds))
        if rng.random() < 0.3:
            record = forged(record, moves=999, size=0, done=0)
        play = play_offset(record)
        end = play + 48 + 2 * record[play + 4]
        for _ in range(rng.choice((1, 1, 2, 4))):
            start, stop = rng.choice(((10, 64), (64, play), (play, end), (play, end)))
            here, there = rng.randrange(start, stop), rng.randrange(start, stop)
            record[here], record[there] = rng.choice(
                (
                    (record[there], record[here]),
                    (record[here] ^ 1 << rng.randrange(8), record[there]),
                    (rng.randrange(70), record[there]),
                )
            )
        saved = read_backup(bytes(resealed(record)))
        accepted += saved.condition is Condition.INTACT
        if saved.state:
            assert_possible(saved.state)
    assert 200 < accepted < 2000


def test_fuzzed_games_with_moves_that_no_rule_checked():
    """All 52 cards are there and the history leads to the position, so only the rules can tell."""
    rng = random.Random(4)
    accepted = 0
    for _ in range(2000):
        state = State()
        game = state.game
        for move in winning_line(1)[: rng.choice((0, 2, 20, 40))]:
            game.move(*move)
        game.begin(bytearray(game.position))
        for _ in range(rng.randrange(1, 4)):
            source, target, count = rng.randrange(16), rng.randrange(16), rng.choice((1, 1, 1, 2))
            if next_home(game.position, False) >= 0 and rng.random() < 0.7:
                source, target, count = next_home(game.position, False), rng.randrange(12, 16), 1
            if source != target and len(cards(game.position, source)) >= count:
                shift(game.position, source, target, count)
                automatic = rng.random() < 0.3
                game.history.record(source | target << 4 | count << 8 | automatic << 12)
                game.moves += not automatic
        twist = rng.randrange(4)
        if twist == 0:
            game.history.clear()
            game.moves = 999
        elif twist == 1:
            game.moves += 999
        elif twist == 2 and game.history.done:
            game.history.done -= 1
            entry = game.history.entry(game.history.done)
            shift(game.position, entry >> 4 & 15, entry & 15, entry >> 8 & 15)
            game.moves -= entry < 0x1000
        if state := opened(encoded(state)):
            accepted += 1
            assert_possible(state)
    assert 100 < accepted < 1000


def test_every_last_move_that_a_record_could_claim():
    """Undoing a move that never was can scramble the table, which the replay must notice."""
    state = State()
    for move in winning_line(1)[:-6]:
        state.game.move(*move)
    record = forged(encoded(state), moves=999, size=1, done=1)
    accepted = 0
    for entry in range(0x100, 0x600):
        if claimed := opened(forged(record, entry0=entry)):
            accepted += 1
            assert_possible(claimed)
            assert claimed.game.position == state.game.position
    assert accepted
