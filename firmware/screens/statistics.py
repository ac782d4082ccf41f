"""The player's record: the totals, the results by grade, and the last ten games."""

from struct import unpack_from

from bitmaptools import fill_region

from firmware.draw import GOLD, PALE, WHITE
from firmware.play import tally
from firmware.play.words import GRADES, clock
from firmware.saves import state as saved
from firmware.screens import begin
from firmware.screens.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screen import Stage


def create(stage: "Stage", index: int = 0) -> Page:
    page = Page(stage, "statistics")
    (_totals, _grades, _recent)[index](page)
    return page


def _totals(page: Page) -> None:
    state, layout, go = page.play.state, page.layout, page.stage.open
    totals = state.statistics
    ended = tally.ended(state)
    rate = "%d%%" % (100 * totals[saved.WON] // ended) if ended else "-"
    stars = sum(tally.star_count(state, index + 1) for index in range(tally.STAGES))
    page.begin("Statistics")
    big, small = page.row("", GOLD, 2).bitmap, page.row("", PALE).bitmap
    figures = (totals[saved.UNAIDED_STREAK], rate, stars)
    for index, name in enumerate("Own streak|Win rate|Stars".split("|")):
        left, right = index * layout.width // 3, (index + 1) * layout.width // 3
        page.painter.write(big, "\t%s\t" % figures[index], left // 2, right // 2)
        page.painter.write(small, "\t%s\t" % name, left, right)
        page.text += "%s %s\n" % (name, figures[index])
    seconds, moves = totals[saved.BEST_SECONDS], totals[saved.FEWEST_MOVES]
    won, streak = totals[saved.WON], totals[saved.STREAK]
    page.y += layout.scale
    page.write("Won %d of %d\t%d without help" % (won, ended, totals[saved.WON_WITHOUT_HELP]))
    best = totals[saved.BEST_UNAIDED_STREAK], streak, totals[saved.BEST_STREAK]
    page.write("Best streak %d\tWith help %d, best %d" % best)
    page.write("Best time %s\tFewest moves %s" % (clock(seconds) if seconds else "-", moves or "-"))
    page.offer(
        (
            ("By grade", go, "statistics", 1),
            state.recent[4] and ("Last games", go, "statistics", 2),
            ("Reset", go, "questions", "reset"),
        )
    )


def _grades(page: Page) -> None:
    layout, totals = page.layout, page.play.state.statistics
    page.begin("By grade", "")
    left = 2 * layout.tile_width + 3 * layout.scale
    page.y += layout.scale
    for grade in range(4):
        won, ended = totals[saved.WON_BY_GRADE + grade], totals[saved.ENDED_BY_GRADE + grade]
        top = page.y
        text = GRADES[grade] + ("\t%d of %d won" % (won, ended) if ended else "\tnot yet played")
        page.text += text + "\n"
        page.painter.write(page.row("", WHITE).bitmap, text, left)
        bitmap = page.row("", GOLD).bitmap
        start, end = left + 2 * layout.scale, layout.width - 2 * layout.scale
        floor = 6 * layout.scale
        fill_region(bitmap, start, floor - 1, end, floor, 1)
        if won:
            fill_region(bitmap, start, layout.scale, start + (end - start) * won // ended, floor, 1)
        card = (38, 40, 45, 51)[grade]  # 10, J, Q and K
        page.group.append(page.painter.art.card(card, 2 * layout.scale, top))
        page.y += 6 * layout.scale


def _recent(page: Page) -> None:
    page.begin("Last games\tmoves / par", "[A]: play again")
    recent, items = page.play.state.recent, []
    for start in range(0, len(recent), tally.RECENT_SIZE):
        deal, flags, moves, par, index = unpack_from(tally.RECENT, recent, start)
        if flags >> 4:
            deal += (flags & 1) << 32
            grade = tally.grade(deal)
            text = "%d %s\t%s  %d / %s" % (
                deal,
                GRADES[grade] if grade >= 0 else "",
                "Lost Helped Won".split()[(flags >> 4) - 1],
                moves,
                par if 0 < par < saved.NO_PAR else "-",
            )
            items.append((text, begin, page.stage, deal, flags >> 1 & 7, index))
    page.offer(items)
