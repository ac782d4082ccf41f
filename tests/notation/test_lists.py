"""Lists of moves: lengths that are left out, several deals in a file, and fc-solve's outputs."""

import re
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings

from engine.deals import deal
from engine.game import Game
from engine.notation import IllegalMove, NotationError, read_position, replay, write_position
from engine.notation.records import read_record
from engine.notation.text import read_lines
from tests.engine.test_notation import CLEAN, after, assert_one_sentence, mangled

FILES = Path(__file__).parent / "files"
TWO_ENTRIES = (FILES / "catalogue-two-entries.txt").read_text()
FIRST, SECOND = (" ".join(entry.split()[1:]) for entry in TWO_ENTRIES.split("\n\n"))
RUNS = "Foundations: H-8 C-K D-K S-8\n: KS QH JS TH 9S\n: KH QS JH TS 9H\n" + ":\n" * 6


def played(start, text):
    game = Game(start)
    replay(game, text)
    return game


def solved(fc_solve, number, options):
    board = write_position(deal(number))
    command = [fc_solve, *options.split()]
    return subprocess.run(command, input=board, capture_output=True, text=True, check=True).stdout


def test_a_shorter_run_is_taken_when_only_it_lets_the_list_play():
    assert after("18 8h 2h 1h", RUNS) == after("18v1 8h 2h 1h", RUNS)


def test_a_list_that_plays_with_the_longest_runs_keeps_them():
    assert after("18 8h", RUNS) == after("18v5 8h", RUNS)


def test_lengths_that_end_in_different_positions_are_both_named():
    game = Game(read_position(RUNS), autoplay=False)
    message = "Move 1 (18) may take 4 cards or 3, which end in different positions"
    with pytest.raises(NotationError, match=re.escape(message)):
        replay(game, "18 1a")
    assert game.moves == 0


def test_the_move_that_got_furthest_is_the_one_reported():
    game = Game(read_position(RUNS), autoplay=False)
    with pytest.raises(IllegalMove, match=re.escape("Move 5 (b1) is illegal: cell b is empty")):
        replay(game, "18 8h 2h 1h b1")
    assert game.position == after("18v1 8h 2h 1h", RUNS)


def test_the_search_is_bounded_on_a_long_list_that_never_wins(monkeypatch):
    tries = []
    move = Game.move
    monkeypatch.setattr(Game, "move", lambda *arguments: tries.append(0) or move(*arguments))
    # Each of the first four moves multiplies the readings, and the later ones keep them all.
    with pytest.raises(IllegalMove, match="Move 10006 "):
        after("13 24 35 46 1a " + "ab ba " * 5000 + "c1", RUNS)
    assert 50_000 < len(tries) < 100_000


@pytest.mark.parametrize(
    "entry",
    [
        "#{}\n{}\n",
        "#{} A. Player (2nd try)\n{}\n\n",
        "# {}\n{}\n",
        "{}: {}\n",
        "{:,}: {}\n",
        "Deal {}: {}\n",
        "FreeCell Game #{:,}\nSolved on a Tuesday\n{}\n",
    ],
)
def test_a_file_of_several_deals_gives_the_one_asked_for(entry):
    text = "# My wins\n" + entry.format(42000, FIRST) + entry.format(42001, SECOND)
    for start in (42000, 42001, deal(42001)):
        assert played(start, text).status == "won"
    with pytest.raises(NotationError, match="for deals 42000 and 42001, and not for deal 5"):
        played(5, text)


def test_a_fault_in_one_entry_leaves_the_others_readable():
    assert played(42001, TWO_ENTRIES.replace("87", "8?", 1)).status == "won"


def test_two_openings_are_not_joined_even_where_they_could_be():
    assert played(600, "#500\n1a\n#600\n2b").position == played(600, "2b").position


@pytest.mark.parametrize("text", ["#1\n6a\n#2\n6b", "#1\n6a\n# 2024\n6b", "#7\n6a\n#8\n6b"])
def test_numbers_that_only_mark_one_list_change_nothing(text):
    assert played(1, text).position == played(1, "6a 6b").position


def test_a_title_with_a_number_like_a_move():
    assert played(12, "Game 12\n1a").moves == 1


def test_f_is_home_unless_h_is_too():
    assert after("1F", CLEAN) == after("1h", CLEAN)
    with pytest.raises(NotationError, match="foundations or a free cell"):
        after("1h 3f", CLEAN)


@pytest.mark.parametrize(
    "text", ["1 cell\n6a 6b", "6a 6b (1 cell)", "1: 6a 6b\n(1 cell,\nautoplay off)"]
)
def test_a_list_that_states_its_cells_is_judged_with_them(text):
    with pytest.raises(IllegalMove, match="cell b is closed"):
        played(1, text)


@pytest.mark.parametrize(
    "options",
    ["", "-p", "-m", "-m -sn", "-m -snx", "-sam", "-sam -snx", "-p -t -sam", "-p -sam -sn"],
)
def test_each_output_of_fc_solve_wins(fc_solve, options):
    text = solved(fc_solve, 24, options)
    game, exact = played(24, text), played(24, solved(fc_solve, 24, "-m -snx"))
    assert (game.status, game.moves) == ("won", exact.moves)


@pytest.mark.parametrize("options", ["", "-p"])
def test_each_position_that_fc_solve_shows_is_read(fc_solve, options):
    boards = solved(fc_solve, 24, options).split("=" * 20)[:-1]
    moves = solved(fc_solve, 24, "-m -snx").split("This game")[0].split()
    for count in range(0, len(boards), 3):
        expected = played(24, moves[0] + "\n" + " ".join(moves[1 : count + 1]))
        assert read_position(boards[count]) == expected.position


def test_the_picture_shows_how_many_cells_there_are(fc_solve):
    picture = solved(fc_solve, 24, "--freecells-num 3").split("=" * 20)[0]
    assert read_position(picture) == Game(24, cells=3).position


def test_positions_of_another_deal_are_refused(fc_solve):
    with pytest.raises(NotationError, match="start from another position"):
        played(25, solved(fc_solve, 24, "-p -sam"))


SAMPLES = [TWO_ENTRIES, (FILES / "fcsolve-states.txt").read_text(), "1: 6a (2 cells, autoplay off)"]


@settings(max_examples=300)
@given(mangled([*SAMPLES, CLEAN + "Moves: 18 1a"]))
def test_a_mangled_list_is_played_or_refused_with_a_sentence(text):
    for read in (lambda: played(42001, text), lambda: read_record(read_lines(text))):
        try:
            read()
        except (NotationError, IllegalMove) as error:
            assert_one_sentence(error)
