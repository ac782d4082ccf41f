"""Fewer cells, grades and Next deal."""

import pytest

from engine.deals import LAST_DEAL, deal
from engine.game import Game
from engine.position import FIRST_CELL
from engine.solver import WINNABLE
from tests.conftest import ROOT
from tests.firmware.inspector import assert_fresh
from tests.firmware.player import IMPOSSIBLE, UNWINNABLE, Player, case, solve

BOOK = "".join((ROOT / "firmware/play/grades.txt").read_text().split())
GRADES = "Easy Easy Medium Hard Expert".split()  # by the fewest cells


def fewest(number):
    return int(BOOK[number - 1])


def with_cells(cells):
    """A deal that so few cells are known to win, and that the solver wins with them."""
    numbers = (number for number in range(1, 32001) if fewest(number) <= cells)
    return next(n for n in numbers if solve(Game(n, cells=cells).position)[0] == WINNABLE)


@pytest.mark.parametrize("cells", range(5))
def test_hints_win_with_any_number_of_cells_and_never_use_a_closed_one(cells):
    player = Player(with_cells(cells), cells=cells).do("settle")
    assert f"x{cells + 1}" in player.lines
    while player.screen == "table":
        player.tap("select a").land()
        assert player.report()["cells"][cells:] == [None] * (4 - cells)
    assert (player.screen, player.report()["cell_count"]) == ("won", cells)


def test_a_closed_cell_looks_closed(board):
    player, plain = Player(1, board, cells=2), Player(1, board).image()
    for cell in range(4):
        x, y = player.pile_point(FIRST_CELL + cell)
        box = (x - 4, y, x + 4, y + 8)
        assert (player.image().crop(box) != plain.crop(box)) == (cell >= 2)
    assert_fresh(player.app)


@pytest.mark.parametrize("after", [("New game", "Deal now"), ("Next deal",), ("Review",)])
def test_after_a_cascade_the_cells_look_as_the_next_table_has_them(after):
    player = Player(1, cells=3).win().pick(*after)
    if player.screen == "review":
        player.do("a")
    assert_fresh(player.app)


def test_neither_the_cursor_nor_a_card_enters_a_closed_cell():
    player = Player(1, cells=2).go_to(7)
    assert {player.tap(step).cursor.pile for step in ["down", *["right"] * 4]} == {8, 9}
    assert "closed" in player.do("drag:6S:d").message
    assert player.game.moves == 0
    player.moves("2a 2b").go_to(2).do("a")
    assert player.message == "2♥ needs a black 3 or a free cell."


def test_with_no_cell_the_cursor_stays_on_the_columns_and_no_cell_is_suggested():
    player = Player(5, cells=0)
    assert player.do("up down").cursor.pile == 0
    assert "cell" not in player.do("a").message
    assert "needs" in player.message


def test_the_cells_outlive_restart_a_review_and_a_power_cut(tmp_path):
    player = Player(1, data_dir=tmp_path, cells=3).moves("6a 6b")
    assert player.pick("Restart", "Restart").game.position == Game(1, cells=3).position
    assert player.moves("6a").pick("Review").do("up a").game.cells == 3
    resumed = player.moves("1a").idle(3000).power_cut()
    assert (resumed.game.cells, resumed.game.position) == (3, player.game.position)


def test_the_mark_judges_with_the_cells_of_the_game():
    assert Player(617).do("wait:20").mark == "winnable"
    assert Player(617, cells=1).do("settle").mark == "lost"


@pytest.mark.parametrize("needed", range(5))
def test_the_grade_is_shown_with_the_number(needed):
    number = BOOK.index(str(needed)) + 1
    player = Player(number)
    assert f"#{number} {GRADES[needed]} " in player.words
    assert player.report()["grade"] == GRADES[needed].lower()


def test_a_deal_outside_the_book_and_a_position_have_no_grade():
    assert Player(32001).report()["grade"] is Player(case("finish")).report()["grade"] is None
    assert Player(IMPOSSIBLE).report()["grade"] == "impossible"


@pytest.mark.parametrize("seed", range(4))
def test_a_newcomers_first_game_is_easy(seed):
    player = Player(seed=seed).pick("Just play")
    assert (fewest(player.game.deal) <= 1, player.game.cells) == (True, 4)


@pytest.mark.parametrize("harder", range(4))
def test_new_game_deals_the_chosen_grade_at_once_and_remembers_it(harder, tmp_path, searches):
    player = Player(1, data_dir=tmp_path).pick("New game", *["Grade"] * harder, "Deal now")
    player, numbers = player.idle(3000).power_cut(), set()
    for _ in range(4):
        assert GRADES[fewest(player.game.deal)] == GRADES[harder + 1]
        player.tap("start a")
        searches.clear()
        assert (player.tap("a").screen, player.mark, searches) == ("table", "winnable", [])
        numbers.add(player.game.deal)
    assert len(numbers) > 2


def test_whatever_is_chosen_the_deal_can_be_won_that_way():
    player, chosen = Player(1), set()
    for presses in ["down down left"] * 5 + ["down right"] * 4 + ["down down left"] * 4:
        player.tap("start a " + presses)
        grade, cells = (line.split()[2] for line in player.lines if "<" in line)
        player.pick("Deal now")
        assert fewest(player.game.deal) <= player.game.cells == int(cells)
        assert GRADES[fewest(player.game.deal)] == grade
        chosen.add((grade, cells))
    assert len(chosen) >= 8


def test_any_deal_comes_by_number_or_with_the_setting_off():
    assert Player(1).deal(UNWINNABLE).game.position == deal(UNWINNABLE)
    player = Player(1).toggle("Winnable deals")
    player.device.seed = lambda: UNWINNABLE - 1
    assert player.pick("New game", "Deal now").game.deal == UNWINNABLE


def test_the_dial_warns_of_too_few_cells_and_deals_with_them():
    player = Player(617).pick("New game").do("down down left").pick("Deal by number")
    assert "Expert. No known win with 3 cells" in player.lines
    assert player.do("a").game.cells == 3


def test_next_deal_follows_a_numbered_deal_only(tmp_path):
    player = Player(1, data_dir=tmp_path).win().pick("Next deal")
    assert player.game.position == deal(2)
    player = player.idle(3000).power_cut()
    assert player.pick("New game", "Next deal").game.deal == 3
    assert "Next deal" not in player.pick("New game", "Deal now", "New game").labels()
    assert "Next deal" not in Player(LAST_DEAL).pick("New game").labels()


def test_next_deal_keeps_the_cells_of_the_game_just_won():
    assert Player(1, cells=3).win().pick("Next deal").game.cells == 3
