"""The player's record."""

from firmware import events
from firmware.screens.page import Page
from firmware.table.words import clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App


class _Statistics(Page):
    def handle(self, intent: int) -> None:
        if intent == events.A:
            self.app.open("questions", "reset", ("statistics",))
        else:
            super().handle(intent)


def create(app: "App") -> Page:
    page = _Statistics(app, "statistics", "Statistics", "reset", back=("start_menu", "Statistics"))
    played, won, without_help, streak, best_streak, best_seconds, fewest_moves = (
        app.state.statistics[:7]
    )
    page.write_figure("Played", played)
    page.write_figure("Won", won)
    page.write_figure("Without help", without_help)
    page.write_figure("Win rate", f"{100 * won // played}%" if played else "-")
    page.write_figure("Streak", streak)
    page.write_figure("Best streak", best_streak)
    page.write_figure("Best time", clock(best_seconds) if best_seconds else "-")
    page.write_figure("Fewest moves", fewest_moves or "-")
    return page
