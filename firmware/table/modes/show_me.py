"""Show me: a mode that plays the winning line on the table, and says why of each move."""

from engine import const
from engine.history import LOST
from engine.rules import can_finish
from firmware import events
from firmware.paging import CONTROLS
from firmware.table.modes.hint import Hint
from firmware.table.modes.mode import FELT

_READING_MS = const(2000)


class ShowMe(Hint):
    """Once Left or Right has stepped through it, it waits for them. Any other press ends it."""

    _is_paused = False

    def handle(self, intent: int) -> bool:
        table = self.table
        if not events.is_sideways(intent):
            return self.click(FELT)
        self._is_paused = True
        if intent == events.LEFT:
            if self.play.game.history.done:
                table.part(CONTROLS).retrace(table, False)
        else:
            self.update(0)
            if table.cursor.targets:
                table.part(CONTROLS).move(table, *self.suggestion)
        return True

    def click(self, card: int) -> bool:
        self.table.use()
        return True

    def update(self, elapsed: int) -> None:
        table, advisor, game = self.table, self.play.advisor, self.play.game
        advisor.asked = True
        self.hurry()
        self._ms += elapsed
        self.waiting = not self._is_paused
        if table.cursor.targets:
            if self._ms >= _READING_MS and not self._is_paused:
                table.part(CONTROLS).move(table, *self.suggestion)
        elif can_finish(game.position) and not self._is_paused:
            self.play.activity.helped()
            table.part(CONTROLS).finish(table)
        elif advisor.searching:
            self.think()
        elif line := advisor.line():
            is_first = not self._offer
            self._offer = True
            self.offer(line[0])
            keys = " Left and Right step. [B] stops." if is_first else ""
            table.say(advisor.reason() + keys, True)
            self._ms = -_READING_MS if is_first else 0
        elif advisor.verdict == LOST:
            table.stage.open("dead_end")
        else:
            table.use()
            table.say("No win was found to show. {[Select]|Hint} makes a guess.")
