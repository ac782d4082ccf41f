"""A scripted player who steers with the buttons, and reads the screen."""

import functools

from engine.history import decode
from engine.notation import read_position
from engine.position import FIRST_CELL, HOME, height
from engine.rules import can_finish
from engine.solver import ASKED_LIMIT, SEARCHING, Solver
from firmware import events
from firmware.draw import art
from host_sim.simulator.script import SHORT_PRESS_MS, Script
from host_sim.simulator.script_grammar import BUTTONS
from tests.conftest import CASES
from tests.firmware.inspector import read, visible

PILES = "12345678abcdh"
NAMES = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]
UNWINNABLE = 11982
# On deal 1.
LOSING = "2a 2b 2c 8d"
STUCK = "1a 2b 3c 4d"
# On deal 617. The ninth move loses, but that is beyond the handheld.
WANDERING = "83 53 6a 65 6b 56 b5 a5 8a 8b 81 8c c8 2c 27 28 25 18 15"

_MARKS = {"@": "winnable", "$": "lost", "?": "unknown", "```": "thinking"}
_TINTS = {"yellow": art.GOLDEN, "pink": art.PINK, "green": art.GREEN}


def case(name):
    return read_position((CASES / f"{name}.txt").read_bytes())


def solve(position, autoplay=True):
    """The verdict, and the line as (source, target, count) moves."""
    return _solve(bytes(position), autoplay)


@functools.cache
def _solve(position, autoplay):
    solver = Solver()
    solver.start(bytearray(position), autoplay, ASKED_LIMIT)
    while (verdict := solver.step()) == SEARCHING:
        pass
    return verdict, [decode(move) for move in solver.line[: solver.length]]


class Player(Script):
    """Unless it is `watching`, its display is refreshed only for a picture, which is quicker."""

    def __init__(self, *arguments, watching=False, **options):
        super().__init__(*arguments, **options)
        if not watching:
            display = self.device.display
            refresh, image = display.refresh, display.image
            display.refresh = lambda: True
            display.image = lambda: refresh() and image()

    @property
    def screen(self):
        return self.app.screen.name

    @property
    def message(self):
        return self.app.screen.text

    @property
    def cursor(self):
        return self.table.cursor

    @property
    def state(self):
        return self.app.play.state

    @property
    def statistics(self):
        return self.report()["statistics"]

    @property
    def lines(self):
        """The text on the screen, as it was painted."""
        return read(list(visible(self.device.display.root_group)))

    @property
    def words(self):
        return " ".join(self.lines)

    @property
    def mark(self):
        return next((_MARKS[line] for line in self.lines if line in _MARKS), None)

    def lit(self, tint):
        """The cards of this tint by name, and the empty places by their pile's letter."""
        shader, names = self.app.stage.painter.art.shader, NAMES + list(PILES + "hhh")
        return {
            names[index]
            for index, sprite in enumerate(self.table.view.sprites)
            if sprite.pixel_shader is shader(index, _TINTS[tint])
        }

    def power_cut(self):
        """The same handheld, switched on again."""
        return type(self)(None, self.device.board, stores=self.device.stores)

    def idle(self, milliseconds):
        """Like `wait`, but in few turns."""
        for waited in range(0, milliseconds, 500):
            self.device.sleep(min(500, milliseconds - waited))
            self.app.step()
        return self

    def tap(self, buttons):
        """Presses one turn apart, with no time for an animation."""
        for button in buttons.split():
            self.device.sleep(SHORT_PRESS_MS)
            self.device.send(BUTTONS[button])
            self.device.send(BUTTONS[button] | events.RELEASED)
            self.app.step()
        return self

    def repeat(self, button, arrived):
        for _ in range(20):
            if arrived():
                return self
            self.tap(button)
        raise AssertionError(f"{button} does not lead there from {self.screen}: {self.message}")

    def go_to(self, pile):
        self.repeat("down", lambda: (self.cursor.pile < FIRST_CELL) == (pile < FIRST_CELL))
        nearer = "right" if (pile - self.cursor.pile) % 8 <= 4 else "left"
        return self.repeat(nearer, lambda: self.cursor.pile == pile)

    def move(self, source, target, count=0):
        """Leaves the cards in flight."""
        self.go_to(source).tap("a")
        self.repeat("right", lambda: min(self.cursor.target, HOME) == min(target, HOME))
        if count and not height(self.game.position, target):
            self.repeat("down", lambda: self.cursor.count == count)
        return self.tap("a")

    def land(self):
        """Let any animation end."""
        self.app.step()
        while self.app.animating:
            self.idle(250)
        return self

    def moves(self, text):
        for source, target in text.split():
            self.move(PILES.index(source), PILES.index(target))
        return self.land()

    def near_win(self):
        """Play the solver's line without hints, until Finish is on offer or the game is won."""
        for move in solve(self.game.position, self.game.autoplay)[1]:
            if can_finish(self.game.position):
                break
            self.move(*move)
        return self

    def win(self):
        self.near_win().land()
        if self.screen == "table":
            self.tap("a").land()
        assert self.screen == "won"
        return self

    def pick(self, *labels):
        """Choose each item in turn, from the Start menu if the table is showing."""
        for label in labels:
            if self.screen == "table":
                self.tap("start")
            wanted = self.labels().index(label)
            self.repeat("down", lambda wanted=wanted: self.app.screen.focus == wanted).do("a")
        return self

    def click_item(self, item):
        """Given by its label or its index."""
        index = self.labels().index(item) if isinstance(item, str) else item
        left, top, width, size = self.app.screen.place(index)
        self.click_at(left + width // 2, top + size // 2)
        return self

    def toggle(self, *settings):
        return self.pick("Settings", *settings).do("start")

    def dial(self, number):
        """With the arrows alone, whatever number the dial shows."""
        for place, digit in enumerate(reversed(f"{number:010}")):
            shown = int(self.message.split("\n")[1]) // 10**place % 10
            self.tap("up " * ((int(digit) - shown) % 10) + "left")
        return self.do("a")

    def deal(self, number):
        """Go to another deal, and agree to leave this one."""
        self.pick("New game", "Deal by number").do(f"type:{number} a")
        return self.pick("New game") if self.screen == "confirm" else self
