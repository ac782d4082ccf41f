"""The firmware with no window, on a simulated clock."""

from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any

from PIL import Image

from engine.game import Game
from engine.notation.text import quote
from engine.position import FLOOR, top
from firmware import events, startup
from firmware.activities.puzzle import Puzzle
from firmware.play import tally
from firmware.play.words import GRADES
from firmware.saves import state
from firmware.table.screen import Table
from host_sim.boards import DEFAULT_BOARD
from host_sim.errors import CommandError
from host_sim.game_report import game_report
from host_sim.saves.folder_store import folder_stores
from host_sim.simulator.device import SimulatedDevice
from host_sim.simulator.keyboard import Keyboard
from host_sim.simulator.script_grammar import read_steps

# A turn with a slice of the solver is about 1,570 passes, and an emulated PyBadge does 196 a ms.
BUSY_STEP_MS = 8
_FRAME_MS = 20  # about what a frame of a moving card takes to draw
SHORT_PRESS_MS = 40
_PATIENCE_MS = 3_600_000
_DRAG_POINTS = 4
_SUBMENUS = ("Coach", "Settings", "New game", "Statistics", "Help")
_VERDICTS = ("thinking", "winnable", "lost", "unknown")
# What the font draws for these characters. Arrows beside a value are left out.
_SYMBOLS = str.maketrans("*_`@$", "★☆·✓✗", "<>")


def _duration(pause: int) -> int:
    """Of a turn of the loop that asks for this pause."""
    return max(pause, _FRAME_MS) if pause else BUSY_STEP_MS


class Script:
    """Power on, then `do` steps. Nothing runs between calls, so dropping it is a power cut.

    `start` is a deal, a position or a game.
    Saves go to `stores`, else to `data_dir`, else nowhere.
    """

    def __init__(
        self,
        start: int | bytearray | Game | None = None,
        board: str = DEFAULT_BOARD,
        data_dir: str | PathLike[str] | None = None,
        autoplay: bool | None = None,
        seed: int = 1,
        stores: Sequence[Any] | None = None,
        cells: int | None = None,
        puzzle: int = 0,
    ) -> None:
        if stores is None:
            stores = () if data_dir is None else folder_stores(data_dir)
        self.device = SimulatedDevice(board, stores, seed)
        self.app = startup.create(self.device, start, cells=cells, puzzle=puzzle)
        self.keyboard = Keyboard(self.device.send, lambda: self.app.screen)
        if autoplay is not None:
            self.app.play.set(state.AUTOPLAY, int(autoplay))

    @property
    def game(self) -> Game:
        return self.app.play.game

    @property
    def table(self) -> Table:
        return self.app.stage.table

    def labels(self) -> list[str]:
        """Those of the open screen's items, without their values."""
        texts = (item[0] for item in self.app.screen.items if isinstance(item, tuple))
        return [text.strip().split("\t")[0].strip() for text in texts]

    def do(self, steps: str) -> "Script":
        """Run steps as the command line writes them, such as "a a hold:b:900 settle"."""
        for method, arguments in read_steps(steps):
            getattr(self, method)(*arguments)
        return self

    def report(self) -> dict[str, Any]:
        play = self.app.play
        totals, ended = play.state.statistics, tally.ended(play.state)
        activity, is_saved = play.activity, play.game is play.state.game
        has_par = is_saved and 0 < play.state.par < state.NO_PAR
        is_secret = is_saved and state.is_secret(play.state)
        free_moves = play.state.free_moves if is_saved else 0
        puzzle = None
        if isinstance(activity, Puzzle):
            puzzle = {"number": activity.number, "state": activity.status}
        return game_report(self.game) | {
            "deal": None if is_secret else self.game.deal,
            "screen": self.app.screen.name,
            "message": self._message(),
            "verdict": _VERDICTS[play.advisor.verdict] if activity.coached else "unknown",
            "grade": GRADES[activity.grade].lower() if activity.grade >= 0 else None,
            "par": play.state.par if has_par else None,
            "counted_moves": self.game.moves - free_moves,
            "helped": is_saved and play.state.helped,
            "stars": tally.all_stars(play.state),
            "puzzle": puzzle,
            "statistics": {
                "played": totals[state.PLAYED],
                "won": totals[state.WON],
                "won_without_help": totals[state.WON_WITHOUT_HELP],
                "win_rate": 100 * totals[state.WON] // ended if ended else 0,
                "streak": totals[state.STREAK],
                "best_streak": totals[state.BEST_STREAK],
                "unaided_streak": totals[state.UNAIDED_STREAK],
                "best_seconds": totals[state.BEST_SECONDS] or None,
                "fewest_moves": totals[state.FEWEST_MOVES] or None,
                "puzzles_solved": totals[state.PUZZLES_SOLVED],
                "one_try_streak": totals[state.TRY_STREAK],
                "best_one_try_streak": totals[state.BEST_TRY_STREAK],
            },
        }

    def _message(self) -> str:
        """The screen's words, and then its items, with ">" before the one in focus."""
        screen = self.app.screen
        lines = [line.translate(_SYMBOLS) for line in screen.text.splitlines()]
        for index, item in enumerate(screen.items):
            if isinstance(item, tuple):
                lines.append("> " * (index == screen.focus) + item[0].translate(_SYMBOLS))
        return "\n".join(" ".join(line.split()) for line in lines)

    def image(self) -> Image.Image:
        picture: Image.Image = self.device.display.image()
        return picture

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

    def type(self, text: str) -> None:
        for key in text:
            self.key(key)

    def choose(self, label: str) -> None:
        """Go to an item by real presses. From the Start menu, it may be one level down."""
        if self.app.screen is self.table:
            self.press(events.START)
        if self._choose(label):
            return
        name, labels = self.app.screen.name, self.labels()
        for submenu in _SUBMENUS if name == "menu" else ():
            if self._is_possible(submenu):
                self._choose(submenu)
                if self._choose(label):
                    return
                self.press(events.B)
        offered = f"it has {', '.join(labels)}" if labels else "it has none"
        raise CommandError(f"The screen {name} has no item {quote(label)}: {offered}.")

    def _index(self, label: str) -> int:
        names = [found.lower().replace("-", " ") for found in self.labels()]
        return names.index(label.lower()) if label.lower() in names else -1

    def _is_possible(self, label: str) -> bool:
        """Whether the screen has the item, and it is not greyed."""
        item = self._index(label) >= 0 and self.app.screen.items[self._index(label)]
        return isinstance(item, tuple) and len(item) > 1

    def _choose(self, label: str) -> bool:
        screen, index = self.app.screen, self._index(label)
        if index >= 0 and not self._is_possible(label):
            raise CommandError(f"The item {quote(label)} of the screen {screen.name} is greyed.")
        while index >= 0 and screen.focus != index and self.app.screen is screen:
            self.press(events.DOWN)
        if index >= 0 and self.app.screen is screen:
            self.press(events.A)
        return index >= 0

    def click(self, card: int) -> None:
        """On another screen than the table the card is not drawn, and nothing happens."""
        if self.app.screen is self.table:
            self.click_at(*self.card_point(card))

    def click_at(self, x: int, y: int) -> None:
        self._trace([(x, y)])

    def drag(self, card: int, pile: int) -> None:
        if self.app.screen is not self.table:
            return
        (x1, y1), (x2, y2) = self.card_point(card), self.pile_point(pile)
        parts = [part / _DRAG_POINTS for part in range(_DRAG_POINTS + 1)]
        self._trace([(round(x1 + (x2 - x1) * t), round(y1 + (y2 - y1) * t)) for t in parts])

    def card_point(self, card: int) -> tuple[int, int]:
        return self._inside(*self.table.view.corner(card))

    def pile_point(self, pile: int) -> tuple[int, int]:
        view = self.table.view
        card = top(view.shown, pile)
        return self._inside(*view.corner(card if card >= 0 else FLOOR + pile))

    def _inside(self, left: int, upper: int) -> tuple[int, int]:
        """A point of a card that shows even in the tightest column."""
        layout = self.table.view.layout
        return left + layout.tile_width, upper + 3 * layout.scale

    def wait(self, milliseconds: int) -> None:
        end = self.device.now + milliseconds
        pause = self.app.step()
        while self.device.now < end:
            self.device.sleep(min(_duration(pause), end - self.device.now))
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
            self.device.sleep(_duration(pause))
            pause = self.app.step()
