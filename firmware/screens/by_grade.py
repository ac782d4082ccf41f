"""Statistics: the share of games won at each grade."""

from bitmaptools import fill_region

from firmware.play.words import GRADES
from firmware.saves import state as saved
from firmware.screens.page import GRADE_CARDS
from firmware.screens.still import Still

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screens import Stage


def create(stage: "Stage") -> Still:
    page = Still(stage, "statistics")
    page.begin("By grade")
    layout, totals = page.layout, stage.play.state.statistics
    unit = layout.scale
    left = 2 * layout.tile_width + 3 * unit
    start, end = left + 2 * unit, layout.width - 2 * unit
    for grade, card in enumerate(GRADE_CARDS):
        won, ended = totals[saved.WON_BY_GRADE + grade], totals[saved.ENDED_BY_GRADE + grade]
        figures = "%d of %d won" % (won, ended) if ended else "not yet played"
        paragraph = page.write("%s\t%s\n" % (GRADES[grade], figures), left, 22 * unit)
        paragraph.append(stage.painter.art.card(card, 2 * unit, 2 * unit))
        # The paragraph's second line is blank, and takes the bar.
        bitmap = stage.painter.strips[page.used - 1]
        fill_region(bitmap, start, 6 * unit - 1, end, 6 * unit, 1)
        if won:
            fill_region(bitmap, start, unit, start + (end - start) * won // ended, 6 * unit, 1)
    return page
