"""The journey's deals."""

from binascii import crc32

from firmware.play.book import fewest_cells, journey
from tools.model_player import measure

STEPS = [journey(step) for step in range(1, 101)]


def test_the_deals_and_their_order_are_those_of_the_second_release():
    assert crc32(" ".join(f"{deal}:{cells}" for deal, cells in STEPS).encode()) == 2394030877


def test_it_climbs_through_the_grades_then_closes_cells_then_ends_with_the_famous():
    grades = [max(fewest_cells(deal), 1) for deal, *_ in STEPS[:85]]
    assert grades[:57] == [1] * 30 + [2] * 27 and grades[57:].count(2) <= 2 and grades[-1] == 4
    assert [cells for _, cells, *_ in STEPS] == [4] * 85 + [*map(int, "333322211100444")]
    assert all(fewest_cells(deal) <= cells for deal, cells, *_ in STEPS)
    assert [deal for deal, *_ in STEPS[-3:]] == [169, 617, 1941]


def test_the_model_player_finds_the_start_far_gentler_than_the_hard_deals():
    start, later = (
        sum(measure(deal, cells, tries=4, seed=2)[0] for deal, cells, *_ in part) / len(part)
        for part in (STEPS[:10], STEPS[70:80])
    )
    assert start > 0.5 and later < 0.2
