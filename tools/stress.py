"""Seeded random input on every board: `make stress`, and a shorter run in the tests."""

import argparse
import functools
import gc
import random
import sys
import tempfile
import traceback
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from typing import Self
from unittest import mock

from engine.packing import pack, unpack
from engine.position import cards
from engine.solver import LOST, WINNABLE
from firmware import events
from firmware.draw.font import Font
from firmware.saves import state
from host_sim.boards import BOARDS
from host_sim.saves.folder_store import folder_stores
from tests.conftest import CASES
from tests.firmware.inspector import assert_fresh, assert_text_is_clear, noting
from tests.firmware.player import Player, case, solve
from tools.routes import ROUTES

BUTTONS = [*range(8), events.RIGHT, events.LEFT, *[events.A] * 5]
# The solver is asked for a second opinion only now and then.
JUDGED_EVERY = 250
_WRONG = {"winnable": LOST, "lost": WINNABLE}
# What a run must reach. One of the table's modes goes by the name of its class.
PLACES = {
    *"welcome table menu new_game deal_number journey statistics settings help help_page".split(),
    *"device_check confirm save stuck lost rescue review won cascade dark".split(),
    *"coach replay puzzle_solved puzzle_failed one_try one_try_over".split(),
    *"Mode Hint ShowMe Finish Find Shown Teacher Goal Quiz".split(),
}


class Stressed(Player):
    """Takes a turn every 70 ms at most, and has each press of a route checked."""

    after_press: Callable[[bool], None] = staticmethod(lambda judged: None)
    presses_left: int | None = None  # until the route is broken off

    def wait(self, milliseconds: int) -> None:
        self.app.step()
        for waited in range(0, milliseconds, 70):
            self.device.sleep(min(70, milliseconds - waited))
            self.app.step()

    def hold(self, button: str, milliseconds: int) -> None:
        if self.presses_left == 0:
            raise BrokenOff
        if button == "select" and len(self.device.button_names) < 4 and self.screen == "table":
            self.pick("Redo" if milliseconds else "Hint")
        else:
            super().hold(button, milliseconds)
        if self.presses_left:
            self.presses_left -= 1
        self.after_press(False)

    def land(self) -> Self:
        super().land().after_press(False)
        return self


class BrokenOff(Exception):
    """Random input takes over from here."""


class Stress:
    def __init__(self, board: str, seed: int, folder: str) -> None:
        self.random = random.Random(f"{board} {seed}")
        self.board = board
        self.folder, self.stores = folder, folder_stores(folder)
        self.places: set[str] = set()
        self.seen: set[str] = set()
        self.comparisons = 0
        self.routes_taken = 0
        self.switch_on(None)

    def power_cut(self) -> None:
        # Now and then a position that random play would hardly reach.
        positions = [case(path.stem) for path in sorted(CASES.glob("*.txt"))]
        start = self.random.choice([None] * 10 + positions)
        self.switch_on(start)

    def switch_on(self, start: int | bytearray | None, cells: int | None = None) -> None:
        seed = self.random.getrandbits(30)
        self.player = Stressed(start, self.board, seed=seed, stores=self.stores, cells=cells)
        self.app, self.device = self.player.app, self.player.device
        self.device.charge = self.random.choice([-1, -1, 100, 5])
        self.check(False)

    def take_route(self) -> None:
        """On fresh saves. The first time to its end, and after that as far as some press."""
        is_first = self.routes_taken < len(ROUTES)
        route = ROUTES[self.routes_taken] if is_first else self.random.choice(ROUTES)
        self.routes_taken += 1
        self.stores = folder_stores(tempfile.mkdtemp(dir=self.folder))
        self.switch_on(1)
        self.player.presses_left = None if is_first else self.random.randrange(60)
        self.player.after_press = self.check
        with suppress(BrokenOff):
            route(self.player)
        self.player.presses_left = None
        del self.player.after_press

    def near_finish(self) -> None:
        self.switch_on(case("finish"))

    def click_buried(self) -> None:
        self.switch_on(self.random.randrange(1, 1 << 33), self.random.randrange(5))
        self.player.click(cards(self.player.game.position, 0)[0])

    def type(self) -> None:
        self.device.send(self.random.randrange(events.ERASE, events.DIGIT + 10))

    def hover(self) -> None:
        self.device.point(events.POINTER_MOVE, *self.point())

    def press(self) -> None:
        self.hold([self.random.choice(BUTTONS)], 0)

    def long_press(self) -> None:
        self.hold([self.random.choice(BUTTONS)], self.random.randrange(1200))

    def two_buttons(self) -> None:
        self.hold(self.random.sample(range(8), 2), self.random.choice([0, 30, 500]))

    def hold(self, buttons: list[int], milliseconds: int) -> None:
        for button in buttons:
            self.device.send(button)
        self.player.wait(milliseconds)
        for button in self.random.sample(buttons, len(buttons)):
            self.device.send(button | events.RELEASED)

    def follow_hint(self) -> None:
        """Random presses alone would never reach the end of a game."""
        self.hold([events.SELECT], 0)
        self.player.wait(600)
        self.hold([events.A], 0)

    def click_again(self) -> None:
        if self.player.screen == "table":
            last = cards(self.player.game.position, self.random.randrange(12))[-3:]
            for card in self.random.sample(last, min(1, len(last))) * 3:
                self.player.click(card)

    def shortcut(self) -> None:
        self.device.send(self.random.randrange(events.UNDO, events.PREVIOUS + 1))

    def point(self) -> tuple[int, int]:
        if self.player.screen == "table" and self.random.random() < 0.7:
            return self.player.card_point(self.random.randrange(52))
        display = self.device.display
        return self.random.randrange(display.width), self.random.randrange(display.height)

    def click(self) -> None:
        point = self.point()
        self.device.point(events.POINTER_DOWN, *point)
        self.device.point(events.POINTER_UP, *point)

    def drag(self) -> None:
        self.device.point(events.POINTER_DOWN, *self.point())
        self.device.point(events.POINTER_MOVE, *self.point())
        self.player.wait(self.random.choice([0, 50, 900]))
        if self.random.random() < 0.2:
            self.press()
        self.device.point(events.POINTER_UP, *self.point())

    def wait(self) -> None:
        self.player.wait(self.random.randrange(2000))

    def doze(self) -> None:
        self.device.sleep(700_000)

    def find_the_table(self) -> None:
        """B leads to the table, from anywhere but a win."""
        for _ in range(12):
            if self.player.screen == "table" and not self.app.power.dark:
                return
            self.player.do("start" if self.player.screen == "won" else "b")
            if self.player.screen == "menu" and self.player.game.status == "won":
                self.player.pick("New game", "Deal now")
        raise AssertionError(f"no way back from {self.player.screen}")

    def run(self, inputs: int) -> None:
        weights = {
            self.press: 560,
            self.long_press: 30,
            self.two_buttons: 30,
            self.follow_hint: 120,
            self.shortcut: 20,
            self.click: 80,
            self.click_again: 10,
            self.drag: 60,
            self.wait: 20,
            self.doze: 3,
            self.find_the_table: 70,
            self.take_route: 5,
            self.type: 20,
            self.hover: 10,
            self.power_cut: 3,
        }
        weights |= dict.fromkeys((self.near_finish, self.click_buried), 1)
        actions = self.random.choices(list(weights), list(weights.values()), k=inputs)
        # Even a short run has each kind of input, and takes each route.
        certain = [*weights, *[self.take_route] * len(ROUTES)]
        for index, action in zip(
            self.random.sample(range(inputs), len(certain)), certain, strict=True
        ):
            actions[index] = action
        for index, action in enumerate(actions):
            try:
                action()
                self.player.wait(self.random.choice([0, 30, 200]))
                self.check(index % JUDGED_EVERY == 0)
            except Exception as error:
                error.add_note(f"{self.board}, input {index}: {action.__name__}")
                raise
        self.find_the_table()

    def check(self, judged: bool) -> None:
        app, player, totals = self.app, self.player, self.player.state.statistics
        for game in (player.game, player.state.game):
            position = game.position
            found = sorted(card for pile in range(16) for card in cards(position, pile))
            assert found == [*range(52)]
            assert unpack(pack(position), game.cells) == position
        assert totals[state.WON_WITHOUT_HELP] <= totals[state.WON] <= totals[state.PLAYED]
        assert totals[state.UNAIDED_STREAK] <= totals[state.STREAK] <= totals[state.WON]
        assert 0 <= player.state.free_moves <= player.state.game.moves
        assert totals[state.TRY_STREAK] <= totals[state.STREAK]
        assert 0 <= player.statistics["win_rate"] <= 100
        assert bool(app.play.advisor.study) == (player.screen in ("review", "rescue"))
        if app.power.dark:
            self.places.add("dark")
            return
        # One more turn, in which no time passes, draws the text that follows an input.
        app.step()
        app.draw(0)  # and the verdict that the turn may have found
        self.places.add("cascade" if player.screen == "won" and app.animating else player.screen)
        if player.screen == "table":
            self.places.add(type(player.table.mode).__name__)
        if app.animating or self.device.has_input:
            return
        if player.screen == "table":
            assert_fresh(app)
            self.comparisons += 1
        if judged and player.screen == "table" and player.mark in _WRONG:
            assert solve(player.game.position, player.game.autoplay)[0] != _WRONG[player.mark]
        if judged or player.message not in self.seen:
            self.seen.add(player.message)
            assert_text_is_clear(app)


def stress(board: str, inputs: int, seed: int = 1) -> Stress:
    noting_letters = mock.patch.object(Font, "draw", noting(Font.draw))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, noting_letters:
        run = Stress(board, seed, folder)
        gc.freeze()
        run.run(inputs)
    return run


def report(board: str, inputs: int, seed: int) -> bool:
    """Says how it went at once, since the other boards may run on for minutes."""
    try:
        run = stress(board, inputs, seed)
        assert run.places == PLACES, f"{board} missed or added {run.places ^ PLACES}"
    except Exception:
        traceback.print_exc()
        return False
    print(
        f"{board}: {inputs} inputs passed, on {len(run.places)} screens and modes; "
        f"{run.comparisons} tables matched a fresh drawing",
        flush=True,
    )
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", nargs="*", default=list(BOARDS))
    parser.add_argument("--inputs", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    job = functools.partial(report, inputs=arguments.inputs, seed=arguments.seed)
    with ProcessPoolExecutor() as pool:
        sys.exit(0 if all(list(pool.map(job, arguments.boards))) else 1)


if __name__ == "__main__":
    main()
