"""New game: a grade and a number of cells, shown with the cards; and the other ways to a deal."""

from engine.deals import LAST_DEAL
from firmware import events
from firmware.draw.art import CLOSED, PLACE, dress
from firmware.draw.tones import PALE
from firmware.play.words import GRADES
from firmware.saves import state as saved
from firmware.screen import FOR_DEALING, MENU_TOOL
from firmware.screens.page import GRADE_CARDS, Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screens import Stage

# By grade.
_NOTES = """One free cell is enough to win.
A win takes two free cells.
A win takes three free cells.
A win takes all four free cells."""


class NewGame(Page):
    takes_digits = True  # for the cells
    needs = FOR_DEALING

    def __init__(self, stage: "Stage") -> None:
        super().__init__(stage, "new_game")
        layout, play = self.layout, self.play
        self.begin("New game")
        self.y += 2 * layout.scale
        # As on the table: the free cells at the left. At the right, a card for each step of grade.
        self._sprites = [
            self.painter.art.card(PLACE, layout.left(8 + index), self.y) for index in range(8)
        ]
        for sprite in self._sprites:
            self.group.append(sprite)
        self.y += 2 * layout.tile_height + 2 * layout.scale
        self._note = self.row("", PALE)
        self.y += 2 * layout.scale
        game = play.state.game
        number = (game.deal or LAST_DEAL) + 1
        follows = play.state.numbered and number <= LAST_DEAL
        self.offer(
            (
                ("Deal now", stage.open, "begin", 0),
                ("Grade", self.change, 1),
                ("Cells", self.change, 1),
                follows and ("Next deal\t%d" % number, self._deal, number),
                ("Deal by number", stage.open, "deal_number"),
                ("Journey", stage.open, "journey"),
            ),
            8,
        )
        self._draw()

    @property
    def tools(self) -> int:
        return MENU_TOOL

    def handle(self, intent: int) -> None:
        if intent == events.LEFT or intent == events.RIGHT:
            self.change(1 if intent == events.RIGHT else -1)
        elif events.DIGIT <= intent <= events.DIGIT + 4:
            self.select(2)
            self.change(intent - events.DIGIT - self.play.settings[saved.CELLS])
        else:
            super().handle(events.B if intent == events.ERASE else intent)

    def change(self, step: int) -> None:
        """A harder grade opens the cells that it needs, and fewer cells lower the grade."""
        play = self.play
        grade, cells = play.settings[saved.GRADE], play.settings[saved.CELLS]
        if self.focus == 2:
            cells = (cells + step) % 5
            grade = min(grade, max(0, cells - 1))
        elif self.focus < 2 and play.settings[saved.WINNABLE_DEALS]:
            grade = (grade + step) % 4
            cells = max(cells, grade and grade + 1)
        play.change(saved.GRADE, grade)
        play.change(saved.CELLS, cells)
        self._draw()

    def _deal(self, number: int) -> None:
        self.stage.open("begin", number, self.play.settings[saved.CELLS])

    def _draw(self) -> None:
        settings = self.play.settings
        grade, cells = settings[saved.GRADE], settings[saved.CELLS]
        name, note = "< %s >" % GRADES[grade], _NOTES.split("\n")[grade]
        if not settings[saved.WINNABLE_DEALS]:
            grade, name, note = -1, "Any", "Winnable deals is off: any can come."
        elif not cells:
            note = "It can be won with no free cell."
        for index, text in ((1, "Grade\t" + name), (2, "Cells\t< %d >" % cells)):
            if text != self.items[index][0]:
                self.show(index, text)
        self.words[1:] = [note]
        self.painter.rewrite(self._note, "\t%s\t" % note)
        for index, sprite in enumerate(self._sprites):
            card = CLOSED if cells <= index < 4 else PLACE
            if 0 <= index - 4 <= grade:
                card = GRADE_CARDS[index - 4]
            sprite.pixel_shader = self.painter.art.shader(card)
            dress(sprite, card, 0)


def create(stage: "Stage") -> Page:
    return NewGame(stage)
