"""The hint: thinks, and then holds the hinted cards over their destination for A to play."""

from engine import const
from engine.history import LOST, decode
from firmware import events
from firmware.draw.art import HINTED
from firmware.play.words import move_name
from firmware.table.modes.mode import Mode

_GUESS_AFTER_MS = const(5000)
# "Press A" often takes another row, which would slow the hint. It comes if the player hesitates.
_PROMPT_AFTER_MS = const(2000)

# What is on offer.
_NOTHING = const(0)
_GUESS = const(1)
_HINT = const(2)


class Hint(Mode):
    style = HINTED
    waiting = True
    _offer = _NOTHING
    _ms = _due = 0
    _accepted = False

    def handle(self, intent: int) -> bool:
        if intent == events.A and not self._offer:
            self._accepted = True  # ahead of time: it stands for a hint, but not for a guess
        elif intent == events.HINT:
            if self.play.advisor.line():
                self._offer = _NOTHING
                self.update(0)
        else:
            cancelled = events.is_back(intent)
            self.table.use(None, not cancelled)
            return cancelled
        return True

    def click(self, card: int) -> bool:
        self.table.use()
        return False

    def update(self, elapsed: int) -> None:
        table, advisor, game = self.table, self.play.advisor, self.play.game
        self._ms += elapsed
        if self._offer == _HINT:
            if 0 < self._due <= self._ms:
                self._due = 0
                table.say(table.text + " Press [A].", True)
            return
        advisor.asked = True
        self.hurry()
        self.waiting = advisor.searching > 0
        if self.waiting and (self._offer or self._ms < _GUESS_AFTER_MS):
            if not self._offer:
                self.think()
            return
        line = advisor.line()
        if advisor.verdict == LOST:
            table.stage.open("dead_end")
        elif line and self._offer and decode(line[0]) != self.suggestion:
            # The player may be about to press A, so the guess stays where it is.
            table.say(
                "A sure move is found. {[Select]|Hint} shows it in place of this guess.", True
            )
        elif line:
            first = not self.play.state.helped
            self._offer = _HINT
            self.offer(line[0])
            if self._accepted:
                table.handle(events.A)
                return
            table.say(advisor.reason(), True)
            if first and not table.stage.pointing:
                self._due = self._ms + _PROMPT_AFTER_MS
        elif not self._offer:
            self._offer, self._accepted = _GUESS, False
            self.offer(advisor.think().guess())
            table.say("Only a guess: %s." % move_name(game.position, *self.suggestion), True)

    def hurry(self) -> None:
        """The book answers at once, where it has the position."""
        advisor = self.play.advisor
        advisor.hurry()
        if (
            advisor.searching
            and not advisor.job
            and advisor.place_in_plan(advisor.game.position) >= 0
        ):
            from firmware.play.plans import join

            advisor.chore = join(advisor)
            advisor.hurry()

    def think(self) -> None:
        """Count the seconds, so that a long wait does not look like a hang."""
        if self._ms >= self._due:
            seconds = " %d s." % (self._ms // 1000) if self._due else ""
            self.table.say("Thinking...%s [B] cancels." % seconds, True)
            self._due = self._ms + 1000

    def offer(self, move: int) -> None:
        if not self.play.state.helped:
            self.play.activity.helped()
            self.table.count()
        self._due = 0
        self.table.hold_move(move)
