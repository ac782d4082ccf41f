"""A solved puzzle: the ten levels as a ladder of cards, gilded as far as the player has climbed."""

from firmware import sound
from firmware.draw.art import GOLDEN
from firmware.draw.cards import Cards
from firmware.draw.large import LargeLabel
from firmware.draw.tones import PANEL, TITLE
from firmware.play.puzzles import LEVELS
from firmware.screens.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from firmware.stage import Stage


class Solved(Panel):
    title_rows = 5

    def add_title(self, title: str) -> None:
        layout, level = self.layout, self.play.state.puzzles[LEVELS]
        self.add(LargeLabel(self.painter, TITLE, self.y, 2), title)
        ladder = Cards(self.painter, PANEL, self.y, 3 * layout.row)
        self.add(ladder)
        across = layout.width - layout.card_width - 4 * layout.scale
        climb = 3 * layout.row - layout.card_height - 2 * layout.scale
        ladder.cards = [
            (
                4 * step + step % 4,
                2 * layout.scale + across * step // (LEVELS - 1),
                ladder.top + layout.scale + climb - climb * step // (LEVELS - 1),
                GOLDEN if step <= level else 0,
            )
            for step in range(LEVELS)
        ]


def create(stage: "Stage", text: str, items: "Sequence[object]") -> Panel:
    stage.sound.play(sound.WON)
    return Solved(stage, "puzzle_solved", "\tSolved!\t", (text,), items)
