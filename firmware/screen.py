"""What a screen is. It declares what it offers, so nothing else keeps a list of screens."""

from engine import const
from firmware import events

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from firmware.stage import Stage

# Bits of Screen.tools.
MENU_TOOL = 1 << events.MENU
NEW_GAME_TOOL = 1 << events.NEW_GAME

USUAL_REST_MS = const(100)


class Screen:
    top = 0  # the first row that it covers. Above that, the table shows
    busy = False  # whether it is moving by itself
    waiting = False  # whether the player is waiting for it, which keeps the light on
    rest = USUAL_REST_MS  # for how many milliseconds it can do without an `update`
    takes_digits = False
    click = events.A  # what a click on an item does, after it has taken the focus
    footer = False  # whether the halves of its last row stand for A and B
    elsewhere = events.NONE  # what any other click does
    needs: tuple[str, ...] = ()  # modules to have ready for what may come next, by urgency
    room = 14 * 1024  # With fewer bytes free, none of those is loaded ahead of its use.
    action: "tuple[Any, ...]" = ()  # the function that A would call, and its arguments
    items: "Sequence[object]" = ()
    focus = 0

    def __init__(self, stage: "Stage", name: str) -> None:
        self.stage = stage
        self.play = stage.play
        self.painter = stage.painter
        self.name = name
        self.words: list[str] = []  # what it shows, apart from its items

    @property
    def text(self) -> str:
        return "\n".join(self.words)

    @property
    def tools(self) -> int:
        """A bit for each intent of the simulator's toolbar that does something now."""
        return MENU_TOOL | NEW_GAME_TOOL

    def place(self, index: int) -> tuple[int, int, int, int]:
        """The left, top, width and height of an item."""
        raise IndexError

    def select(self, index: int) -> None:
        """Move the focus to an item."""

    def handle(self, intent: int) -> None:
        """Answer one of firmware.events."""

    def update(self, elapsed: int) -> None:
        """Some milliseconds have passed with no input."""

    def draw(self, whole: bool) -> None:
        """Send the `whole` of it to the screen, or else what has changed."""

    def close(self) -> None:
        """Give back whatever it has borrowed. The stage calls this however the screen is left."""
