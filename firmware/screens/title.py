"""The first start: a picture made with the cards, and the offer to learn."""

from firmware import events
from firmware.draw.tones import GOLD, PALE
from firmware.screen import FOR_DEALING
from firmware.screens.begin import first_steps
from firmware.screens.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screens import Stage


class Title(Page):
    needs = FOR_DEALING + ("firmware.screens.lesson",)

    def handle(self, intent: int) -> None:
        if intent == events.B or intent == events.CANCEL or intent == events.MENU:
            self.stage.home(self.stage.table.reset, first_steps(self.stage))
        else:
            super().handle(intent)

    def close(self) -> None:
        # Only now is there a game to save, and so to resume in place of this screen.
        self.play.begin(0)


def create(stage: "Stage") -> Page:
    page = Title(stage, "welcome")
    layout = page.layout
    page.begin("", "[A]: choose\t[B]: skip")
    page.y = layout.height * 6 // 16
    page.row("\tP O C K E T\t", PALE)
    page.y -= layout.scale
    page.row("\tFreeCell\t", GOLD, 3)
    # A run, laid in an arch over the name.
    room = layout.width - 2 * layout.tile_width - 4 * layout.scale
    for index in range(9):
        card = 4 * (12 - index) + (3, 2, 0, 1)[index & 3]
        x = 2 * layout.scale + room * index // 8
        y = 4 * layout.scale + (index - 4) ** 2 * layout.height // 90
        page.group.append(page.painter.art.card(card, x, y))
    page.y = layout.height - 3 * layout.row - 6 * layout.scale
    page.offer(
        (
            ("\tLearn by playing\t", stage.open, "lesson", True),
            ("\tJust play\t", page.handle, events.B),
        ),
        2,
    )
    return page
