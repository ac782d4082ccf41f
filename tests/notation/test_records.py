"""A game written as text replays to the same position."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.game import Game
from engine.notation import read_position, replay
from engine.notation.playing import play_lists
from engine.notation.records import read_record, write_record
from engine.notation.text import read_lines
from tests.conftest import CASES
from tests.engine.reference import games, legal_moves, piles_of
from tests.notation.forms import wandered


def replayed(game):
    start, written = read_record(read_lines(write_record(game)))
    copy = Game(start)
    play_lists(copy, [written])
    return copy


@pytest.mark.parametrize(
    ("autoplay", "cells", "moves", "text"),
    [
        (True, 4, "", "617:"),
        (True, 4, "83 53", "617: 83 53"),
        (False, 4, "83", "617: 83 (autoplay off)"),
        (True, 1, "", "617: (1 cell)"),
        (False, 2, "83 6a", "617: 83 6a (2 cells, autoplay off)"),
    ],
)
def test_the_form(autoplay, cells, moves, text):
    game, copy = Game(617, autoplay, cells), Game(617)
    replay(game, moves)
    assert write_record(game) == text
    replay(copy, text)
    for other in (copy, replayed(game)):
        assert (other.position, other.autoplay, other.deal) == (game.position, autoplay, 617)


@pytest.mark.parametrize("autoplay", [True, False])
@pytest.mark.parametrize("cells", range(5))
def test_a_game_under_one_setting_keeps_its_count_of_moves(autoplay, cells):
    game = wandered(3 + cells, 40, autoplay, cells)
    copy = replayed(game)
    assert (copy.position, copy.moves, copy.autoplay) == (game.position, game.moves, autoplay)


@settings(max_examples=30)
@given(games(), st.integers())
def test_finish_undo_and_changes_of_autoplay_are_written_too(game, seed):
    dice = random.Random(seed)
    for _ in range(25):
        throw, moves = dice.random(), legal_moves(piles_of(game.position))
        if throw < 0.1:
            game.autoplay = not game.autoplay
        elif throw < 0.2:
            game.finish()
        elif throw < 0.3 or not moves:
            game.undo()
        else:
            game.move(*dice.choice(moves))
    assert replayed(game).position == game.position


def test_finish_is_written_as_moves_home():
    game = Game(read_position((CASES / "unsafe-home.txt").read_text()))
    assert game.finish()
    assert {move[1] for move in write_record(game).split("Moves:")[1].split()} == {"h"}
    assert replayed(game).position == game.position


def test_a_game_longer_than_the_undo_ring_starts_from_its_oldest_position():
    game = Game(1, cells=3)
    replay(game, "6a 6b 1b " + "ac ca " * 200)
    copy = replayed(game)
    assert (copy.position, copy.deal, copy.cells) == (game.position, None, 3)
    assert write_record(game).startswith(f"# After move {game.moves - copy.moves} of deal 1\n")
