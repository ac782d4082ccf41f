"""The format, read here from docs/saves.md's offsets, and what the reader accepts."""

import random
import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.cards import name
from engine.deals import deal
from engine.position import cards, shift
from engine.rules import can_finish, next_home
from firmware.saves.reader import decode
from firmware.saves.record import encode
from firmware.saves.state import State
from tests.saves.player import Player, shuttle, snapshot, wander, winning_line
from tests.saves.rule_book import assert_possible

SAMPLE = bytes.fromhex(Path(__file__).with_name("format-1.hex").read_text())
FIELDS = {
    "version": (4, 2),
    "sequence": (6, 4),
    "deal": (10, 8),
    "moves": (18, 4),
    "seconds": (22, 4),
    "flags": (26, 1),
    "speed": (32, 1),
    "size": (36, 2),
    "done": (38, 2),
    **{
        field: (176 + 4 * index, 4)
        for index, field in enumerate("played won unhelped streak best_streak best fewest".split())
    },
    **{f"entry{index}": (204 + 2 * index, 2) for index in range(8)},
}
OPENING, POSITION = 40, 108


def encoded(state, sequence=1):
    record = bytearray(b"\xff" * 1024)
    encode(state, sequence, record)
    return record


def forged(record, **fields):
    """With these fields changed, and a checksum that fits."""
    record = bytearray(record)
    for field, value in fields.items():
        start, size = FIELDS[field]
        record[start : start + size] = value.to_bytes(size, "little")
    record[1020:] = zlib.crc32(record[:1020]).to_bytes(4, "little")
    return record


def test_the_sample_of_format_1_is_still_read():
    state = State()
    assert decode(bytearray(SAMPLE), state)
    game = state.game
    assert (game.deal, game.moves, state.seconds, game.autoplay) == (1, 2, 83, True)
    assert (state.helped, state.play_counted, state.win_counted) == (True, True, False)
    assert state.statistics == [12, 9, 7, 3, 5, 214, 71]
    assert list(state.settings) == [1, 1, 0, 1, 1, 3, 0, 4, 1]

    def cells():
        return [name(card) for pile in range(8, 12) for card in cards(game.position, pile)]

    assert cells() == ["3D"]
    assert game.redo() and not game.redo() and cells() == ["3D", "6S"]
    assert game.undo() and game.undo() and game.undo() and not game.undo()
    assert game.position == deal(1)


def test_format_1_is_still_written():
    state = State()
    decode(bytearray(SAMPLE), state)
    assert encoded(state, 41) == SAMPLE == forged(SAMPLE, version=1, sequence=41)


def assert_survives(state):
    record, restored = encoded(state), State()
    assert decode(record, restored)
    assert snapshot(restored) == snapshot(state)
    assert b"\xff" * 4 not in (record[:4], record[512:516]), "the driver takes that for blank"


def test_every_state_of_real_play_is_accepted():
    state, player = State(), Player(random.Random(2))
    for _ in range(3000):
        player.act(state)
        assert_survives(state)


def test_a_history_that_has_dropped_steps_is_accepted_at_every_depth():
    state = State()
    shuttle(state, 400)
    while state.game.undo():
        assert_survives(state)
    assert state.game.moves > 0


def test_finish_and_a_reset_after_the_win_are_accepted():
    state = State()
    state.game.autoplay = False
    state.settings[0] = 0
    for move in winning_line(1, False):
        if not can_finish(state.game.position):
            state.game.move(*move)
    assert state.game.finish()
    for change in (state.count, state.reset_statistics, state.game.undo, state.game.restart):
        change()
        assert_survives(state)


@pytest.mark.parametrize(
    "fields",
    [
        {"version": 0},
        {"version": 2},
        {"deal": 2},
        {"deal": 2**33},
        {"deal": 0},  # a loaded position that was counted
        {"moves": 1},
        {"moves": 2**30},
        {"seconds": 2**32 - 1},
        {"flags": 4},
        {"flags": 10},
        {"speed": 4},
        {"size": 321},
        {"size": 7},
        {"size": 4},
        {"done": 4},  # within a step
        {"done": 6},
        {"won": 13},
        {"played": 9},  # this game is counted, and not won
        {"unhelped": 10},
        {"streak": 6},
        {"best_streak": 10},
        {"best": 0},
        {"fewest": 0},
        {"won": 0, "unhelped": 0, "streak": 0, "best_streak": 0},
        {"entry0": 0x1185},  # automatic, to a cell
        {"entry5": 0x0180},  # a redo into a full cell
        {"entry5": 0x0290},  # two cards into a cell
        {"entry5": 0x0110},  # 6S onto 9C
        {"entry5": 0x2190},
    ],
    ids=str,
)
def test_an_impossible_game_is_refused_and_changes_nothing(fields):
    state = State()
    before = snapshot(state)
    assert not decode(forged(SAMPLE, **fields), state)
    assert snapshot(state) == before


def test_every_flipped_bit_is_noticed():
    state = State()
    for bit in range(8192):
        record = bytearray(SAMPLE)
        record[bit // 8] ^= 1 << bit % 8
        assert not decode(record, state)


@given(st.binary(max_size=1100), st.integers(0, 1020))
def test_arbitrary_bytes_are_refused_or_possible(noise, start):
    state = State()
    assert not decode(bytearray(noise), state)
    if decode(forged((SAMPLE[:start] + noise + SAMPLE[start + len(noise) :])[:1024]), state):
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
    for _ in range(12_000):
        record = bytearray(rng.choice(seeds))
        end = 204 + 2 * int.from_bytes(record[36:38], "little")
        if rng.random() < 0.5:
            # As a loaded position that has forgotten its history, far more gets to the last checks.
            record = forged(record, deal=0, flags=0, moves=rng.choice((0, 999)), size=0, done=0)
            if rng.random() < 0.5:
                record[OPENING:POSITION] = record[POSITION : POSITION + 68]
            end = 176
        for _ in range(rng.choice((1, 1, 2, 4))):
            here, there = rng.randrange(10, end), rng.randrange(10, end)
            record[here], record[there] = rng.choice(
                (
                    (record[there], record[here]),
                    (record[here] ^ 1 << rng.randrange(8), record[there]),
                    (rng.randrange(70), record[there]),
                )
            )
        if decode(forged(record), state):
            accepted += 1
            assert_possible(state)
    assert 200 < accepted < 6000


def test_fuzzed_games_with_moves_that_no_rule_checked():
    """All 52 cards are there and the history leads to the position, so only the rules can tell."""
    rng = random.Random(4)
    accepted = 0
    for _ in range(5000):
        state = State()
        game = state.game
        for move in winning_line(1)[: rng.choice((0, 2, 20, 40))]:
            game.move(*move)
        if rng.random() < 0.3:
            game.begin(2)
            game.autoplay = False
            game.move(0, 8)
            while next_home(game.position) < 0 and wander(state, rng) and game.moves < 9:
                pass
            state.reset_statistics()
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
        twist = rng.randrange(5)
        if twist == 0:
            game.begin(bytearray(game.position))
        elif twist == 1:
            game.history.clear()
            game.moves = 999
        elif twist == 3:
            game.moves += 999
        elif twist == 2 and game.history.done:
            game.history.done -= 1
            entry = game.history.entry(game.history.done)
            shift(game.position, entry >> 4 & 15, entry & 15, entry >> 8 & 15)
            game.moves -= entry < 0x1000
        if decode(encoded(state), state):
            accepted += 1
            assert_possible(state)
    assert 500 < accepted < 2500


def test_cards_that_no_move_could_have_stacked_are_refused():
    """With the history dropped there is nothing to replay, but the deal still shows through."""
    record = forged(SAMPLE, moves=500, size=0, done=0)
    assert decode(record, State())
    record[POSITION : POSITION + 68] = deal(2)
    assert not decode(forged(record), State())


def test_every_last_move_that_a_record_could_claim():
    """Undoing a move that never was can scramble the table, which the replay must notice."""
    state = State()
    for move in winning_line(1)[:-6]:
        state.game.move(*move)
    record = forged(encoded(state), moves=999, size=1, done=1)
    accepted = 0
    for entry in range(0x100, 0x600):
        if decode(forged(record, entry0=entry), state):
            accepted += 1
            position = bytes(state.game.position)
            assert_possible(state)
            assert state.game.position == position
    assert accepted
