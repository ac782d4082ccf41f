"""The player's record: the totals."""

from firmware.draw.large import LargeLabel
from firmware.draw.tones import GOLD, PALE, WHITE
from firmware.play import tally
from firmware.play.words import clock
from firmware.saves import state as saved
from firmware.screens.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.stage import Stage


def create(stage: "Stage") -> Page:
    page = Page(stage, "statistics", "Statistics")
    state, layout, go = page.play.state, page.layout, page.stage.open
    totals = state.statistics
    ended = tally.ended(state)
    rate = "%d%%" % (100 * totals[saved.WON] // ended) if ended else "-"
    stars = tally.all_stars(state)
    big, small = page.add(LargeLabel(page.painter, GOLD, page.y, 2)), page.row("", PALE)
    figures = (totals[saved.UNAIDED_STREAK], rate, stars)
    for index, name in enumerate("Streak|Win rate|Stars".split("|")):
        left, right = index * layout.width // 3, (index + 1) * layout.width // 3
        big.write("\t%s\t" % figures[index], left, right)
        small.write("\t%s\t" % name, left, right)
        page.words.append("%s %s" % (name, figures[index]))
    seconds, won = totals[saved.BEST_SECONDS], totals[saved.WON]
    page.skip(2)
    page.row("Won %d of %d\t%d unaided" % (won, ended, totals[saved.WON_WITHOUT_HELP]), WHITE)
    best_time = clock(seconds) if seconds else "-"
    page.row("Best streak %d\tBest time %s" % (totals[saved.BEST_UNAIDED_STREAK], best_time), WHITE)
    streaks = totals[saved.TRY_STREAK], totals[saved.BEST_TRY_STREAK]
    page.row("One try\tstreak %d, best %d" % streaks, WHITE)
    solved = state.puzzles[-1] + 1, totals[saved.PUZZLES_SOLVED]
    page.row("Puzzles\tlevel %d, %d solved" % solved, WHITE)
    page.skip(1)
    page.offer(
        (
            ("By grade", go, "by_grade"),
            state.recent[4] and ("Last games", go, "last_games"),
            ("Reset", go, "questions", "reset"),
        )
    )
    return page
