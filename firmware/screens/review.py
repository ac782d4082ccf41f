"""Review: step through the game along a timeline of its verdicts, and play on from any point."""

from engine.history import UNDECIDED, decode
from engine.position import FLOOR
from engine.rules import capacity
from firmware import events
from firmware.draw.art import CURSOR, HINTED, PINK, TARGET
from firmware.draw.label import Label
from firmware.draw.tones import BAD, GOOD, PANEL
from firmware.paging import FOR_SOLVING
from firmware.play.study import Study
from firmware.play.words import counted, move_name
from firmware.screens.menu import Menu
from firmware.table.band import NO_CLOCK
from firmware.table.marks import DESTINATION, SOURCE, light

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.draw.canvas import Canvas
    from firmware.stage import Stage


class Timeline(Label):
    """Winnable stands above a line and lost hangs below it, so that shape says it too."""

    won = lost = focus = 0  # in pixels from the screen's left

    def paint(self, canvas: "Canvas") -> None:
        unit, middle = self.painter.layout.scale, (self.top + self.bottom) // 2
        canvas.fill(GOOD, 1, self.left, middle - 3 * unit, self.won, middle + unit)
        canvas.fill(BAD, 1, self.lost, middle, self.right, middle + 3 * unit)
        for x in range(self.won + unit, self.lost - unit, 3 * unit):
            canvas.fill(PANEL, 1, x, middle, x + unit, middle + unit)
        canvas.fill(PANEL, 1, self.focus, self.top, self.focus + unit, self.bottom)


class Review(Menu):
    """It borrows the table's picture, and shows each position with the move made from it."""

    footer = True
    click = events.NONE
    needs = FOR_SOLVING + ("firmware.screens.menu", "firmware.play.study")

    def __init__(self, stage: "Stage") -> None:
        super().__init__(stage, "review")
        play, painter, layout = self.play, self.painter, self.layout
        self._won = play.game.status == "won"
        if not self._won:
            play.activity.helped()
        play.advisor.study = self.study = study = Study(play.advisor, True)
        self.items = range(study.last + 1)  # type: ignore[assignment]
        self._moved = False  # Until then, the focus follows the last winnable position.
        self.focus = 0 if self._won else study.last
        self.searches = -1
        text = painter.spell("[A]: resume\t[B]: back")
        stage.table.band.keys = text
        stage.table.band.fit(True)
        self.top = layout.height
        self._timeline = line = Timeline(painter, PANEL, layout.height - layout.row, layout.row)
        line.left = max(map(painter.font.measure, text.split("\t"))) + 5 * layout.scale
        line.right -= line.left
        stage.table.picture.labels.append(line)

    def place(self, index: int) -> tuple[int, int, int, int]:
        left = self._along(index)
        return left, self._timeline.top, max(1, self._along(index + 1) - left), self.layout.row

    def _along(self, index: int) -> int:
        """Where a position's stretch of the timeline begins."""
        line = self._timeline
        return line.left + index * (line.right - line.left) // len(self.items)

    def select(self, index: int) -> None:
        study, table, game = self.study, self.stage.table, self.play.game
        if index != self.focus:
            self._moved = True
        elif not self._moved and 0 <= study.won < study.last:
            index = study.won
        self.focus = index
        position = game.position_at(study.steps[index])
        table.marks.light(())
        table.view.show(position)
        verdict = min(study.verdict(index), UNDECIDED)
        if verdict == UNDECIDED and study.busy:
            verdict = 0
        table.marks.show(verdict, capacity(position))
        number = game.moves - study.last + index
        text = "Thinking|Winnable|Lost|Not known".split("|")[verdict]
        move, style = 0, CURSOR
        if index < study.last:
            move = game.history.entry(study.steps[index])
            played = "%d, %s" % (number + 1, move_name(position, *decode(move)))
            text += ". Move %s." % played
            if index == study.won and study.lost == index + 1:
                text = "Move %s, lost the game." % played
            if index == study.won and study.better:
                move, style = study.better, HINTED
                text += " Better was %s." % move_name(position, *decode(move))
        else:
            text = "%s after %s." % ("Won" if self._won else text, counted(number, "move"))
        if not self._moved and style == CURSOR:
            text += " Left and Right step through."
        source, target, count = decode(move)
        table.marks.frame(SOURCE, style, source if move else -1, count)
        table.marks.frame(DESTINATION, TARGET, target if move else -1)
        table.marks.light([light(position[FLOOR + target], PINK)] if move else ())
        table.band.fit()
        table.band.say(text, True)
        self.words = [text]
        self._show_timeline()

    def handle(self, intent: int) -> None:
        study = self.study
        if intent == events.A:
            self.play.go_to(study.steps[self.focus])
            self.stage.home(self.stage.table.reset)
        elif intent == events.LEFT or intent == events.PREVIOUS:
            self.select(max(0, self.focus - 1))
        elif intent == events.RIGHT or intent == events.NEXT:
            self.select(min(study.last, self.focus + 1))
        elif events.is_arrow(intent):
            # To the start or the end, with a stop at the last winnable position.
            ahead = intent == events.DOWN
            between = (
                study.won >= 0 and study.won != self.focus and ahead == (study.won > self.focus)
            )
            self.select(study.won if between else study.last * ahead)
        else:
            super().handle(intent)

    def update(self, elapsed: int) -> None:
        self.stage.table.band.update(elapsed, NO_CLOCK)
        if self.study.searches != self.searches:
            self.select(self.focus)

    def close(self) -> None:
        table = self.stage.table
        self.play.advisor.study = None
        table.picture.labels.remove(self._timeline)
        table.band.keys = ""
        table.marks.clear()
        table.say("")
        table.view.show(self.play.game.position)
        table.count()
        table.band.fit(True)

    def _show_timeline(self) -> None:
        study, line = self.study, self._timeline
        self.searches = study.searches
        line.won, line.lost = self._along(study.won + 1), self._along(study.lost)
        middle = (self._along(self.focus) + self._along(self.focus + 1)) // 2
        line.focus = min(middle, line.right - self.layout.scale)
        self.stage.table.band.rows[-1].stale = True


def create(stage: "Stage") -> Menu:
    return Review(stage)
