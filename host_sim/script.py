"""The firmware with no window, on a simulated clock."""

from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any

from PIL import Image

from firmware import events
from firmware.app import App
from firmware.saves import state
from host_sim.boards import DEFAULT_BOARD
from host_sim.device import SimulatedDevice
from host_sim.keyboard import Keyboard
from host_sim.report import game_report
from host_sim.steps import read_steps
from host_sim.store import folder_stores

BUSY_STEP_MS = 20  # about what a slice of the solver takes on a handheld
SHORT_PRESS_MS = 40
_PATIENCE_MS = 3_600_000
_DRAG_POINTS = 4


class Script:
    """Power on, then `do` steps. Nothing runs between calls, so dropping it is a power cut.

    `start` is a deal number or a position. Saves go to `stores`, else to `data_dir`, else nowhere.
    """

    def __init__(
        self,
        start: int | bytearray | None = None,
        board: str = DEFAULT_BOARD,
        data_dir: str | PathLike[str] | None = None,
        autoplay: bool | None = None,
        seed: int = 1,
        stores: Sequence[Any] | None = None,
    ) -> None:
        if stores is None:
            stores = () if data_dir is None else folder_stores(data_dir)
        self.device = SimulatedDevice(board, stores, seed)
        self.app = App(self.device, start)
        self.keyboard = Keyboard(self.device.send, lambda: self.app.screen.name == "table")
        if autoplay is not None:
            self.app.state.settings[state.AUTOPLAY] = autoplay
            self.app.state.game.autoplay = autoplay
            self.app.apply_settings()

    def do(self, steps: str) -> "Script":
        """Run steps as the command line writes them, such as "a a hold:b:900 settle"."""
        for method, arguments in read_steps(steps):
            getattr(self, method)(*arguments)
        return self

    def report(self) -> dict[str, Any]:
        totals = self.app.state.statistics
        played, won = totals[state.PLAYED], totals[state.WON]
        return game_report(self.app.game) | {
            "deal": self.app.game.deal,
            "screen": self.app.screen.name,
            "message": self.app.message,
            "statistics": {
                "played": played,
                "won": won,
                "won_without_help": totals[state.WON_WITHOUT_HELP],
                "win_rate": 100 * won // played if played else 0,
                "streak": totals[state.STREAK],
                "best_streak": totals[state.BEST_STREAK],
                "best_seconds": totals[state.BEST_SECONDS] or None,
                "fewest_moves": totals[state.FEWEST_MOVES] or None,
            },
        }

    def image(self) -> Image.Image:
        return self.device.display.image()

    def press(self, button: int, milliseconds: int = SHORT_PRESS_MS) -> None:
        self.device.send(button)
        self.wait(milliseconds)
        self.device.send(button | events.RELEASED)
        self._play_out()

    def key(self, key: str) -> None:
        self.keyboard.press(key)
        self.wait(SHORT_PRESS_MS)
        self.keyboard.release(key)
        self._play_out()

    def click(self, card: int) -> None:
        """On another screen than the table the card is not drawn, and nothing happens."""
        if self.app.screen is self.app.table:
            self.click_at(*self.card_point(card))

    def click_at(self, x: int, y: int) -> None:
        self._trace([(x, y)])

    def drag(self, card: int, pile: int) -> None:
        if self.app.screen is not self.app.table:
            return
        (x1, y1), (x2, y2) = self.card_point(card), self.pile_point(pile)
        parts = [part / _DRAG_POINTS for part in range(_DRAG_POINTS + 1)]
        self._trace([(round(x1 + (x2 - x1) * t), round(y1 + (y2 - y1) * t)) for t in parts])

    def card_point(self, card: int) -> tuple[int, int]:
        sprite = self.app.table.view.sprites[card]
        return self._inside(sprite.x, sprite.y)

    def pile_point(self, pile: int) -> tuple[int, int]:
        view = self.app.table.view
        return self._inside(view.layout.pile_x(pile), view.span(pile)[0])

    def _inside(self, left: int, top: int) -> tuple[int, int]:
        """A point of a card that shows even in the tightest column."""
        layout = self.app.art.layout
        return left + layout.tile_width, top + layout.tightest_pitch // 2

    def wait(self, milliseconds: int) -> None:
        end = self.device.now + milliseconds
        pause = self.app.step()
        while self.device.now < end:
            self.device.sleep(min(pause or BUSY_STEP_MS, end - self.device.now))
            pause = self.app.step()

    def settle(self) -> None:
        self._run_while(lambda: self.app.animating or self.app.thinking)

    def _play_out(self) -> None:
        self._run_while(lambda: self.app.animating)

    def _trace(self, points: list[tuple[int, int]]) -> None:
        self.keyboard.drop_focus()
        for index, point in enumerate(points):
            self.device.point(events.POINTER_MOVE if index else events.POINTER_DOWN, *point)
            self.wait(SHORT_PRESS_MS)
        self.device.point(events.POINTER_UP, *points[-1])
        self._play_out()

    def _run_while(self, busy: Callable[[], bool]) -> None:
        end = self.device.now + _PATIENCE_MS
        # A turn that reads input leaves its consequences, such as a message, to the next one.
        if self.device.has_input:
            self.app.step()
        pause = self.app.step()
        while busy():
            if self.device.now > end:
                raise TimeoutError("the firmware was still busy after an hour")
            self.device.sleep(pause or BUSY_STEP_MS)
            pause = self.app.step()
