"""What a short heap changes must change nothing that the player sees."""

import pytest

from firmware.paging import Pager
from firmware.saves.state import WINNABLE_MARK
from tests.firmware.player import Player
from tools.routes import LOSING


@pytest.mark.parametrize("slices", [1, 2, 5, 9])
def test_a_review_is_the_same_if_the_solver_makes_way_in_the_middle(slices):
    def review(interrupted):
        player = Player(1)
        player.app.play.settings[WINNABLE_MARK] = 0
        player.moves(LOSING).pick("Review")
        advisor = player.app.play.advisor
        advisor.hurry()
        while advisor.study.busy and not advisor.job:
            advisor.work()
        for _ in range(slices - 1):
            advisor.work()
        assert advisor.study.busy
        if interrupted:
            advisor.thinker = None
        player.do("settle")
        return [advisor.study.verdict(index) for index in range(5)], advisor.study.searches

    assert review(True) == review(False)


def test_a_page_that_has_left_ram_stays_on_the_screen_and_comes_back(monkeypatch):
    player = Player(1).do("choose:help choose:marks")
    first, second = player.image(), player.do("a").image()
    monkeypatch.setattr(Pager, "is_short", True)
    monkeypatch.setattr(Pager, "keep", lambda pager, kept: False)  # The desktop releases nothing.
    assert player.do("wait:200").image() == second
    assert player.device.display.root_group is None
    player.device.has_light_switch = False
    assert player.idle(125_000).image().getbbox() is None
    assert player.do("down").image() == second
    assert player.do("left").image() == first
