"""The lesson's steps. Each points at what it talks about, and waits for the learner.

Each section of lesson.txt is a step: `# SOURCE TARGET COUNT`, its words, and any other words for
a player who clicks. A step that only tells points at COUNT piles from SOURCE, or at a run.
"""

from engine import const
from engine.position import FIRST_CELL, FLOOR, HOME, top
from firmware import events
from firmware.draw.art import GOLDEN, HINTED
from firmware.draw.layout import PLATE
from firmware.loader import section
from firmware.paging import CONTROLS
from firmware.table.marks import NOTICE, SOURCE, light
from firmware.table.modes.mode import FELT, Mode

# What a step waits for, in place of a target pile.
_PILES = const(-1)
_RUN = const(-2)
_UNDO = const(-3)
_END = const(-4)


class Teacher(Mode):
    file: str
    section = 1  # The first is the deal.
    cell = FIRST_CELL

    def advance(self) -> None:
        self.section += 1
        self.lines = list(section(self.file, self.section))
        source, target, count = (int(word) for word in self.lines[0].split())
        if source == FIRST_CELL and target >= 0:
            source = self.cell
        self.suggestion = source, target, count
        self._only_tells = target == _PILES or target == _RUN
        self._missed = False
        if target == _END:
            play, table = self.play, self.table
            play.activity.mode = None
            play.game.autoplay = True  # Until now, the learner made every move.
            play.take_up(play.activity)
            table.use()
            table.stage.home(table.say, self.words(), True)  # That loads the hint.

    def handle(self, intent: int) -> bool:
        source, target, _ = self.suggestion
        cursor = self.table.cursor
        if intent in (events.MENU, events.NEW_GAME, events.CANCEL):
            return False
        if cursor.targets and events.is_button(intent):
            return False
        if target == _UNDO and (intent == events.B or intent == events.UNDO):
            self.table.stage.buttons.stop_repeat()
            self.advance()
            return False
        if self._only_tells:
            return intent != events.A or self.click(FELT)
        if intent == events.A and cursor.pile == source and target >= 0:
            cursor.go_to(source)
        elif not events.is_arrow(intent):
            self.table.part(CONTROLS).refuse(self.table, "")
            return True
        return False

    def click(self, card: int) -> bool:
        if not self._only_tells:
            return False
        self.advance()
        self.table.mark()
        return True

    def accepts(self, source: int, target: int, count: int) -> bool:
        wanted = self.suggestion
        if wanted[:2] == (source, FIRST_CELL) and FIRST_CELL <= target < HOME:
            self.cell = target  # a drag may choose any cell
        elif (source, target, count) != wanted:
            self.table.part(CONTROLS).refuse(self.table, "")
            return False
        self.advance()
        return True

    def refuse(self, text: str) -> None:
        """Whatever was wrong, the task stays on the screen."""
        self._missed = self.table.busy = True  # The table's next turn draws it.
        self.table.cursor.go_to(self.table.cursor.pile)

    def lights(self) -> list[int]:
        source, target, count = self.suggestion
        position = self.play.game.position
        if self.table.cursor.targets:
            return super().lights()
        if self._lights_piles():
            return [light(position[FLOOR + source + pile], GOLDEN) for pile in range(count)]
        if target >= 0 and not self._is_under_cursor():
            return [light(top(position, source, count), GOLDEN)]
        return []

    def point(self) -> None:
        table = self.table
        framed, target, count = self.suggestion
        text = self.words()
        if table.cursor.targets:
            is_aimed = table.cursor.target == target
            text = (
                "Press [A] to put it down." if is_aimed else "Press Right to aim at the blue frame."
            )
            framed, count = -1 if is_aimed else target, 1
        elif self._only_tells:
            text += " Click >" if table.stage.pointing else " Press [A] >"
            table.marks.unframe(SOURCE)
            if self._lights_piles():
                framed = -1
        else:
            text = "Not yet. " + text if self._missed else text
            if self._is_under_cursor():
                framed = -1  # The blue frame would hide the cursor.
                text += " Press [A] to pick it up."
        table.marks.frame(NOTICE, HINTED, framed, count)
        table.say(text, True)

    def _lights_piles(self) -> bool:
        return self.suggestion[1] == _PILES and self.suggestion[0] != PLATE

    def _is_under_cursor(self) -> bool:
        return self.suggestion[0] == self.table.cursor.pile and not self.table.stage.pointing

    def words(self) -> str:
        return self.lines[-1 if self.table.stage.pointing else 1]
