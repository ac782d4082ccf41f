"""The table: what it shows of the game, under any screen. `controls` and `course` play on it."""

import sys

from engine import const
from engine.history import decode
from engine.position import FLOOR, SIZE
from engine.rules import capacity
from firmware import events
from firmware.draw.art import CURSOR, TARGET
from firmware.paging import CONTROLS, COURSE
from firmware.saves import state as saved
from firmware.screen import MENU_TOOL, NEW_GAME_TOOL, Screen
from firmware.table.cursor import Cursor
from firmware.table.marks import DESTINATION, NO_VERDICT, NOTICE, SOURCE
from firmware.table.modes.mode import Mode
from firmware.table.picture import Picture

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

    from firmware.stage import Stage
    from firmware.table.motion import Motion

_MANY_PILES = const(9)  # If more have changed, it is quicker to draw the whole table.


class Table(Screen):
    """`busy` lasts from a change until its animation is over and the marks are back."""

    def __init__(self, stage: "Stage") -> None:
        super().__init__(stage, "table")
        self.top = self.painter.layout.height
        self.picture = picture = Picture(self.painter)
        self.view, self.marks, self.band = picture.view, picture.marks, picture.band
        self.motion: Motion | None = None  # while cards fly
        self.plain = Mode(self)
        self.mode: Mode = self.plain
        self.cursor = Cursor(self.play.game.position)
        self.told_of_end = self.has_celebrated = self.told_of_loss = False
        self.notice_ms = 0  # for how long the saver's notice has shown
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
        self.say(text)
        self.open(mode)

    def open(self, mode: Mode | None = None) -> None:
        position, shown = self.play.game.position, self.view.shown
        if self.cursor.position is not position:  # Another activity has begun.
            self.forget()
        if shown != position:
            self.marks.clear()
            damage, tops = self.picture.damage, range(FLOOR, SIZE)
            if damage.drawn_until and sum([shown[n] != position[n] for n in tops]) > _MANY_PILES:
                damage.drawn_until = 0
        self.land(position)
        self.busy = True
        self.band.fit()
        self.count()
        if mode:
            self.use(mode)
        else:
            self.mark()

    def close(self) -> None:
        if self.busy or self.mode is not self.plain or self.cursor.targets:
            self.land(self.view.shown)
            self.use()
        else:  # Its marks are in place.
            self.cursor.go_to(self.cursor.pile)
            self.marks.frame(SOURCE, CURSOR, self.cursor.pile, self.cursor.count)
            self.say("")

    def use(self, mode: Mode | None = None, keep: bool = False) -> None:
        """Enter a mode, by default the activity's own. Held cards are let go unless `keep`."""
        self.mode = mode or self.play.activity.mode or self.plain
        self.play.advisor.asked = self.waiting = False
        if not keep:
            self.cursor.go_to(self.cursor.pile)
        self.say("")
        if mode:
            mode.update(0)
        self.mark()

    def say(self, text: str, lasting: bool = False) -> None:
        self.band.say(text, lasting)

    def handle(self, intent: int) -> None:
        self.part(CONTROLS).handle(self, intent)

    def update(self, elapsed: int) -> None:
        self.part(COURSE).update(self, elapsed)

    def part(self, name: str) -> "ModuleType":
        """`controls` or `course`, which are paged."""
        return sys.modules.get(name) or self.stage.pager.load(name, self.stage.in_use)

    def land(self, position: bytearray) -> None:
        """End any animation, and show this position."""
        self.motion = None
        self.view.show(position)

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
        self.mode = self.play.activity.mode or self.plain
        self.cursor = Cursor(self.play.game.position)
        self.told_of_end = self.has_celebrated = self.told_of_loss = False
