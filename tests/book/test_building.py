"""The book's entries are proved again, and its builder is run on a few deals."""

from random import Random

import pytest

from firmware.play.book import fewest_cells
from tools import book
from tools.book_solver import LOST, WON, search, wins

pytestmark = pytest.mark.usefixtures("fc_solve")


def sample():
    """Deals at random, and some of the two rare kinds."""
    chance = Random(2026)
    deals = chance.sample(range(1, 32_001), 2000)
    rare = [[deal for deal in deals if fewest_cells(deal) == cells][:2] for cells in (0, 4)]
    return deals[:30] + rare[0] + rare[1]


@pytest.mark.parametrize("deal", sample())
def test_an_entry_is_won_with_its_cells_and_not_readily_with_fewer(deal):
    cells = fewest_cells(deal)
    assert book.verdict(deal, cells, {}) == WON
    assert not cells or book.verdict(deal, cells - 1, {}, rounds=2) != WON


def test_11982_is_lost_whatever_single_cards_are_moved():
    assert search(11982, 4, "-to 01ABCDE -sp r:tf", 1_000_000) == (LOST, [])


def test_a_line_counts_only_if_it_wins_that_deal_with_those_cells():
    found, moves = search(617, 4, book.SCANS["preset"], 5000)
    assert found == WON and wins(617, 4, moves)
    assert not wins(617, 3, moves)
    assert not wins(618, 4, moves)
    assert not wins(617, 4, moves[:-1])


@pytest.fixture
def build(tmp_path):
    def run(last):
        paths = ["--journal", str(tmp_path / "journal"), "--output", str(tmp_path / "book")]
        assert book.main(["--workers", "1", "--last", str(last), *paths]) == 0
        return (tmp_path / "book").read_text(), (tmp_path / "journal").read_text()

    return run


def test_a_stopped_build_goes_on_and_repeats_no_search(build, tmp_path):
    text, journal = build(5)
    assert text == book.BOOK.read_text()[:5] + "\n"
    cut = journal.index("\n", len(journal) // 2) - 2
    (tmp_path / "journal").write_text(journal[:cut])
    resumed_text, resumed_journal = build(5)
    assert resumed_text == text
    assert resumed_journal == journal[:cut] + journal[journal.rindex("\n", 0, cut) :]


def test_a_claimed_win_that_our_rules_refuse_stops_the_build(monkeypatch):
    monkeypatch.setattr(book, "search", lambda *asked: (WON, [(0, 8, 1)]))
    with pytest.raises(RuntimeError, match="deal 1 with 2 cells"):
        book.grade(1, {})


def test_a_trial_cannot_replace_the_book(capsys):
    with pytest.raises(SystemExit):
        book.main(["--last", "5"])
    assert "--last needs --output" in capsys.readouterr().err
