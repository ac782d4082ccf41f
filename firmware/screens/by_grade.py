"""The results at each grade, as bars."""

from firmware.draw.cards import Cards
from firmware.draw.tones import WHITE
from firmware.play.words import GRADE_CARDS, GRADES
from firmware.saves import state as saved
from firmware.screens.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.stage import Stage


def create(stage: "Stage") -> Page:
    page = Page(stage, "statistics", "By grade", "\t[B]: back")
    layout, totals = page.layout, stage.play.state.statistics
    unit = layout.scale
    left, right = 2 * layout.tile_width + 5 * unit, layout.width - 2 * unit
    for grade, card in enumerate(GRADE_CARDS):
        won, ended = totals[saved.WON_BY_GRADE + grade], totals[saved.ENDED_BY_GRADE + grade]
        figures = "%d of %d won" % (won, ended) if ended else "not yet played"
        row = Cards(page.painter, WHITE, page.y, 25 * unit)
        page.add(row).write("%s\t%s" % (GRADES[grade], figures), left - 2 * unit)
        page.words.append("%s %s" % (GRADES[grade], figures))
        row.cards = [(card, 2 * unit, row.top + 5 * unit, 0)]
        floor, end = row.top + 23 * unit, left + (right - left) * won // (ended or 1)
        row.boxes = (1, left, floor - 1, right, floor), (1, left, floor - 5 * unit, end, floor)
    return page
