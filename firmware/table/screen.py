"""The table as a screen: it reads an intent, asks Play for the move, and lets the view follow."""

from engine import const
from engine.history import LOST
from engine.position import HOME
from engine.rules import can_finish, capacity
from firmware import events, sound
from firmware.draw.art import CURSOR
from firmware.play import words
from firmware.saves import state as saved
from firmware.screen import FOR_PLAY, MENU_TOOL, NEW_GAME_TOOL, Screen
from firmware.table.band import Band
from firmware.table.cursor import Cursor
from firmware.table.marks import DESTINATION, LESSON, NO_VERDICT, SOURCE, Marks
from firmware.table.modes import Finish, Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screen import Stage
    from firmware.table.motion import Motion
    from firmware.table.view import View

_NOTICE_MS = const(3000)

# The last thing that the player was told of how the game stands.
_NOTHING = const(0)
_LOSS = const(1)
_END = const(2)


class Table(Screen):
    """`busy` lasts from a change until its animation is over and the marks are back."""

    def __init__(self, stage: "Stage", view: "View") -> None:
        super().__init__(stage, "table")
        self.view = view
        self.group = view.group
        self.band = Band(self.painter, view)
        self.marks = Marks(self.painter, view)
        self.motion: Motion | None = None  # while cards fly
        self.mode = self._plain = Mode(self)
        self.cursor = Cursor(self.play.game.position)
        self._told = _NOTHING
        self._ms = self._par = 0

    @property
    def needs(self) -> tuple[str, ...]:  # type: ignore[override]
        """The lesson gives no hints, and its code takes their room."""
        return FOR_PLAY[:-2] if self.mode.lasting else FOR_PLAY

    @property
    def tools(self) -> int:
        history = self.play.game.history
        can_hint = not self.mode.lasting or self.mode.suggestion[0] < 0
        return (
            (history.done > 0) << events.UNDO
            | (history.done < history.size) << events.REDO
            | can_hint << events.HINT
            | MENU_TOOL
            | NEW_GAME_TOOL
        )

    @property
    def text(self) -> str:
        return self.band.text

    def reset(self, text: str = "", mode: Mode | None = None) -> None:
        """The game has jumped to another position."""
        self.mode = mode or self._plain
        self.cursor = Cursor(self.play.game.position)
        self._told = _NOTHING
        self.stage.redraw()
        self.say(text)
        self.open()

    def open(self) -> None:
        position = self.play.game.position
        if self.cursor.position is not position:  # Practice has begun or ended.
            self.mode, self.cursor = self._plain, Cursor(position)
        if self.view.shown != position:
            self.marks.clear()
        self.land(position)
        self.busy = True
        self.band.fit()
        self.count()
        self.mark()

    def close(self) -> None:
        self.land(self.view.shown)
        if not self.mode.lasting:
            self.use()

    def use(self, mode: Mode | None = None, keep: bool = False) -> None:
        """Enter a mode, by default plain play. Held cards are let go unless `keep`."""
        self.mode = mode or self._plain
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
        was_busy, cursor = self.busy, self.cursor
        if self.catch_up(intent <= events.A or intent == events.HINT):
            return
        if self.mode.handle(intent):
            if intent > events.RIGHT:
                self.stage.buttons.stop_repeat()
        elif intent <= events.RIGHT:
            cursor.step(intent)
            if self.mode is self._plain and not was_busy and not cursor.targets:
                # The commonest press changes nothing else.
                self.marks.frame(SOURCE, cursor.pile, cursor.count)
                return
        elif intent == events.A and cursor.targets:
            self.move(cursor.pile, cursor.target, cursor.count)
        elif intent == events.A:
            self._pick()
        elif intent == events.CANCEL or (intent == events.B and cursor.targets):
            self.stage.buttons.stop_repeat()
            self.use(self.mode)
        elif intent == events.B or intent == events.UNDO or intent == events.REDO:
            self._retrace(intent == events.REDO)
        elif intent == events.HINT:
            self._hint()
        elif intent == events.MENU:
            self.stage.open("menu")
        elif intent == events.NEW_GAME:
            self.stage.open("new_game")
        self.mark()

    def catch_up(self, may_end: bool) -> bool:
        """Cut any animation short. True if a screen that was due opens in answer to the press."""
        if not self.busy:
            return False
        self.land(self.play.game.position)
        return may_end and self._end()

    def land(self, position: bytearray) -> None:
        """End any animation, and show this position."""
        if self.motion:
            self.motion.land()
            self.motion = None
        self.view.reserve(None)
        if self.view.shown != position:
            self.view.draw(position)

    def update(self, elapsed: int) -> None:
        play = self.play
        play.update(elapsed)
        if self.motion and self.motion.flights:
            self.motion.update(elapsed)
            return
        if self.busy:
            self.busy = False
            self.land(play.game.position)
            if self._end():
                return
            self.band.fit()
            self.count()
            if self.mode is self._plain and not self.cursor.targets:
                self._offer_finish()
            self.mark()
        self.mode.update(elapsed)
        self.waiting = self.mode.waiting
        if self.busy:
            return
        if self.mode is self._plain:
            self._tell(elapsed)
        if play.state.par != self._par:
            self.count()
        self.judge()
        timed = play.settings[saved.CLOCK] and not play.practice
        self.band.update(elapsed, play.state.seconds if timed else -1)

    def move(self, source: int, target: int, count: int, dragged: bool = False) -> bool:
        """Make a legal move, if the mode allows it. A dragged run lands in one piece."""
        if not self.mode.allows(source, target, count):
            return False
        game = self.play.game
        before = None if dragged or count == 1 else bytearray(game.position)
        self.play.move(source, target, count)
        if source >= 0:
            self.cursor.go_to(source)
            self.view.held = 0  # They take off from where they are.
        self.stage.sound.play(sound.HOME if target >= HOME else sound.PLACED)
        self._animate(game.history.step_start(game.history.done), before)
        return True

    def mark(self) -> None:
        """Draw the marks, after anything that may have moved the cursor."""
        if self.motion:
            return
        cursor, marks = self.cursor, self.marks
        held = len(cursor.targets) > 0
        if self.view.hold(cursor.pile, cursor.count if held else 0):
            self.busy = True
        marks.frame(SOURCE, cursor.pile, cursor.count, self.mode.style if held else CURSOR)
        marks.frame(DESTINATION, cursor.target)
        if not self.mode.lasting:
            marks.frame(LESSON, -1)
        marks.light(self.mode.lights())

    def count(self) -> None:
        """Draw the counters and the run limit."""
        play = self.play
        game, par = play.game, play.state.par
        self._par = par
        title = "Practice" if play.practice else "#%d" % game.deal if game.deal else ""
        if play.grade >= 0:
            title += " " + words.GRADES[play.grade]
        known = 0 < par < saved.NO_PAR and not play.practice
        moves = "%d / par %d" % (game.moves, par) if known else words.counted(game.moves, "move")
        self.band.count("%s\t%s\t" % (title, moves))
        self.judge(capacity(game.position))

    def judge(self, limit: int = 0) -> None:
        """Draw the winnable mark."""
        play = self.play
        shown = play.settings[saved.WINNABLE_MARK]
        self.marks.show(play.advisor.verdict if shown else NO_VERDICT, limit)

    def _pick(self) -> None:
        from firmware.play.refusals import nowhere
        from firmware.table.guide import advice

        cursor = self.cursor
        if not cursor.pick():
            self.refuse(nowhere(self.play.game.position, cursor.pile, cursor.count))
        elif not self.mode.lasting:
            self.say(advice(self.play, cursor), True)

    def _retrace(self, forwards: bool) -> None:
        play = self.play
        history = play.game.history
        done, before = history.done, bytearray(play.game.position)
        if not (play.redo() if forwards else play.undo()):
            self.use(self.mode)
            older = "No older move is kept." if play.game.moves else "Nothing to undo."
            self.refuse("Nothing to redo." if forwards else older)
            return
        if history.done == (history.size if forwards else 0):
            self.stage.buttons.stop_repeat()
        self._animate(done, before if forwards else play.game.position)

    def _hint(self) -> None:
        from firmware.table.hint import Hint

        if self.play.game.status == "stuck":
            self.stage.open("dead_end")
        elif not self._offer_finish():
            self.use(Hint(self))

    def _animate(self, done: int, position: bytearray | None) -> None:
        """Show the history's move from entry `done` to where it now is. See Motion.replay."""
        from firmware.table.motion import Motion

        play = self.play
        self.busy = True
        if self._told == _END:
            self._told = _LOSS
        self.cursor.go_to(self.cursor.pile)
        self.band.hush()
        self.marks.clear()
        self.judge()
        speed = play.settings[saved.SPEED]
        # Nonstop play would put off the save for ever, so one move goes without its animation.
        if speed and not play.saver.overdue(self.stage.device.ticks()):
            self.view.reserve(play.game.position)
            self.stage.device.display.refresh()  # now, or it would hold up the second frame
            self.motion = Motion(self.view)
            self.motion.replay(play.game.history, done, position, speed)
        else:
            self.land(play.game.position)

    def _end(self) -> bool:
        """Open the screen of a game that has ended. True if there is one."""
        status, fresh = self.play.game.status, self._told != _END
        if status == "playing" or (status == "stuck" and not fresh):
            return False
        self._told = _END
        self.count()
        if status == "won":
            self.stage.open("won", [fresh])
        else:
            self.stage.open("dead_end")
        return True

    def _offer_finish(self) -> bool:
        offered = can_finish(self.play.game.position)
        if offered:
            self.use(Finish(self))
            how = "click the green table." if self.stage.pointing else "press [A]."
            self.say("Ready to Finish: " + how, True)
        return offered

    def _tell(self, elapsed: int) -> None:
        """News that waits until no other message is showing."""
        play = self.play
        notice = play.saver.notice
        if self.text:
            # A quick player's moves wipe a notice, so it returns until there was time to read it.
            if self._ms:
                self._ms += elapsed
                if self._ms > _NOTICE_MS:
                    self._ms = 0
                    play.saver.notice = ""
        elif notice:
            self._ms = self._ms or 1
            self.say(notice)
        elif self._told == _END:
            self.say("No move is left." + (" [B] undoes." if play.game.history.done else ""), True)
        elif play.advisor.verdict != LOST:
            self._told = _NOTHING
        elif not self._told and play.settings[saved.WINNABLE_MARK]:
            self._told = _LOSS
            back = " [Select] offers a way back." if play.game.history.done else ""
            self.say("No win from here." + back)
