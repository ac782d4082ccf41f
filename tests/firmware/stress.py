"""Seeded random input on every board: `make stress`, and a shorter run in the tests."""

import argparse
import functools
import gc
import random
import sys
import tempfile
import traceback
from concurrent.futures import ProcessPoolExecutor
from unittest import mock

from engine.packing import pack, unpack
from engine.position import cards
from firmware import events
from firmware.saves import state
from firmware.table import art
from host_sim.boards import BOARDS
from host_sim.store import folder_stores
from tests.conftest import CASES
from tests.firmware.inspector import assert_fresh, assert_text_is_clear
from tests.firmware.player import Player, case

BUTTONS = [*range(8), events.RIGHT, events.LEFT, *[events.A] * 5]
# Composing pixels is slow. After the other inputs, the layers that make them are compared.
PIXELS_EVERY = 250


class SlowPlayer(Player):
    """Takes a turn every 70 ms, like a handheld that has much to redraw."""

    def wait(self, milliseconds):
        self.app.step()
        for waited in range(0, milliseconds, 70):
            self.device.sleep(min(70, milliseconds - waited))
            self.app.step()


class Stress:
    def __init__(self, board, seed, stores):
        self.random = random.Random(f"{board} {seed}")
        self.board = board
        self.stores = stores
        self.screens = set()
        self.comparisons = 0
        self.power_cut()

    def power_cut(self):
        # Now and then a position that random play would hardly reach.
        start = self.random.choice(
            [None] * 10 + [case(path.stem) for path in sorted(CASES.glob("*.txt"))]
        )
        self.player = SlowPlayer(
            start, self.board, seed=self.random.getrandbits(30), stores=self.stores
        )
        self.app, self.device = self.player.app, self.player.device

    def press(self):
        self.hold([self.random.choice(BUTTONS)], 0)

    def long_press(self):
        self.hold([self.random.choice(BUTTONS)], self.random.randrange(1200))

    def two_buttons(self):
        self.hold(self.random.sample(range(8), 2), self.random.choice([0, 30, 500]))

    def hold(self, buttons, milliseconds):
        for button in buttons:
            self.device.send(button)
        self.player.wait(milliseconds)
        for button in self.random.sample(buttons, len(buttons)):
            self.device.send(button | events.RELEASED)

    def follow_hint(self):
        """Random presses alone would never reach the end of a game."""
        self.hold([events.SELECT], 0)
        self.player.wait(600)
        self.hold([events.A], 0)

    def click_again(self):
        if self.player.screen == "table":
            last = cards(self.app.game.position, self.random.randrange(12))[-3:]
            for card in self.random.sample(last, min(1, len(last))) * 3:
                self.player.click(card)

    def shortcut(self):
        self.device.send(self.random.randrange(events.UNDO, events.PREVIOUS + 1))

    def point(self):
        if self.player.screen == "table" and self.random.random() < 0.7:
            return self.player.card_point(self.random.randrange(52))
        display = self.device.display
        return self.random.randrange(display.width), self.random.randrange(display.height)

    def click(self):
        point = self.point()
        self.device.point(events.POINTER_DOWN, *point)
        self.device.point(events.POINTER_UP, *point)

    def drag(self):
        self.device.point(events.POINTER_DOWN, *self.point())
        self.device.point(events.POINTER_MOVE, *self.point())
        self.player.wait(self.random.choice([0, 50, 900]))
        if self.random.random() < 0.2:
            self.press()
        self.device.point(events.POINTER_UP, *self.point())

    def wait(self):
        self.player.wait(self.random.randrange(2000))

    def doze(self):
        self.device.sleep(130_000)

    def find_the_table(self):
        """From anywhere, B leads to the table, or past a question that B would only ask again."""
        for _ in range(8):
            if self.player.screen == "table" and not self.app.backlight.dark:
                return
            if self.player.screen == "lesson":
                self.player.do("a")
            else:
                self.player.do("b")
        raise AssertionError(f"no way back from {self.player.screen}")

    def run(self, inputs):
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
            self.power_cut: 3,
        }
        for index, action in enumerate(
            self.random.choices(list(weights), list(weights.values()), k=inputs)
        ):
            try:
                action()
                self.player.wait(self.random.choice([0, 30, 200]))
                self.check(index % PIXELS_EVERY == 0)
            except Exception as error:
                error.add_note(f"{self.board}, input {index}: {action.__name__}")
                raise
        self.find_the_table()

    def check(self, pixels):
        app = self.app
        self.screens.add(app.screen.name)
        for position in (app.game.position, app.state.game.position):
            assert sorted(card for pile in range(16) for card in cards(position, pile)) == [
                *range(52)
            ]
            assert unpack(pack(position)) == position
        assert app.state.statistics[state.WON] <= app.state.statistics[state.PLAYED]
        if app.backlight.dark:
            return
        # One more turn, in which no time passes, draws the text that follows an input.
        app.step()
        if app.screen is app.table and not app.animating:
            assert_fresh(app, pixels)
            self.comparisons += 1
        if pixels and not app.animating:
            assert self.device.display.image() == self.device.display.whole_image()
            assert_text_is_clear(app)


def stress(board, inputs, seed=1):
    # The sheets are only read, so every fresh drawing can share them.
    shared_sheets = mock.patch.object(art, "_load_sheet", functools.cache(art._load_sheet))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, shared_sheets:
        run = Stress(board, seed, folder_stores(folder))
        gc.freeze()
        run.run(inputs)
    return run


def report(board, inputs, seed):
    """Says how it went at once, since the other boards may run on for minutes."""
    try:
        run = stress(board, inputs, seed)
    except Exception:
        traceback.print_exc()
        return False
    print(
        f"{board}: {inputs} inputs passed, on {len(run.screens)} screens; "
        f"{run.comparisons} tables matched a fresh drawing",
        flush=True,
    )
    return True


def main():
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
