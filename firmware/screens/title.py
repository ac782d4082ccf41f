"""The first start: a picture made with the cards, and the offer to learn."""

from firmware import events
from firmware.activities import saved_game
from firmware.draw.cards import Cards
from firmware.draw.large import LargeLabel
from firmware.draw.tones import GOLD, PALE
from firmware.paging import DEALING
from firmware.play.words import card_named
from firmware.screens.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.stage import Stage


class Title(Page):
    needs = (DEALING,)

    def handle(self, intent: int) -> None:
        if events.is_back(intent) or intent == events.MENU:
            self.stage.start("saved_game")
        else:
            super().handle(intent)

    def close(self) -> None:
        super().close()
        # Only now is there a game to save, and so to resume in place of this screen.
        # The drive's cache gets its RAM at the first save, and the lesson may leave it none.
        self.play.saver.changed(self.stage.device.ticks(), prompt=True)


def create(stage: "Stage") -> Page:
    saved_game.lay_out(stage.play, 0)  # now, while no press waits for it
    page = Title(stage, "welcome", "", "[A]: choose\t[B]: skip")
    layout = page.layout
    # A run, laid in an arch over the name.
    arch = Cards(page.painter, PALE, page.y, layout.height * 6 // 16 - page.y)
    room = layout.width - 2 * layout.tile_width - 4 * layout.scale
    arch.cards = [
        (
            card_named(name),
            2 * layout.scale + room * index // 8,
            4 * layout.scale + (index - 4) ** 2 * layout.height // 90,
            0,
        )
        for index, name in enumerate(b"KS QH JC TD 9S 8H 7C 6D 5S".split())
    ]
    page.add(arch)
    page.row("\tP O C K E T\t", PALE)
    page.add(LargeLabel(page.painter, GOLD, page.y, 3), "\tFreeCell\t")
    page.gap(PALE, layout.height - 3 * layout.row - 6 * layout.scale - page.y)
    page.offer(
        (
            ("\tLearn by playing\t", stage.start, "lesson"),
            ("\tJust play\t", page.handle, events.B),
        ),
        1 << 1,
    )
    return page
