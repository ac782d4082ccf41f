"""New game: a grade and a number of cells, shown with the cards; and the other ways to a deal."""

from engine import const
from engine.deals import LAST_DEAL
from engine.position import CLOSED, FIRST_CELL, FLOOR
from firmware import events
from firmware.draw.cards import Cards
from firmware.draw.tones import PALE
from firmware.paging import DEALING
from firmware.play.words import GRADE_CARDS, GRADES
from firmware.saves import state as saved
from firmware.screen import MENU_TOOL
from firmware.screens.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.stage import Stage

# Items.
_GRADE = const(1)
_CELLS = const(2)
_OTHER_WAYS = const(3)

# By grade.
_NOTES = const("""One free cell is enough to win.
A win takes two free cells.
A win takes three free cells.
A win takes all four free cells.""")


class NewGame(Page):
    takes_digits = True  # for the cells
    needs = (DEALING,)

    def __init__(self, stage: "Stage") -> None:
        super().__init__(stage, "new_game", "New game")
        play = self.play
        self.skip(2)
        self.picture = Cards(self.painter, PALE, self.y, self.layout.card_height)
        self.add(self.picture)
        self.skip(2)
        self.note = self.row("", PALE)
        self.skip(2)
        game = play.state.game
        number = (game.deal or LAST_DEAL) + 1
        follows = play.state.numbered and number <= LAST_DEAL
        self.offer(
            (
                ("Deal now", stage.start, "saved_game", 0),
                ("Grade", self.change, 1),
                ("Cells", self.change, 1),
                follows and ("Next deal\t%d" % number, self.deal, number),
                ("Deal by number", stage.open, "deal_number"),
                ("Journey", stage.open, "journey"),
                ("One try", stage.open, "one_try"),
            ),
            1 << _OTHER_WAYS,
            True,
        )
        self._show_choice()

    @property
    def tools(self) -> int:
        return MENU_TOOL

    def handle(self, intent: int) -> None:
        if events.is_sideways(intent) and self.focus < _OTHER_WAYS:
            self.change(events.step(intent))
        elif events.DIGIT <= intent <= events.DIGIT + 4:
            self.select(_CELLS)
            self.change(intent - events.DIGIT - self.play.settings[saved.CELLS])
        else:
            super().handle(events.B if intent == events.ERASE else intent)

    def change(self, step: int) -> None:
        """A harder grade opens the cells that it needs, and fewer cells lower the grade."""
        play = self.play
        grade, cells = play.settings[saved.GRADE], play.settings[saved.CELLS]
        if self.focus == _CELLS:
            cells = (cells + step) % 5
            grade = min(grade, max(0, cells - 1))
        elif self.focus < _CELLS and play.settings[saved.WINNABLE_DEALS]:
            grade = (grade + step) % 4
            cells = max(cells, grade and grade + 1)
        play.set(saved.GRADE, grade)
        play.set(saved.CELLS, cells)
        self._show_choice()

    def deal(self, number: int) -> None:
        self.stage.start("saved_game", number, self.play.settings[saved.CELLS])

    def _show_choice(self) -> None:
        settings = self.play.settings
        grade, cells = settings[saved.GRADE], settings[saved.CELLS]
        name, note = "< %s >" % GRADES[grade], _NOTES.split("\n")[grade]
        if not settings[saved.WINNABLE_DEALS]:
            grade, name, note = -1, "Any", "Winnable deals is off: any can come."
        elif not cells:
            note = "It can be won with no free cell."
        for index, text in ((_GRADE, "Grade\t" + name), (_CELLS, "Cells\t< %d >" % cells)):
            self.show(index, text)
        self.words[1:] = [note]
        self.note.show("\t%s\t" % note)
        # As on the table: the free cells at the left. At the right, a card for each step of grade.
        cards = [FLOOR if cell < cells else CLOSED for cell in range(4)]
        cards += [card if step <= grade else FLOOR for step, card in enumerate(GRADE_CARDS)]
        picture, left = self.picture, self.layout.left
        picture.cards = [
            (card, left(FIRST_CELL + n), picture.top, 0) for n, card in enumerate(cards)
        ]
        picture.stale = True


def create(stage: "Stage") -> Page:
    return NewGame(stage)
