"""Plays the firmware with its buttons, finding the way by what the screen says."""

from pathlib import Path
from typing import NamedTuple

from engine.notation import read_position
from engine.position import FIRST_CELL, HOME
from firmware.play import dealing
from firmware.play.play import Play
from firmware.saves.state import AUTOPLAY
from host_sim.saves.folder_store import folder_stores
from host_sim.simulator.device import SimulatedDevice
from tests.vm.handheld import Failed, Handheld

CASES = Path(__file__).parents[1] / "cases"


def case(name):
    return read_position((CASES / f"{name}.txt").read_text())


def plant_game(drive, start, autoplay=True, moves=(), saves=1):
    """Put a game into the drive's saves: no button leads to a position from a file."""
    play = Play(SimulatedDevice(stores=folder_stores(drive)))
    play.saver.load()
    play.set(AUTOPLAY, int(autoplay))
    dealing.begin(play, start)
    for number, (source, target, *count) in enumerate(moves, 1):
        play.move(source, target, *count or [0])
        assert play.game.moves == number
    for _ in range(saves):
        play.save_soon()
        assert play.saver.flush(0, asked=True)


class Cost(NamedTuple):
    pixels: int
    collections: int
    imports: int
    bytes: int


class Player(Handheld):
    survey = None  # a dictionary, to be given the least free heap seen on each screen

    @property
    def screen(self):
        return "crash" if self.get("session.crashed") else self.app("screen.name")

    @property
    def text(self):
        """Joined here, because on the VM that would take the firmware's heap."""
        if self.screen == "table":
            return self.app("screen.band.text")
        return "\n".join(self.app("screen.words"))

    @property
    def position(self):
        return bytearray(self.app("play.game.position"))

    @property
    def moves(self):
        return self.app("play.game.moves")

    def expect(self, screen, words=""):
        found = self.screen
        if found != screen or words and words.lower() not in self.text.lower():
            shown = "" if found == "crash" else self.text
            if found == "crash":
                self.wait()  # The next turn prints the traceback, which fails the run.
            raise Failed(f"Expected {screen} {words!r}, but this is {found} {shown!r}")
        if self.survey is not None:
            free = self.ask("free")
            self.survey[screen] = min(free, self.survey.get(screen, free))

    def count(self, kind, button=None):
        """Note what a press costs until its pixels are sent; with no button, an idle second."""
        self.settle()
        self.wait(50)
        self.tell("count", 1)
        if button:
            self.set(button, True)
        self.wait(0 if button else 1000)
        cost = self.get("cost")
        self.costs[kind] = Cost(*map(max, cost, self.costs.get(kind, cost)))
        self.tell("count", 0)
        if button:
            self.set(button, False)
        self.wait(20_000, "animating")

    def press_until(self, button, arrived, most=24):
        for _ in range(most):
            if arrived():
                return
            self.press(button)
        raise Failed(f"{button} leads nowhere on {self.screen}: {self.text!r}")

    def wait_until(self, arrived, step=200, most=3000):
        for _ in range(most):
            if arrived():
                return
            self.wait(step)
        raise Failed(f"Still waiting on {self.screen}: {self.text!r}")

    @property
    def focus(self):
        """The label of the item in focus."""
        return self.app(f"screen.items.{self.app('screen.focus')}.0").strip()

    def choose(self, label):
        self.press_until("down", lambda: self.focus.startswith(label))
        self.press("a")

    def menu(self, label):
        self.press("start")
        self.expect("menu")
        self.choose(label)

    def change_settings(self, *labels):
        self.menu("Settings")
        for label in labels:
            before = self.app("play.state.settings")
            self.choose(label)
            self.expect("settings")
            assert self.app("play.state.settings") != before
        self.press("start")

    def new_game(self, kind):
        self.menu("New game")
        self.expect("new_game")
        self.choose(kind)

    def leave_the_game(self):
        """Say yes, if the firmware asks."""
        if self.screen == "confirm":
            self.expect("confirm")
            self.choose("New game")
        self.expect("table")

    def deal(self, number):
        offered = self.app("play.state.game.deal") or 1
        self.new_game("Deal by number")
        self.expect("deal_number")
        for place in range(len(str(max(number, offered)))):
            turns = (number // 10**place - offered // 10**place) % 10
            self.press(*["up"] * turns if turns <= 5 else ["down"] * (10 - turns), "left")
        self.press("a")
        self.leave_the_game()
        assert (self.app("play.game.deal"), self.moves) == (number, 0)

    def cursor(self, name):
        return self.app("stage.table.cursor." + name)

    def go_to(self, pile):
        self.press_until("down", lambda: (self.cursor("pile") < FIRST_CELL) == (pile < FIRST_CELL))
        self.press_until("right", lambda: self.cursor("pile") == pile)

    def aim(self, target):
        self.press_until("right", lambda: min(self.cursor("target"), HOME) == min(target, HOME))

    def move(self, source, target):
        self.go_to(source)
        self.press("a")
        self.aim(target)
        self.press("a")

    def play(self, moves):
        for move in moves.split():
            before = self.moves
            self.move(*("12345678abcdh".index(pile) for pile in move))
            assert self.moves == before + 1
