"""Statistics: the share of games won at each grade."""

from firmware.play.words import GRADE_CARDS, GRADES
from firmware.saves import state as saved
from firmware.screens.still import Still

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.stage import Stage


def create(stage: "Stage") -> Still:
    page = Still(stage, "statistics")
    page.begin("By grade")
    layout, totals = page.layout, stage.play.state.statistics
    unit = layout.scale
    left = 2 * layout.tile_width + 3 * unit
    start, end = 2 * unit, layout.width - left - 2 * unit
    fill_region = stage.device.bitmaptools.fill_region
    for grade, card in enumerate(GRADE_CARDS):
        won, ended = totals[saved.WON_BY_GRADE + grade], totals[saved.ENDED_BY_GRADE + grade]
        figures = "%d of %d won" % (won, ended) if ended else "not yet played"
        paragraph = page.write("%s\t%s\n" % (GRADES[grade], figures), left, 22 * unit)
        # The paragraph's second line is blank, and takes the bar.
        bitmap = paragraph[1].bitmap  # type: ignore[union-attr]
        fill_region(bitmap, start, 6 * unit - 1, end, 6 * unit, 1)
        if won:
            fill_region(bitmap, start, unit, start + (end - start) * won // ended, 6 * unit, 1)
        paragraph.append(page.card(card, 2 * unit, 2 * unit))
    return page
