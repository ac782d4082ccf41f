"""The table as a screen: it reads an intent, asks Play for the move, and has the picture follow."""

from engine.history import decode
from engine.position import HOME
from engine.rules import capacity
from firmware import events, sound
from firmware.draw.art import CURSOR, TARGET
from firmware.saves import state as saved
from firmware.screen import MENU_TOOL, NEW_GAME_TOOL, USUAL_REST_MS, Screen
from firmware.table.cursor import Cursor
from firmware.table.marks import DESTINATION, NO_VERDICT, NOTICE, SOURCE
from firmware.table.modes.mode import Mode, Plain, offer_finish
from firmware.table.picture import Picture

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.stage import Stage
    from firmware.table.motion import Motion


class Table(Screen):
    """`busy` lasts from a change until its animation is over and the marks are back."""

    def __init__(self, stage: "Stage") -> None:
        super().__init__(stage, "table")
        self.top = self.painter.layout.height
        self.picture = picture = Picture(self.painter)
        self.view, self.marks, self.band = picture.view, picture.marks, picture.band
        self.motion: Motion | None = None  # while cards fly
        self._plain = Plain(self)
        self.mode: Mode = self._plain
        self.cursor = Cursor(self.play.game.position)
        self.told_of_end = self.has_celebrated = False
        self.par = 0  # as the counters show it

    @property
    def needs(self) -> tuple[str, ...]:  # type: ignore[override]
        return self.play.activity.needs

    @property
    def tools(self) -> int:
        history, activity = self.play.game.history, self.play.activity
        return (
            (activity.can_undo and history.done > 0) << events.UNDO
            | (history.done < history.size) << events.REDO
            | activity.gives_hints << events.HINT
            | MENU_TOOL
            | NEW_GAME_TOOL
        )

    @property
    def text(self) -> str:
        return self.band.text

    @property
    def verdict(self) -> int:
        """The one that the player may see."""
        play = self.play
        is_shown = play.settings[saved.WINNABLE_MARK] and play.activity.coached
        return play.advisor.verdict if is_shown else NO_VERDICT

    def reset(self, text: str = "", mode: Mode | None = None) -> None:
        """The game has jumped to another position."""
        self.forget()
        self.lay()
        self.say(text)
        self.open()
        if mode:
            self.use(mode)

    def open(self) -> None:
        if self.cursor.position is not self.play.game.position:  # Another activity has begun.
            self.forget()
        self.lay()
        self.busy = True
        self.band.fit()
        self.count()
        self.mark()

    def close(self) -> None:
        if self.busy or self.mode is not self._plain or self.cursor.targets:
            self.land(self.view.shown)
            self.use()
        else:  # Its marks are in place.
            self.cursor.go_to(self.cursor.pile)
            self.marks.frame(SOURCE, CURSOR, self.cursor.pile, self.cursor.count)
            self.say("")

    def use(self, mode: Mode | None = None, keep: bool = False) -> None:
        """Enter a mode, by default the activity's own. Held cards are let go unless `keep`."""
        self.mode = mode or self.play.activity.mode or self._plain
        self.play.advisor.asked = self.waiting = False
        if not keep:
            self.cursor.go_to(self.cursor.pile)
        self.say("")
        if mode:
            mode.update(0)
        self.mark()

    def say(self, text: str, lasting: bool = False) -> None:
        self.band.say(text, lasting)

    def refuse(self, text: str) -> None:
        self.mode.refuse(text)
        self.stage.sound.play(sound.REFUSED)

    def handle(self, intent: int) -> None:
        if intent == events.HELD_BRIEFLY:
            self.say("To redo, hold [Select] a little longer.")
        if intent > events.CANCEL:
            return  # The others are for lists and numbers.
        was_busy, cursor, is_arrow = self.busy, self.cursor, events.is_arrow(intent)
        if self.catch_up(is_arrow or intent == events.A or intent == events.HINT):
            return
        if self.mode.handle(intent):
            if not is_arrow:
                self.stage.buttons.stop_repeat()
        elif is_arrow:
            cursor.step(intent)
            if self.mode is self._plain and not was_busy and not cursor.targets:
                # The commonest press changes nothing else.
                self.marks.frame(SOURCE, CURSOR, cursor.pile, cursor.count)
                return
        elif intent == events.A and cursor.targets:
            self.move(cursor.pile, cursor.target, cursor.count)
        elif intent == events.A:
            self.pick()
        elif intent == events.CANCEL or (intent == events.B and cursor.targets):
            self.stage.buttons.stop_repeat()
            self.use()
        elif intent == events.B or intent == events.UNDO or intent == events.REDO:
            self.retrace(intent == events.REDO)
        elif intent == events.HINT:
            self._hint()
        elif intent == events.MENU or intent == events.NEW_GAME:
            self.stage.open("start_menu" if intent == events.MENU else "new_game")
            return  # `close` places the marks.
        self.mark()

    def catch_up(self, may_end: bool) -> bool:
        """Cut any animation short. True if a screen that was due opens in answer to the press."""
        if not self.busy:
            return False
        self.land(self.play.game.position)
        return may_end and self.end()

    def land(self, position: bytearray) -> None:
        """End any animation, and show this position."""
        self.motion = None
        self.view.show(position)

    def update(self, elapsed: int) -> None:
        play, activity = self.play, self.play.activity
        activity.update(elapsed)
        if self.motion and self.motion.flying:
            self.motion.update(elapsed)
            return
        if self.busy:
            self.busy = False
            self.land(play.game.position)
            if self.end():
                return
            self.band.fit()
            self.count()
            self.mode.settled()
            self.mark()
        self.mode.update(elapsed)
        self.waiting = self.mode.waiting
        if self.busy:
            return
        if play.state.par != self.par:
            self.count()
        self.judge()
        self.band.update(elapsed, activity.seconds)
        is_still = self.mode is self._plain and not self.text
        self.rest = activity.rest if is_still else min(activity.rest, USUAL_REST_MS)

    def move(self, source: int, target: int, count: int, dragged: bool = False) -> bool:
        """Make a legal move, if the activity allows it. A dragged run lands in one piece."""
        if not self.play.activity.allows(source, target, count):
            return False
        game = self.play.game
        before = None if dragged or count == 1 else bytearray(game.position)
        self.play.move(source, target, count)
        self.cursor.go_to(source)
        self.stage.sound.play(sound.HOME_CUE if target >= HOME else sound.PLACED)
        self._animate(game.history.step_start(game.history.done), before)
        return True

    def hold_move(self, move: int) -> None:
        """Hold a move's cards over their destination, for A to play."""
        source, target, count = decode(move)
        cursor = self.cursor
        cursor.go_to(source)
        cursor.pick()
        if target not in cursor.targets:
            cursor.targets = [target]  # an empty place other than the first
        cursor.target, cursor.count = target, count
        self.mode.suggestion = source, target, count
        self.mark()

    def finish(self) -> None:
        history = self.play.game.history
        self.play.finish()
        self.stage.sound.play(sound.HOME_CUE)
        self._animate(history.step_start(history.done), None)

    def retrace(self, forwards: bool) -> None:
        """Undo, or redo."""
        play = self.play
        history = play.game.history
        done, before = history.done, bytearray(play.game.position)
        if not (play.redo() if forwards else play.undo()):
            self.use()
            older = "No older move is kept." if play.game.moves else "Nothing to undo."
            older = older if play.activity.can_undo else "There is no undo here."
            self.refuse("Nothing to redo." if forwards else older)
            return
        if history.done == (history.size if forwards else 0):
            self.stage.buttons.stop_repeat()
        self._animate(done, before if forwards else play.game.position)

    def mark(self) -> None:
        """Place the marks, after anything that may have moved the cursor."""
        if self.motion:
            return
        cursor, marks, mode = self.cursor, self.marks, self.mode
        self.view.hold(cursor.pile, cursor.count if cursor.targets else 0)
        marks.frame(SOURCE, mode.style if cursor.targets else CURSOR, cursor.pile, cursor.count)
        marks.frame(DESTINATION, TARGET, cursor.target)
        marks.unframe(NOTICE)
        marks.light(mode.lights())
        mode.point()

    def count(self) -> None:
        """Bring the counters and the run limit up to date."""
        play = self.play
        self.par = play.state.par
        self.band.count(play.activity.title, play.activity.score)
        self.band.update(0, play.activity.seconds)
        self.judge(capacity(play.game.position))

    def judge(self, limit: int = 0) -> None:
        """Bring the winnable mark up to date."""
        self.marks.show(self.verdict, limit)

    def forget(self) -> None:
        self.mode = self.play.activity.mode or self._plain
        self.cursor = Cursor(self.play.game.position)
        self.told_of_end = self.has_celebrated = self._plain.told_of_loss = False

    def lay(self) -> None:
        position = self.play.game.position
        if self.view.shown != position:
            self.marks.clear()
        self.land(position)

    def pick(self) -> None:
        cursor = self.cursor
        if cursor.pick():
            self.mode.picked()
        else:
            from firmware.play.refusals import nowhere

            self.refuse(nowhere(self.play.game.position, cursor.pile, cursor.count))

    def _hint(self) -> None:
        if offer_finish(self):
            pass
        elif not self.play.activity.gives_hints:
            self.refuse("There are no hints here.")
        elif self.play.game.status == "stuck":
            self.stage.open("dead_end")
        else:
            from firmware.table.modes.hint import Hint

            self.use(Hint(self))

    def _animate(self, done: int, position: bytearray | None) -> None:
        """Show the history's move from entry `done` to where it now is. See `hops_of_step`."""
        from firmware.table.motion import Motion, hops_of_step

        play = self.play
        self.busy = True
        self.told_of_end = self.has_celebrated = False
        self.cursor.go_to(self.cursor.pile)
        self.say("")
        self.marks.clear()
        self.judge()
        speed = play.settings[saved.SPEED]
        # Nonstop play would put off the save for ever, so one move goes without its animation.
        if speed and not play.saver.overdue(self.stage.device.ticks()):
            self.motion = Motion(self.view, hops_of_step(play.game.history, done, position), speed)
        else:
            self.land(play.game.position)

    def end(self) -> bool:
        """Open the screen of a game that has ended. True if there is one."""
        has_ended = self.play.activity.end(self.stage, not self.told_of_end)
        if has_ended:
            self.told_of_end = True
            self.count()
        return has_ended
