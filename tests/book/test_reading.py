"""The handheld's reader, against the book read whole."""

import subprocess
from collections import Counter
from random import Random

import pytest

from firmware.play import book
from firmware.play.book import fewest_cells, pick
from tests.conftest import ROOT

TEXT = (ROOT / "firmware" / "play" / "grades.txt").read_bytes().decode()
MARKS = dict(enumerate(TEXT.replace("\n", ""), 1))
# Each grade, number of cells and the marks of the deals that suit them.
CHOICES = [(0, 0, "0"), (0, 1, "01"), (0, 4, "01"), (1, 2, "2"), (1, 4, "2"), (2, 3, "3")]
CHOICES += [(2, 4, "3"), (3, 4, "4")]


def deals_marked(marks):
    return {deal for deal, mark in MARKS.items() if mark in marks}


def test_the_book_has_lines_of_one_length_and_one_impossible_deal():
    assert [len(line) for line in TEXT.split("\n")] == [100] * 320 + [0]
    assert set(MARKS.values()) == set("01234x")
    assert deals_marked("x") == {11982}


def test_every_deal_is_read_from_its_place():
    assert {deal: "01234x"[fewest_cells(deal)] for deal in MARKS} == MARKS


@pytest.mark.parametrize(
    ("deal", "cells"),
    [(164, 0), (169, 4), (617, 4), (1941, 4), (11982, 5), (0, -1), (32001, -1), (2**33 - 1, -1)],
)
def test_well_known_deals_and_those_outside_the_book(deal, cells):
    assert fewest_cells(deal) == cells


@pytest.mark.parametrize(("grade", "cells", "marks"), CHOICES)
def test_a_pick_suits_the_grade_and_the_cells(grade, cells, marks):
    chance = Random(1)
    seeds = [0, 2**30 - 1, *range(len(TEXT) - 3, len(TEXT) + 1)]
    seeds += [chance.getrandbits(30) for _ in range(1000)]
    assert {MARKS[pick(grade, cells, seed)] for seed in seeds} == set(marks)


@pytest.mark.parametrize(("grade", "cells", "marks"), [each for each in CHOICES if each[1] == 4])
def test_with_four_cells_every_suitable_deal_can_come(grade, cells, marks):
    seeds = [place for place, mark in enumerate(TEXT) if mark in marks]
    assert {pick(grade, cells, seed) for seed in seeds} == deals_marked(marks)


def test_rare_deals_come_about_equally_often():
    chance = Random(2)
    counts = Counter(pick(0, 0, chance.getrandbits(30)) for _ in range(100 * 69))
    assert counts.keys() == deals_marked("0")
    assert 25 < min(counts.values()) and max(counts.values()) < 250


def test_a_damaged_book_is_an_error_and_not_a_hang(monkeypatch, tmp_path):
    (tmp_path / "grades.txt").write_text(TEXT.replace("4", "3"))
    monkeypatch.setattr(book, "GRADES_FILE", tmp_path / "grades.txt")
    with pytest.raises(ValueError, match="grades.txt"):
        pick(3, 4, 1)


def test_the_vm_agrees_with_less_free_heap_than_the_book_would_take(vm):
    seeds = [0, 11982 << 15, 123456789, 2**30 - 1]
    asked = f"[(pick(g, c, s), fewest_cells(s >> 15)) for g, c, _ in {CHOICES} for s in {seeds}]"
    program = f"""
import gc
from firmware.play.book import fewest_cells, pick
gc.collect()
ballast = None
while gc.mem_free() > 12_000:
    ballast = ballast, bytes(200)
print({asked})
"""
    result = subprocess.run(
        [vm, "-X", "heapsize=256K", "-c", program], cwd=ROOT, capture_output=True, text=True
    )
    assert result.stdout == f"{eval(asked)}\n", result.stdout + result.stderr
