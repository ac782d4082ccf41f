"""The table as a screen: intents become calls on the game, and the view follows."""

from engine import const
from engine.position import HOME
from engine.rules import can_finish, capacity
from engine.solver import LOST
from firmware import events, sound
from firmware.saves import state
from firmware.table import words
from firmware.table.cursor import Cursor
from firmware.table.hint import Hint
from firmware.table.view import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from firmware.app import App

_NOTICE_MS = const(3000)
_COACHED_MOVES = const(10)


class Table:
    """`unsettled` lasts from a change until its animation is over and the marks are back."""

    name = "table"
    # Practice overrides both; it is guided while only the lesson's move is allowed.
    practice = guided = False
    suggestion = (-1, -1, 0)  # the lesson's source, target and count

    def __init__(self, app: "App", game: "Game") -> None:
        self.app = app
        self.game = game
        self.cursor = Cursor(game.position)
        self.aid: Hint | None = None
        self.unsettled = True
        self._notice_ms = 0
        self._end_shown = self._finish_offered = self._loss_told = self.marks_stale = False

    @property
    def text(self) -> str:
        return self.view.captions.text

    def say(self, text: str, lasting: bool = False) -> None:
        self.view.captions.say(words.spell(text, self.app.device.button_names), lasting)

    def refuse(self, text: str) -> None:
        self.say(text)
        self.app.sound.play(sound.REFUSED)

    def refuse_move(self, source: int, why: str) -> None:
        self.refuse(why)

    def reset(self) -> None:
        """Start afresh from the game as it now stands."""
        self.app.advisor.watch(self.game)
        self.cursor.go_to(0)
        self._end_shown = False

    def appear(self) -> None:
        """Build the view. It exists only while the table is the open screen."""
        self.view = View(self.app.art, self.game.position)
        self.group = self.view.group
        self.unsettled = True
        self._finish_offered = False

    def disappear(self) -> None:
        self.end_aid(True)
        # Not `del`: on the device, a deleted attribute keeps its value alive.
        self.view = self.group = None  # type: ignore[assignment]

    def handle(self, intent: int) -> None:
        self.marks_stale = True
        if self.catch_up(intent <= events.A or intent == events.HINT):
            return
        if self.aid and self.aid.handle(intent):
            self.app.buttons.stop_repeat()
            return
        cursor, finishing = self.cursor, self.withdraw_finish()
        if intent <= events.RIGHT:
            cursor.step(intent)
        elif intent == events.A and finishing:
            self.finish()
        elif intent == events.A and cursor.targets:
            self.play(cursor.pile, cursor.target, cursor.count)
        elif intent == events.A:
            self.pick()
        elif intent == events.CANCEL or (intent == events.B and cursor.targets):
            self.app.buttons.stop_repeat()
            self.let_go()
        elif intent in (events.B, events.UNDO):
            self.undo()
        elif intent == events.REDO:
            self.redo()
        elif intent == events.HINT:
            self.hint()
        elif intent == events.MENU:
            self.app.open("start_menu")
        elif intent == events.NEW_GAME:
            self.app.open("new_game")

    def catch_up(self, may_end: bool) -> bool:
        """Cut any animation short. True if a screen that was due opens in answer to the press."""
        if not self.unsettled:
            return False
        self.view.motion.finish(self.game.position)
        return may_end and self._open_due_screen()

    def update(self, elapsed: int) -> None:
        view = self.view
        if view.motion.busy:
            view.motion.update(elapsed)
            return
        if self.unsettled:
            self.unsettled = False
            if self._open_due_screen():
                return
            view.marks.panel.show_limit(capacity(self.game.position))
            self.marks_stale = True
            if not self.aid and not self.cursor.targets:
                self._offer_finish()
        if self.aid:
            self.aid.update(elapsed)
            if self.unsettled:
                return
        elif not self.text:
            self._fill_silence()
        elif self.text == self.app.saver.notice:
            # A quick player's moves wipe it, so it comes back until there was time to read it.
            self._notice_ms += elapsed
            if self._notice_ms > _NOTICE_MS:
                self._notice_ms = 0
                self.app.saver.notice = ""
        if self.marks_stale:
            self.draw_marks()
        self._show_verdict()
        self.draw_captions(elapsed)

    def draw_captions(self, elapsed: int) -> None:
        game, saved = self.game, self.app.state
        seconds = saved.seconds if saved.settings[state.CLOCK] else -1
        self.view.captions.update(
            elapsed, f"#{game.deal}" if game.deal else "", game.moves, seconds
        )

    def play(self, source: int, target: int, count: int, dragged: bool = False) -> bool:
        """Make a legal move. A dragged run lands in one piece."""
        game = self.game
        before = None if dragged else bytearray(game.position)
        game.move(source, target, count)
        start = game.history.step_start(game.history.done)
        self.app.advisor.moved(game.history.entry(start))
        self.cursor.go_to(source)
        self.app.sound.play(sound.HOME if target >= HOME else sound.PLACED)
        self._animate(start, before)
        return True

    def finish(self) -> None:
        game = self.game
        game.finish()
        self.app.advisor.watch(game)
        self._animate(game.history.step_start(game.history.done), None)

    def undo(self) -> None:
        game = self.game
        end = game.history.done
        if not game.undo():
            self.let_go()
            self.refuse("No older move is kept." if game.moves else "Nothing to undo.")
            return
        if not game.history.done:
            self.app.buttons.stop_repeat()
        self.app.advisor.undone()
        self._animate(end, game.position)

    def redo(self) -> None:
        game = self.game
        start = game.history.done
        before = bytearray(game.position)
        if not game.redo():
            self.let_go()
            self.refuse("Nothing to redo.")
            return
        if game.history.done == game.history.size:
            self.app.buttons.stop_repeat()
        # The step may have been played under other autoplay than the line assumes.
        self.app.advisor.moved(None)
        self._animate(start, before)

    def hint(self, kind: type[Hint] = Hint) -> None:
        self.let_go()
        if self.game.status == "stuck":
            self.app.open("dead_end")
        elif kind is not Hint or not self._offer_finish():
            self._finish_offered = False
            self.aid = kind(self)
            self.aid.update(0)

    def offer(self, source: int, target: int, count: int) -> None:
        """Hold the solver's move ready."""
        if not self.app.state.helped:
            self.record(True)
        self.cursor.go_to(source)
        self.cursor.pick()
        self.cursor.target = target
        self.cursor.count = count
        self.marks_stale = True

    def end_aid(self, let_go: bool) -> None:
        if self.aid:
            self.aid = None
            self.app.advisor.stop_asking()
            self.say("")
        if let_go:
            self.let_go()

    def let_go(self) -> None:
        self.cursor.go_to(self.cursor.pile)
        self.say("")
        self.marks_stale = True

    def record(self, helped: bool = False) -> None:
        """Count the game as it now stands, and have it saved."""
        saved = self.app.state
        already_won = saved.win_counted
        saved.helped = saved.helped or helped
        if self.game.moves:
            saved.count()
        self.app.changed(saved.win_counted != already_won)

    def draw_marks(self) -> None:
        """Once a turn, after all that may have moved the cursor."""
        self.marks_stale = False
        self.view.marks.follow(self.cursor, self.aid is not None)
        if self.app.state.settings[state.GUIDE] and not self.unsettled:
            self.view.marks.guide(self.game.position, self.cursor.targets)

    def pick(self) -> None:
        cursor, position = self.cursor, self.game.position
        depth = cursor.count
        if not cursor.pick():
            self.refuse(words.nowhere(position, cursor.pile, depth))
            return
        text = words.on_pick(position, cursor.pile, depth, cursor.targets)
        first_steps = (
            self.game.moves < _COACHED_MOVES and self.app.state.statistics[state.PLAYED] < 2
        )
        if not text and first_steps and len(cursor.targets) > 1:
            text = "Left/Right: where to. [A]: put. [B]: cancel."
        self.say(text, True)

    def _animate(self, was_done: int, before: bytearray | None) -> None:
        """Show the history's move from entry `was_done` to where it now is. See Motion.replay."""
        app = self.app
        # Nonstop play would put off the save for ever, so one move goes without its animation.
        speed = 0 if app.saver.overdue(app.now) else app.state.settings[state.SPEED]
        self.record()
        self.unsettled = True
        self._end_shown = self._finish_offered = self.marks_stale = False
        self.cursor.go_to(self.cursor.pile)
        self.view.captions.make_way()
        self.view.marks.hide()
        self._show_verdict()
        if speed:
            self.view.motion.replay(self.game.history, was_done, before, speed)
        else:
            self.view.motion.finish(self.game.position)

    def _open_due_screen(self) -> bool:
        status = self.game.status
        if status == "playing" or (status == "stuck" and self._end_shown):
            return False
        if status == "won" and not self._end_shown:
            self.app.sound.play(sound.WON)
        self._end_shown = True
        self.app.open("won" if status == "won" else "dead_end")
        return True

    def _offer_finish(self) -> bool:
        self._finish_offered = can_finish(self.game.position)
        if self._finish_offered:
            self.say("Ready to Finish: press [A].", True)
        return self._finish_offered

    def withdraw_finish(self) -> bool:
        """End the offer to finish. True if it stood."""
        offered, self._finish_offered = self._finish_offered, False
        if offered:
            self.say("")
        return offered

    def _fill_silence(self) -> None:
        """News that waits until no other message is showing."""
        app = self.app
        lost = app.advisor.verdict == LOST and app.advisor.judges_unasked
        if app.saver.notice:
            self.say(app.saver.notice)
        elif self._end_shown:
            self.say("No move is left. [B] undoes.", True)
        elif lost and not self._loss_told:
            self.say("No win from here. [Select] offers a way back.")
        self._loss_told = lost

    def _show_verdict(self) -> None:
        advisor = self.app.advisor
        self.view.marks.panel.show_verdict(advisor.verdict if advisor.judges_unasked else None)
