"""The player's record: the totals, and the last ten games."""

from struct import unpack_from

from firmware.draw import GOLD, PALE, WHITE
from firmware.play import book, tally
from firmware.play.words import GRADES, clock
from firmware.saves import state as saved
from firmware.screens.page import FOR_READING, Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screen import Stage


def create(stage: "Stage", recent: bool = False) -> Page:
    page = Page(stage, "statistics")
    (_recent if recent else _totals)(page)
    return page


def _totals(page: Page) -> None:
    state, layout, go = page.play.state, page.layout, page.stage.open
    totals = state.statistics
    ended = tally.ended(state)
    rate = "%d%%" % (100 * totals[saved.WON] // ended) if ended else "-"
    stars = sum(tally.star_count(state, index + 1) for index in range(tally.STAGES))
    page.needs = FOR_READING
    page.begin("Statistics")
    big, small = page.row("", GOLD, 2), page.row("", PALE)
    figures = (totals[saved.UNAIDED_STREAK], rate, stars)
    for index, name in enumerate("Own streak|Win rate|Stars".split("|")):
        left, right = index * layout.width // 3, (index + 1) * layout.width // 3
        page.painter.write(big, "\t%s\t" % figures[index], left // 2, right // 2)
        page.painter.write(small, "\t%s\t" % name, left, right)
        page.words.append("%s %s" % (name, figures[index]))
    seconds, moves = totals[saved.BEST_SECONDS], totals[saved.FEWEST_MOVES]
    won, streak = totals[saved.WON], totals[saved.STREAK]
    page.y += 3 * layout.scale
    page.row("Won %d of %d\t%d without help" % (won, ended, totals[saved.WON_WITHOUT_HELP]), WHITE)
    best = totals[saved.BEST_UNAIDED_STREAK], streak, totals[saved.BEST_STREAK]
    page.row("Best streak %d\tWith help %d, best %d" % best, WHITE)
    best_time = clock(seconds) if seconds else "-"
    page.row("Best time %s\tFewest moves %s" % (best_time, moves or "-"), WHITE)
    page.y += 4 * layout.scale
    page.offer(
        (
            ("By grade", go, "by_grade"),
            state.recent[4] and ("Last games", go, "statistics", True),
            ("Reset", go, "questions", "reset"),
        )
    )


def _recent(page: Page) -> None:
    page.begin("Last games\tmoves / par", "[A]: play again")
    recent, items = page.play.state.recent, []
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
            items.append((text, page.stage.open, "begin", deal, flags >> 1 & 7, index))
    page.offer(items)
