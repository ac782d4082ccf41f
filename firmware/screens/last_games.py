"""Statistics: the last ten games, any of which can be played again."""

from struct import unpack_from

from firmware.play import book, tally
from firmware.play.words import GRADES
from firmware.saves import state as saved
from firmware.screens.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.stage import Stage


def create(stage: "Stage") -> Page:
    page = Page(stage, "statistics", "Last games\tmoves / par", "[A]: play again\t[B]: back")
    recent, items = stage.play.state.recent, []
    for start in range(0, len(recent), tally.RECENT_SIZE):
        deal, flags, moves, par, index = unpack_from(tally.RECENT, recent, start)
        if flags >> 4:
            deal += (flags & 1) << 32
            grade = book.grade(deal)
            text = "%d %s\t%s  %d / %s" % (
                deal,
                GRADES[grade] if grade >= 0 else "",
                "Lost Helped Won".split()[(flags >> 4) - 1],
                moves,
                par if 0 < par < saved.NO_PAR else "-",
            )
            items.append((text, stage.start, "saved_game", deal, flags >> 1 & 7, index))
    page.offer(items)
    return page
