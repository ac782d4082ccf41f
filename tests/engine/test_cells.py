"""Games with fewer than four cells, and the verdicts that the history keeps."""

import pytest

from engine.game import Game
from engine.history import LOST, UNDECIDED, UNJUDGED, WINNABLE, History
from engine.packing import pack, unpack
from engine.rules import CELL_CLOSED, capacity, check, destinations


@pytest.mark.parametrize("cells", range(5))
def test_only_the_first_cells_are_open(cells):
    game = Game(1, False, cells)
    assert (game.cells, capacity(game.position)) == (cells, cells + 1)
    assert [game.move(cell, 8 + cell) for cell in range(4)] == [n < cells for n in range(4)]
    assert not [pile for pile in destinations(game.position, 7) if 8 <= pile < 12]
    assert unpack(pack(game.position), cells) == game.position
    assert Game(game.position).cells == cells
    game.restart()
    assert game.cells == cells


def test_a_deal_can_be_stuck_for_want_of_a_cell():
    assert Game(1, cells=0).status == "stuck"
    assert check(Game(1, cells=0).position, 0, 8) == CELL_CLOSED


def test_a_cell_that_holds_a_card_cannot_be_closed():
    game = Game(1)
    game.move(0, 11)
    for cells in (3, 5, -1):
        with pytest.raises(ValueError):
            Game(game.position, cells=cells)


def test_any_position_of_the_history_can_be_copied():
    game = Game(1)
    seen = {0: bytes(game.position)}
    for move in ((5, 8), (5, 9), (0, 10)):
        game.move(*move)
        seen[game.history.done] = bytes(game.position)
    game.undo()
    present = bytes(game.position)
    assert {done: game.position_at(done) for done in seen} == seen
    assert game.position == present


def test_verdicts_spread_and_outlive_the_oldest_steps():
    history = History()
    for _ in range(320):
        history.record(0x180)
    history.judge(2, WINNABLE)
    history.judge(4, UNDECIDED)
    history.judge(5, LOST)
    history.judge(1, UNDECIDED)
    known = [WINNABLE] * 3 + [UNJUDGED, UNDECIDED, LOST, LOST]
    assert [history.verdict(done) for done in range(7)] == known
    history.record(0x180)
    assert [history.verdict(done) for done in range(6)] == known[1:]
    assert {history.entry(index) for index in range(320)} == {0x180}
