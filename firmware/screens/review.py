"""Review: step through the game along a timeline of its verdicts, and play on from any point."""

import displayio
from bitmaptools import fill_region

from engine import const
from engine.history import LOST, UNDECIDED, WINNABLE, decode
from engine.rules import capacity
from firmware import events
from firmware.draw.art import CURSOR, HINTED, PINK, PLACE, palette
from firmware.draw.tones import DARK
from firmware.play.study import Study
from firmware.play.words import counted, move_name
from firmware.screens import Menu
from firmware.table.marks import DESTINATION, SOURCE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screens import Stage

_WHITE = const(3)  # in the timeline's palette, after the verdicts' colours


class Review(Menu):
    """It borrows the table's picture, and shows each position with the move made from it."""

    overlay = footer = True
    click = events.NONE
    needs = ("firmware.play.study",)

    def __init__(self, stage: "Stage") -> None:
        super().__init__(stage, "review")
        play, painter, layout = self.play, self.painter, self.layout
        self._won = play.game.status == "won"
        if not self._won:
            play.help()
        play.advisor.study = self._study = study = Study(play.advisor, True)
        self.items = range(study.last + 1)
        self._moved = False  # Until then, the focus follows the last winnable position.
        self.focus = 0 if self._won else study.last
        self._searches = -1
        text = painter.spell("[A]: resume\t[B]: back")
        stage.table.band.keep = 1
        stage.table.band.update(0, -1)
        stage.table.band.count(text)
        margin = max(map(painter.font.measure, text.split("\t"))) + 5 * layout.scale
        # Drawn small and enlarged, so that it needs no long gap of heap.
        scale = layout.scale
        self._bitmap = displayio.Bitmap(
            (layout.width - 2 * margin) // scale, layout.row // scale, 4
        )
        shader = palette(DARK, 0x6CF07C, 0xFF7A6B, 0xFFFFFF)
        self._timeline = displayio.Group(scale=scale, x=margin, y=layout.height - layout.row)
        self._timeline.append(displayio.TileGrid(self._bitmap, pixel_shader=shader))
        # Under the cards, like the band: the tallest columns reach down here.
        stage.table.view.under.append(self._timeline)
        stage.redraw()

    def place(self, index: int) -> tuple[int, int, int, int]:
        width, count = self._bitmap.width * self.layout.scale, len(self.items)
        left = index * width // count
        size = max(1, (index + 1) * width // count - left)
        return self._timeline.x + left, self._timeline.y, size, self.layout.row

    def select(self, index: int) -> None:
        study, table, game = self._study, self.stage.table, self.play.game
        if abs(index - self.focus) > 1:
            self.stage.redraw()
        if index != self.focus:
            self._moved = True
        elif not self._moved and 0 <= study.won < study.last:
            index = study.won
        self.focus = index
        position = game.position_at(study.steps[index])
        table.marks.light(())
        table.view.draw(position)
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
        table.marks.frame(SOURCE, source if move else -1, count, style)
        table.marks.frame(DESTINATION, target if move else -1)
        table.marks.light([position[PLACE + target] | PINK << 8] if move else ())
        table.band.say(text, True)
        table.band.fit()
        self.words = [text]
        self._draw()

    def handle(self, intent: int) -> None:
        study = self._study
        if intent == events.A:
            self.play.go_to(study.steps[self.focus])
            self.stage.home(self.stage.table.reset)
        elif intent == events.LEFT or intent == events.PREVIOUS:
            self.select(max(0, self.focus - 1))
        elif intent == events.RIGHT or intent == events.NEXT:
            self.select(min(study.last, self.focus + 1))
        elif intent <= events.DOWN:
            # To the start or the end, with a stop at the last winnable position.
            ahead = intent == events.DOWN
            between = (
                study.won >= 0 and study.won != self.focus and ahead == (study.won > self.focus)
            )
            self.select(study.won if between else study.last * ahead)
        else:
            super().handle(intent)

    def update(self, elapsed: int) -> None:
        self.stage.table.band.update(elapsed, -1)
        if self._study.searches != self._searches:
            self.select(self.focus)

    def close(self) -> None:
        table = self.stage.table
        self.play.advisor.study = None
        table.view.under.remove(self._timeline)
        table.band.keep = 0
        table.marks.clear()
        table.say("")
        table.view.draw(self.play.game.position)
        table.count()
        self.stage.redraw()

    def _draw(self) -> None:
        """Winnable stands above a line and lost hangs below it, so that shape says it too."""
        study, bitmap = self._study, self._bitmap
        self._searches = study.searches
        bitmap.fill(0)
        width, count, middle = bitmap.width, len(self.items), bitmap.height // 2
        won, lost = (study.won + 1) * width // count, study.lost * width // count
        fill_region(bitmap, 0, middle - 3, won, middle + 1, WINNABLE)
        fill_region(bitmap, lost, middle, width, middle + 3, LOST)
        for x in range(won + 1, lost - 1, 3):
            bitmap[x, middle] = _WHITE
        x = min((2 * self.focus + 1) * width // (2 * count), width - 1)
        fill_region(bitmap, x, 0, x + 1, bitmap.height, _WHITE)


def create(stage: "Stage") -> Menu:
    return Review(stage)
