"""Learn by playing: a mode that teaches on a practice deal, and points at what it talks about.

Each section of lesson.txt is a step: `# SOURCE TARGET COUNT`, its words, and any other words for
a player who clicks. A step that only tells points at COUNT piles from SOURCE, or at a run.
"""

from engine import const
from engine.cards import RANKS, SUITS
from engine.position import FIRST_CELL, HOME, empty, put, top
from firmware import events
from firmware.draw.art import GOLDEN, HINTED, PLACE
from firmware.draw.layout import PLATE
from firmware.loader import section
from firmware.screens.begin import first_steps
from firmware.table.marks import LESSON, SOURCE
from firmware.table.modes import Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screens import Stage

# What a step waits for, in place of a target pile.
_PILES = const(-1)
_RUN = const(-2)
_UNDO = const(-3)
_END = const(-4)

_FILE = "screens/lesson.txt"


class Lesson(Mode):
    lasting = True
    _index = 1  # The first section is the deal.
    _cell = FIRST_CELL

    def advance(self) -> None:
        self._index += 1
        self._lines = list(section(_FILE, self._index))
        source, target, count = (int(word) for word in self._lines[0].split())
        if source == FIRST_CELL and target >= 0:
            source = self._cell
        self.suggestion = source, target, count
        self._missed = False
        if target == _END:
            self.play.start_autoplay()
            self.table.use()
            # Opening the table afresh loads the hint.
            self.table.stage.home(self.table.say, self._words(), True)

    def handle(self, intent: int) -> bool:
        source, target, _ = self.suggestion
        cursor = self.table.cursor
        if intent >= events.MENU or (cursor.targets and intent <= events.B):
            return False
        if target == _UNDO and (intent == events.B or intent == events.UNDO):
            self.table.stage.buttons.stop_repeat()
            self.advance()
            return False
        if _RUN <= target < 0:
            return self.click(-1) if intent == events.A else True
        if intent == events.A and cursor.pile == source and target >= 0:
            cursor.go_to(source)
        elif intent > events.RIGHT:
            return self._miss()
        return False

    def click(self, card: int) -> bool:
        if not _RUN <= self.suggestion[1] < 0:
            return False
        self.advance()
        self.table.mark()
        return True

    def allows(self, source: int, target: int, count: int) -> bool:
        wanted = self.suggestion
        if wanted[:2] == (source, FIRST_CELL) and FIRST_CELL <= target < HOME:
            self._cell = target  # a drag may choose any cell
        elif (source, target, count) != wanted:
            return not self._miss()
        self.advance()
        return True

    def lights(self) -> list[int]:
        table = self.table
        cursor, marks, pointing = table.cursor, table.marks, table.stage.pointing
        source, target, count = self.suggestion
        text = self._words()
        lights = super().lights() if cursor.targets else []
        if cursor.targets:
            aimed = cursor.target == target
            text = "Press [A] to put it down." if aimed else "Press Right to aim at the blue frame."
            source, count = -1 if aimed else target, 1
        elif _RUN <= target < 0:
            text += " Click >" if pointing else " Press [A] >"
            marks.frame(SOURCE, -1)
            if target == _PILES and source != PLATE:
                position = self.play.game.position
                lights = [position[PLACE + source + pile] | GOLDEN << 8 for pile in range(count)]
                source = -1
        else:
            text = "Not yet. " + text if self._missed else text
            if source == cursor.pile and not pointing:
                source = -1  # The blue frame would hide the cursor.
                text += " Press [A] to pick it up."
            elif source >= 0:
                lights = [top(self.play.game.position, source, count) | GOLDEN << 8]
        marks.frame(LESSON, source, count, HINTED)
        table.say(text, True)
        return lights

    def refuse(self, text: str) -> None:
        """Whatever was wrong, the task stays on the screen."""
        self._missed = self.table.busy = True  # The table's next turn draws it.
        self.table.cursor.go_to(self.table.cursor.pile)

    def _words(self) -> str:
        return self._lines[-1 if self.table.stage.pointing else 1]

    def _miss(self) -> bool:
        self.table.refuse("")
        return True


def create(stage: "Stage", start: bool) -> None:
    """Start the lesson, or else leave practice for the saved game."""
    play, table = stage.play, stage.table
    if not start:
        play.seat()
        stage.home(table.reset, "" if play.game.moves else first_steps(stage))
        return
    position = empty()
    for pile, column in enumerate(list(section(_FILE, 1))[1:]):
        for name in column.split():
            put(position, RANKS.find(name[0]) * 4 + SUITS.find(name[1]), pile)
    play.seat(position)
    lesson = Lesson(table)
    lesson.advance()
    stage.home(table.reset, "", lesson)
