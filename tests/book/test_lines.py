"""The book of lines: what it holds, a sample replayed, and the tool that builds it."""

import random
import statistics
from collections import Counter

import pytest

from engine.game import Game
from engine.rules import can_finish
from firmware.play import book
from host_sim.build import books
from tests.conftest import ROOT
from tests.firmware.player import book_line
from tools import lines
from tools.book import published

BOOK = lines.Book(ROOT / "firmware")


def test_it_has_a_short_line_for_every_winnable_deal_and_enough_with_fewer_cells():
    cells = Counter(cells for cells, _ in BOOK.lines)
    assert (cells[4], cells[0]) == (31999, 69) and min(cells[1], cells[2], cells[3]) >= 500
    assert statistics.mean(count for key, count in BOOK.counts.items() if key[0] == 4) <= 33.5
    assert (4, 11982) not in BOOK.lines and set(books.journey()) <= BOOK.lines.keys()
    assert (
        sum((ROOT / "firmware" / name).stat().st_size for name in (books.BEST, books.LINES))
        <= 800_000
    )


def test_a_sample_wins_under_the_rules_in_the_count_that_the_book_gives():
    for cells, deal in random.Random(1).sample(sorted(BOOK.lines), 300) + books.journey():
        game = Game(deal, cells=cells)
        for move in book_line(deal, cells):
            if can_finish(game.position):
                break
            assert game.move(*move), (deal, cells)
        game.finish()
        assert game.status == "won"
        assert game.moves - game.count_free() == book.best(deal, cells), (deal, cells)


def test_a_game_without_a_line_has_no_best():
    for deal, cells in (11982, 4), (617, 1), (32001, 4), (None, 4), (31999, 3):
        assert (book.best(deal, cells), book.line(deal, cells)) == (0, b"")


def test_pringles_grades_are_in_the_book_of_grades():
    listed = published()
    assert len(listed) == 165
    assert {deal: book.fewest_cells(deal) for deal in listed} == listed


def test_the_tool_resumes_and_keeps_only_a_shorter_line(tmp_path, monkeypatch, compiler):
    def build(width):
        words = ["--last", "1", "--width", str(width), "--workers", "1"]
        assert lines.main([*words, "--journal", str(journal), "--output", str(tmp_path)]) == 0
        return lines.Book(tmp_path).counts[4, 1]

    monkeypatch.setattr(lines, "rounds", lambda found, last, width: [([(4, 1)], width)])
    journal = tmp_path / "journal.txt"
    narrow, wide = build(10), build(1500)
    journal.unlink()
    assert wide < narrow and build(10) == wide
    searched = journal.read_text().split()
    assert build(10) == wide and journal.read_text().split() == searched


def test_a_line_that_does_not_win_is_refused():
    with pytest.raises(ValueError, match="does not win"):
        lines.coded((4, 1), [0x180])
    with pytest.raises(ValueError, match="illegal"):
        lines.coded((4, 1), [0x110])
