"""Finds the presses that reach an item or make a move, on any handheld that can be read."""

from collections.abc import Callable
from functools import reduce
from typing import Any, Self

from engine.history import decode
from engine.position import FIRST_CELL, HOME, height

PILES = "12345678abcdh"
# The items that are one level down from the Start menu.
_UNDER = dict.fromkeys(("Show me", "Back to winnable", "Review", "Find a card"), "Coach")
_UNDER |= dict.fromkeys(("Save", "Device check"), "Settings")
_MOST_PRESSES = 120


class Lost(AssertionError):
    """The game is not where the route expected it."""


def follow(thing: Any, path: str) -> Any:
    """What a path such as "screen.items.0" leads to."""
    return reduce(
        lambda at, n: at[int(n)] if n.isdigit() else getattr(at, n), path.split("."), thing
    )


class Steering:
    """The simulator, the 32-bit VM and the emulator each supply the first four methods."""

    def read(self, path: str) -> Any:
        """An attribute of the firmware's App."""
        raise NotImplementedError

    def hold(self, button: str, milliseconds: int) -> None:
        """0 is a brisk press."""
        raise NotImplementedError

    def wait(self, milliseconds: int) -> None:
        raise NotImplementedError

    def settle(self) -> None:
        """Wait until no card moves, and the solver rests."""
        raise NotImplementedError

    def land(self) -> Self:
        """Let any animation end, if a press does not wait for that."""
        return self

    def tap(self, buttons: str) -> Self:
        for button in buttons.split():
            self.hold(button, 0)
        return self

    @property
    def screen(self) -> str:
        return str(self.read("screen.name"))

    @property
    def message(self) -> str:
        if self.screen == "table":
            return str(self.read("screen.band.text"))
        return "\n".join(self.read("screen.words"))

    @property
    def position(self) -> bytearray:
        return bytearray(self.read("play.game.position"))

    @property
    def moves_made(self) -> int:
        return int(self.read("play.game.moves"))

    @property
    def focus(self) -> str:
        """The label of the item in focus, without its value."""
        text = self.read(f"screen.items.{self.read('screen.focus')}.0")
        return str(text).strip().split("\t")[0]

    def at_cursor(self, name: str) -> Any:
        return self.read("stage.table.cursor." + name)

    def expect(self, screen: str, words: str = "") -> Self:
        if self.screen != screen or words.lower() not in self.message.lower():
            raise Lost(f"Expected {screen} {words!r}, but this is {self.screen} {self.message!r}.")
        return self

    def repeat(self, button: str, arrived: Callable[[], object]) -> Self:
        for _ in range(_MOST_PRESSES):
            if arrived():
                return self
            self.tap(button)
        raise Lost(f"{button} leads nowhere from {self.screen} {self.message!r}.")

    def wait_until(self, arrived: Callable[[], object], step: int = 200) -> Self:
        for _ in range(3000):
            if arrived():
                return self
            self.wait(step)
        raise Lost(f"Still waiting at {self.screen} {self.message!r}.")

    def pick(self, *labels: str) -> Self:
        """Choose each item in turn, from the Start menu if the table is showing."""
        for label in labels:
            if self.screen == "table":
                self.tap("start")
            if self.screen == "menu" and label in _UNDER:
                self.pick(_UNDER[label])
            self.repeat("down", lambda: self.focus.startswith(label))  # noqa: B023
            self.tap("a").land()
        return self

    def toggle(self, *settings: str) -> Self:
        return self.pick("Settings", *settings).tap("start").land()

    def leave_game(self) -> Self:
        """Say yes, if the firmware asks."""
        return self.pick("New game") if self.screen == "confirm" else self

    def dial(self, number: int) -> Self:
        """From the right, with the arrows alone."""
        shown = int(self.message.split("\n")[1])
        for place in range(len(str(max(number, shown)))):
            turns = (number // 10**place - shown // 10**place) % 10
            self.tap(("up " * turns if turns <= 5 else "down " * (10 - turns)) + "left")
        return self.tap("a").land()

    def deal(self, number: int) -> Self:
        self.pick("New game", "Deal by number").dial(number).leave_game()
        if self.read("play.game.deal") != number:
            raise Lost(f"Deal {number} was dialled, but this is {self.read('play.game.deal')}.")
        return self

    def go_to(self, pile: int) -> Self:
        self.repeat("down", lambda: (self.at_cursor("pile") < FIRST_CELL) == (pile < FIRST_CELL))
        is_left = pile < FIRST_CELL and (pile - self.at_cursor("pile")) % 8 > 4
        return self.repeat("left" if is_left else "right", lambda: self.at_cursor("pile") == pile)

    def aim(self, target: int) -> Self:
        return self.repeat(
            "right", lambda: min(self.at_cursor("target"), HOME) == min(target, HOME)
        )

    def move(self, source: int, target: int, count: int = 0) -> Self:
        """It may leave the cards in flight."""
        self.go_to(source).tap("a").aim(target)
        if count and target < FIRST_CELL and not height(self.position, target):
            self.repeat("down", lambda: self.at_cursor("count") == count)
        return self.tap("a")

    def moves(self, text: str) -> Self:
        """In the standard notation, such as "1a 26"."""
        for source, target in map(tuple, text.split()):
            self.move(PILES.index(source), PILES.index(target))
        return self.land()

    def play_well(self, most: int) -> Self:
        """Play the advisor's moves as the player's own, until there have been so many or a win."""
        for _ in range(most):
            self.settle()
            if self.screen != "table":
                break
            if "Finish" in self.message:
                self.tap("a")
            else:
                self.move(
                    *decode(self.read(f"play.advisor.moves.{self.read('play.advisor.index')}"))
                )
        return self.land()
