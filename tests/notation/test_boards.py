"""The ways in which people and programs write a position."""

import re

import pytest
from hypothesis import given, settings

from engine.deals import deal
from engine.game import Game
from engine.notation import NotationError, read_position, write_position
from engine.position import cell_count
from tests.engine.reference import piles_of, positions
from tests.engine.test_notation import CLEAN, DEAL, ROWS, assert_one_sentence, mangled
from tests.notation.forms import (
    COLUMNS,
    NUMBERS,
    TABLES,
    column_lines,
    labelled_lines,
    rows_of,
    spaced,
    wandered,
)

FORMS = TABLES | COLUMNS
MID_GAME = [wandered(number, number % 30).position for number in range(1, 31)]
ONE_EMPTY = read_position(CLEAN)


@pytest.mark.parametrize("form", FORMS)
def test_a_game_under_way_is_read_in_each_form(form):
    for position in MID_GAME:
        assert read_position(FORMS[form](position)) == position


@settings(max_examples=30)
@given(positions())
def test_no_form_is_misread_even_in_an_endgame(position):
    for form, write in FORMS.items():
        try:
            assert read_position(write(position)) == position, form
        except NotationError:
            # Only a table with no numbers may leave doubt, or columns that look like one.
            assert "numbered" not in form and "gaps" not in form


def test_a_table_that_lost_its_spacing_is_not_guessed_at():
    game = Game(1)
    game.move(0, 8)
    lines = (labelled_lines(game.position) + spaced(rows_of(game.position))).splitlines()
    with pytest.raises(NotationError, match="Line 9 does not show which columns"):
        read_position("\n".join(" ".join(line.split()) for line in lines))


def test_eight_rows_with_gaps_may_be_columns_or_a_table():
    home = "Foundations: H-8 C-J D-J S-8\n"
    rows = "KS QH    KC KD\nKH QS    QD QC\n   JH\n   TS\n   9H\n   JS\n   TH\n   9S\n"
    with pytest.raises(NotationError, match="may be columns, or a table"):
        read_position(home + rows)
    table = read_position(home + "1  2  3  4  5  6  7  8\n" + rows)
    assert [len(pile) for pile in piles_of(table)[:8]] == [2, 8, 0, 2, 2, 0, 0, 0]
    columns = read_position(home + re.sub(r"(?m)^(?=.)", ":", rows))
    assert [len(pile) for pile in piles_of(columns)[:8]] == [4, 4, 1, 1, 1, 1, 1, 1]


def test_a_table_one_move_from_the_deal_is_not_taken_for_the_deal():
    game = Game(next(n for n in range(1, 99) if Game(n, False).move(0, 4, 1)), False)
    game.move(0, 4)
    with pytest.raises(NotationError, match="may be a fresh deal, or a table"):
        read_position(spaced(rows_of(game.position)))
    assert read_position(spaced(NUMBERS + rows_of(game.position))) == game.position
    assert read_position(ROWS.replace("6S 9C", "      6S 9C")) == deal(1)


@pytest.mark.parametrize("margin", ["", "\n", "\n\n\n"])
def test_blank_lines_around_the_columns_are_margins_if_those_within_suffice(margin):
    lines = column_lines(ONE_EMPTY).splitlines()
    text = labelled_lines(ONE_EMPTY) + margin + "\n".join([*lines[:2], "", *lines[2:7]]) + "\n"
    expected = piles_of(ONE_EMPTY)
    expected.insert(2, expected.pop(7))
    assert piles_of(read_position(text + margin)) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (labelled_lines(ONE_EMPTY) + "\n" + column_lines(ONE_EMPTY), "column 1 empty, or column 8"),
        (labelled_lines(ONE_EMPTY) + column_lines(ONE_EMPTY).replace("\n", "\n\n"), "may leave"),
        (
            "Foundations: H-T C-T D-T S-T\nJH\nJC\nJD\nJS\nQH\nQC\nQD\nQS KS KD\nKH KC",
            "cells may be on line 2 or on line 10",
        ),
        (TABLES["numbered"](MID_GAME[8]).replace("\n", "\n ", 7), "not in line"),
        (" ".join(ROWS.split()[:51]), "6H is missing"),
        (CLEAN.replace("KD KH -", "x KD KH"), '"x" is not a card'),
        ("2 cells\n" + CLEAN, "Cell c holds KH"),
        ("6 cells\n" + DEAL, "says 6 cells"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_doubt_is_named(text, cause):
    with pytest.raises(NotationError, match=re.escape(cause)):
        read_position(text)


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        *((text, 2) for text in ("2 cells", "2 # cells", "Cells: 2", "# 2 cells", "Freecells: 2")),
        *((text, 2) for text in ("Two-cell FreeCell", "FreeCell deal 617 (two free cells)")),
        ("Played with 1 freecell", 1),
        ("No cells", 0),
        *((text, 4) for text in ("Game 2 FreeCell", "Level 1 FreeCell", "FreeCell 2", "2")),
        *(
            (text, 4)
            for text in (
                "Move 9, 2 cells left",
                "Nobody wins this with 2 cells",
                "# hard with 2 cells, I hear",
            )
        ),
    ],
)
def test_a_header_may_give_the_number_of_cells(header, cells):
    assert read_position(header + "\n" + column_lines(deal(1))) == Game(1, cells=cells).position


@pytest.mark.parametrize("remark", ["2 free cells", "# 2 free cells", "# 2 cells free"])
def test_a_count_of_the_cells_that_are_free_closes_none(remark):
    text = DEAL.replace(" 6S", "").replace(" 9C", "").replace("- - - -", "6S 9C")
    assert read_position(remark + "\n" + text) == read_position(text)


@pytest.mark.parametrize("line", ["Freecells: - -", "Freecells:", "FC: *"])
def test_a_short_line_of_cells_still_means_four(line):
    assert cell_count(read_position(line + "\n" + column_lines(deal(1)))) == 4


@pytest.mark.parametrize(
    "line", ["Freecells:   KC KD KH", "FC:  KC  KD  KH", "Freecells:\tKC\t\tKD KH"]
)
def test_spacing_for_looks_leaves_no_gap_in_the_cells(line):
    assert read_position(CLEAN.replace("Freecells: KC KD KH -", line)) == ONE_EMPTY


@pytest.mark.parametrize("cells", range(5))
def test_closed_cells_are_written_and_read_back(cells):
    position = wandered(7, 6, cells=cells).position
    assert write_position(position).splitlines()[1].count("x") == 4 - cells
    assert read_position(write_position(position)) == position


@settings(max_examples=300)
@given(mangled([write(position) for write in FORMS.values() for position in MID_GAME[:2]]))
def test_a_mangled_form_is_a_position_or_refused_with_a_sentence(text):
    try:
        position = read_position(text)
    except NotationError as error:
        assert_one_sentence(error)
    else:
        assert read_position(write_position(position)) == position
