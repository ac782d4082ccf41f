"""Show me: a mode that plays the winning line on the table, until any press."""

from engine import const
from engine.history import LOST
from firmware.table.modes.hint import Hint
from firmware.table.modes.mode import FELT

_PAUSE_MS = const(700)


class ShowMe(Hint):
    def handle(self, intent: int) -> bool:
        return self.click(FELT)

    def click(self, card: int) -> bool:
        self.table.use()
        return True

    def update(self, elapsed: int) -> None:
        table, advisor = self.table, self.play.advisor
        advisor.asked = True
        self._ms += elapsed
        if table.cursor.targets:
            if self._ms >= _PAUSE_MS:
                table.move(*self.suggestion)
        elif advisor.searching:
            self.think()
        elif advisor.line():
            self._ms = 0
            self.offer(advisor.line()[0])
            table.say("Any button stops.", True)
        elif advisor.verdict == LOST:
            table.stage.open("dead_end")
        else:
            table.use()
            table.say("No win was found to show. [Select] makes a guess.")
