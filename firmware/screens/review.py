"""Review: step through the game along a timeline of its verdicts, and play on from any point."""

from engine.history import UNDECIDED, UNJUDGED, decode
from engine.position import FLOOR
from engine.rules import capacity
from firmware import events
from firmware.draw.art import CURSOR, HINTED, PINK, TARGET
from firmware.draw.label import Label
from firmware.draw.tones import BAD, GOOD, PANEL, TITLE
from firmware.paging import SOLVER
from firmware.play.study import Study
from firmware.play.words import counted, move_name
from firmware.screen import Screen
from firmware.table.band import NO_CLOCK
from firmware.table.marks import DESTINATION, SOURCE, light

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from firmware.draw.canvas import Canvas
    from firmware.play.savings import Savings
    from firmware.stage import Stage


class Timeline(Label):
    """Winnable stands above a line and lost hangs below it, so that shape says it too."""

    won = lost = focus = 0  # in pixels from the screen's left
    marks: "Sequence[int]" = ()

    def paint(self, canvas: "Canvas") -> None:
        unit, middle = self.painter.layout.scale, (self.top + self.bottom) // 2
        canvas.fill(GOOD, 1, self.left, middle - 3 * unit, self.won, middle + unit)
        canvas.fill(BAD, 1, self.lost, middle, self.right, middle + 3 * unit)
        for x in range(self.won + unit, self.lost - unit, 3 * unit):
            canvas.fill(PANEL, 1, x, middle, x + unit, middle + unit)
        for x in self.marks:
            canvas.fill(TITLE, 1, x, middle + unit, x + 2 * unit, middle + 4 * unit)
        canvas.fill(PANEL, 1, self.focus, self.top, self.focus + unit, self.bottom)


class Review(Screen):
    """It borrows the table's picture, and shows each position with the move made from it."""

    footer = True
    click = events.NONE
    told = False  # whether the player has asked for the better move
    needs: tuple[str, ...] = ("firmware.activities.replay", "firmware.play.reasons")

    def __init__(self, stage: "Stage") -> None:
        super().__init__(stage, "review")
        play, painter = self.play, self.painter
        self.layout = layout = painter.layout
        is_won = play.game.status == "won"
        play.activity.helped()
        play.advisor.study = self.study = study = Study(play.advisor, True)
        self.items = range(study.last + 1)
        self._moved = False  # Until then, the focus follows the last winnable position.
        self.focus = 0 if is_won else study.last
        self.savings: Savings | None = None
        self.is_won = is_won and study.last > 0
        if self.is_won:
            self.needs = ("firmware.play.savings",) + self.needs
        else:
            self.needs += (SOLVER,)
        self.searches = -1
        text = painter.spell("[A]: resume\t[B]: back")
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
        elif not self._moved and not self.is_won and study.won >= 0:
            index = study.won
        self.focus = index
        is_opening = not index and study.last == game.moves  # which spares undoing every move
        position = bytearray(game.opening) if is_opening else game.position_at(study.steps[index])
        table.marks.light(())
        table.view.show(position)
        verdict = min(study.verdict(index), UNDECIDED)
        if verdict == UNDECIDED and study.busy:
            verdict = UNJUDGED
        table.marks.show(verdict, capacity(position))
        move = game.history.entry(study.steps[index]) if index < study.last else 0
        text, style = self.describe(position, move, verdict), CURSOR
        if self._has_better() and self.told:
            from firmware.play.reasons import explain

            text += " Better: " + explain(position, study.better, game.autoplay, move)
            move, style = study.better[0], HINTED
        elif self._has_better():
            text += " Find a better one. {[Select]|Down} tells."
        elif not self._moved:
            text += " Left and Right step through."
        source, target, count = decode(move)
        table.marks.frame(SOURCE, style, source if move else -1, count)
        table.marks.frame(DESTINATION, TARGET, target if move else -1)
        table.marks.light([light(position[FLOOR + target], PINK)] if move else ())
        self._show_keys()
        table.band.say(text, True)
        self.words = [table.band.text]
        self._show_timeline()

    def handle(self, intent: int) -> None:
        study, band = self.study, self.stage.table.band
        asks = self._has_better() and not self.told
        if intent == events.A:
            self._choose(asks)
        elif intent == events.LEFT or intent == events.PREVIOUS:
            self.select(max(0, self.focus - 1))
        elif intent == events.RIGHT or intent == events.NEXT:
            self.select(min(study.last, self.focus + 1))
        elif intent == events.DOWN and band.has_more:
            band.turn_page()
        elif asks and (intent == events.HINT or intent == events.DOWN):
            self.told = True
            self.select(self.focus)
        elif events.is_arrow(intent):
            # To the start or the end, with a stop wherever there is something to learn.
            stops = [0, max(0, study.won), study.last] + self.wasted()
            if intent == events.DOWN:
                self.select(min([stop for stop in stops if stop > self.focus] or [study.last]))
            else:
                self.select(max([stop for stop in stops if stop < self.focus] or [0]))
        else:
            self.stage.leave(intent)

    def _choose(self, asks: bool) -> None:
        done = self.study.steps[self.focus]
        if asks:
            self.stage.start("replay", done, self.study.better, True)
        elif self._offers_best():
            self.stage.start("replay", done, self.savings and self.savings.best, False)
        elif self.play.activity.can_undo:
            self.play.go_to(done)
            self.stage.home(self.stage.table.reset)

    def _has_better(self) -> bool:
        return self.focus == self.study.won and len(self.study.better) > 0

    def _offers_best(self) -> bool:
        is_at_win = self.is_won and self.focus == self.study.last
        return bool(is_at_win and self.play.advisor.plan)

    def wasted(self) -> list[int]:
        return self.savings.wasted() if self.savings else []

    def describe(self, position: bytearray, move: int, verdict: int) -> str:
        study, index, savings = self.study, self.focus, self.savings
        number = self.play.game.moves - study.last + index
        text = "Thinking|Winnable|Lost|Not known".split("|")[verdict]
        if not move:
            text = "%s after %s." % ("Won" if self.is_won else text, counted(number, "move"))
            best = " [A] shows a win in %d." % self.play.activity.best
            return text + best if self._offers_best() else text
        if savings and (said := savings.words(number + 1, self._moved or self.play.advisor.chore)):
            return said
        played = "%d, %s" % (number + 1, move_name(position, *decode(move)))
        if index == study.won and study.lost == index + 1:
            return "Move %s, lost the game." % played
        return text + ". Move %s." % played

    def _show_keys(self) -> None:
        can_resume = self.play.activity.can_undo
        action = "try" if self._has_better() and not self.told else "resume" if can_resume else ""
        action = "watch" if self._offers_best() else action
        band = self.stage.table.band
        keys = self.painter.spell((action and "[A]: " + action) + "\t[B]: back")
        anew, band.keys = keys != band.keys, keys
        band.fit(anew)

    def update(self, elapsed: int) -> None:
        if self.is_won and not self.savings:  # The first picture does not wait for this code.
            from firmware.play.savings import Savings

            self.savings = Savings(self.play.game, self.study.steps)
            self.play.advisor.chore = self.savings.work(self.play.advisor.plan)
        self.stage.table.band.update(elapsed, NO_CLOCK)
        if self._progress() != self.searches:
            self.select(self.focus)

    def _progress(self) -> int:
        """This changes whenever there is more to show."""
        found = len(self.savings.found) if self.savings else 0
        return self.study.searches + found + (not self.play.advisor.chore)

    def close(self) -> None:
        table = self.stage.table
        self.play.advisor.study = self.play.advisor.chore = None
        table.picture.labels.remove(self._timeline)
        table.band.keys = ""
        table.marks.clear()
        table.say("")
        table.view.show(self.play.game.position)
        table.count()
        table.band.fit(True)

    def _show_timeline(self) -> None:
        study, line = self.study, self._timeline
        self.searches = self._progress()
        line.marks = [self._along(index) for index in self.wasted()]
        line.won, line.lost = self._along(study.won + 1), self._along(study.lost)
        middle = (self._along(self.focus) + self._along(self.focus + 1)) // 2
        line.focus = min(middle, line.right - self.layout.scale)
        self.stage.table.band.rows[-1].stale = True


def create(stage: "Stage") -> Screen:
    return Review(stage)
