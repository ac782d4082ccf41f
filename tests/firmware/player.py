"""A scripted player who steers with the buttons, and reads the screen."""

import functools

from engine.game import Game
from engine.history import decode
from engine.notation import read_position
from engine.position import top
from engine.rules import can_finish, settled
from engine.solver import ASKED_LIMIT, SEARCHING, Solver
from firmware import events
from firmware.draw import art
from firmware.play import book, plans
from host_sim.simulator.script import SHORT_PRESS_MS, Script
from host_sim.simulator.script_grammar import BUTTONS
from tests.conftest import CASES
from tests.firmware.inspector import read
from tools.routes import LOSING, STUCK, UNDECIDED
from tools.steering import PILES, Steering, follow

__all__ = ["LOSING", "PILES", "STUCK"]

NAMES = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]
IMPOSSIBLE = 11982
UNWINNABLE = UNDECIDED
UNBOOKED = 40001  # The book has no line for it, and the solver soon finds one.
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


def book_line(number, cells=4):
    """As (source, target, count) moves, with autoplay."""
    game = Game(number, cells=cells)
    plan = list(plans.read_line(settled(game.position), book.line(number, cells)))
    return [decode(move) for move in plans.play_out(game.position, plan, True)]


class Player(Script, Steering):
    """Its presses are one turn apart, with no time for an animation."""

    def read(self, path):
        return follow(self.app, path)

    def hold(self, button, milliseconds):
        if milliseconds:
            self.press(BUTTONS[button], milliseconds)
            return
        self.device.sleep(SHORT_PRESS_MS)
        self.device.send(BUTTONS[button])
        self.device.send(BUTTONS[button] | events.RELEASED)
        self.app.step()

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
        return read(self.app)

    @property
    def words(self):
        return " ".join(self.lines)

    @property
    def mark(self):
        return next((_MARKS[line] for line in self.lines if line in _MARKS), None)

    def lit(self, tint):
        """The cards of this tint by name, and the empty places by their pile's letter."""
        names, tints = NAMES + list(PILES + "hhh"), self.table.view.tints
        return {name for name, found in zip(names, tints, strict=True) if found == _TINTS[tint]}

    def power_cut(self):
        """The same handheld, switched on again."""
        return type(self)(None, self.device.board, stores=self.device.stores)

    def idle(self, milliseconds):
        """Like `wait`, but in few turns."""
        for waited in range(0, milliseconds, 500):
            self.device.sleep(min(500, milliseconds - waited))
            self.app.step()
        return self

    def land(self):
        """Let any animation end."""
        self.app.step()
        while self.app.animating:
            self.idle(250)
        return self

    def play_well(self, most):
        """A move at a time, so that `land` ends each flight and `settle` need not draw it."""
        for _ in range(most):
            if super().play_well(1).screen != "table":
                break
        return self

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

    def shuttle(self, source, target):
        """Into any cell, which only the pointer offers."""
        self.drag(top(self.game.position, source), target)
        return self

    def click_item(self, item):
        """Given by its label or its index."""
        index = self.labels().index(item) if isinstance(item, str) else item
        left, top, width, size = self.app.screen.place(index)
        self.click_at(left + width // 2, top + size // 2)
        return self
