"""Plays in the simulator, and so learns which real presses reach an item or make a move."""

from collections.abc import Callable
from pathlib import Path

from engine.history import decode
from engine.position import FIRST_CELL, HOME, height
from host_sim.simulator.script import Script
from host_sim.simulator.script_grammar import BUTTONS
from tools.emulate.errors import Failure

HELD_MS = 60  # a brisk press

_NAMES = {code: name for name, code in BUTTONS.items()}
_PILES = "12345678abcdh"
_MOST_PRESSES = 200


class _Simulator(Script):
    """Hands each press to the player, even those that `choose` makes."""

    pressed: Callable[[str], None]

    def press(self, button: int, milliseconds: int = 0) -> None:
        self.pressed(_NAMES[button])


class Player:
    """By itself it plays only the simulator. Pair overrides what a board must do as well.

    While `patient`, each press is followed by a wait for the solver to rest.
    """

    def __init__(self, data_dir: Path) -> None:
        self.patient = True
        self.seed = 0
        self.data_dir = data_dir

    def power_on(self) -> None:
        """If it was on, this is also a power cut."""
        self.seed += 1
        self.script = _Simulator(data_dir=self.data_dir, seed=self.seed)
        self.script.pressed = self.press

    def hold(self, button: str, ms: int) -> None:
        Script.press(self.script, BUTTONS[button], ms)

    def wait(self, ms: int) -> None:
        self.script.wait(ms)

    def settle(self) -> None:
        self.script.settle()

    def press(self, *buttons: str) -> None:
        for button in buttons:
            self.hold(button, HELD_MS)
            if self.patient:
                self.settle()

    @property
    def screen(self) -> str:
        return str(self.script.report()["screen"])

    @property
    def message(self) -> str:
        return str(self.script.report()["message"])

    def expect(self, screen: str, words: str = "") -> None:
        if self.screen != screen or words not in self.message:
            found = f"{self.screen} {self.message!r}"
            raise Failure(f"The tour expected {screen} {words!r}, and the simulator has {found}.")

    def press_until(self, button: str, arrived: Callable[[], object]) -> None:
        for _ in range(_MOST_PRESSES):
            if arrived():
                return
            self.press(button)
        raise Failure(f"The tour is lost: {button} leads nowhere from {self.screen}.")

    def wait_until(self, arrived: Callable[[], object]) -> None:
        for _ in range(1200):
            if arrived():
                return
            self.wait(100)
        raise Failure(f"The tour waited two minutes at {self.screen}: {self.message}")

    def deal(self, number: int) -> None:
        """Dial it from the right, digit by digit, and agree to leave any game."""
        shown = self.script.game.deal or 1
        self.choose("New game", "Deal by number")
        for place in range(len(str(max(number, shown)))):
            turns = (number // 10**place - shown // 10**place) % 10
            self.press(*(["up"] * turns if turns <= 5 else ["down"] * (10 - turns)), "left")
        self.press("a")
        self.leave_game()
        if self.script.game.deal != number:
            raise Failure(f"The tour dialled {number}, and was dealt {self.script.game.deal}.")

    def leave_game(self) -> None:
        if self.screen == "confirm":
            self.choose("New game")

    def choose(self, *labels: str) -> None:
        """From the table, the first label is one of the Start menu."""
        for label in labels:
            self.script.choose(label)

    def go_to(self, pile: int) -> None:
        cursor = self.script.table.cursor
        self.press_until("down", lambda: (cursor.pile < FIRST_CELL) == (pile < FIRST_CELL))
        leftwards = pile < FIRST_CELL and (pile - cursor.pile) % FIRST_CELL > FIRST_CELL // 2
        self.press_until("left" if leftwards else "right", lambda: cursor.pile == pile)

    def move(self, source: int, target: int, count: int = 0) -> None:
        cursor, position = self.script.table.cursor, self.script.game.position
        self.go_to(source)
        self.press("a")
        self.press_until("right", lambda: min(cursor.target, HOME) == min(target, HOME))
        if count and target < FIRST_CELL and not height(position, target):
            self.press_until("down", lambda: cursor.count == count)
        self.press("a")

    def play_well(self, most: int) -> None:
        """Play the solver's moves as the player's own, until there have been so many or a win."""
        for _ in range(most):
            if self.screen != "table":
                return
            if "Finish" in self.message:
                self.press("a")
            else:
                self.move(*decode(self.script.app.play.advisor.line()[0]))

    def play(self, moves: str) -> None:
        """Moves in the standard notation, such as "1a 26"."""
        for move in moves.split():
            self.move(_PILES.index(move[0]), _PILES.index(move[1]))
