"""What a screen is, and the stage on which one screen at a time is open."""

import gc

import displayio

from engine import const
from firmware import events
from firmware.loader import load, release

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from firmware.buttons import Buttons
    from firmware.device import Device
    from firmware.draw import Painter
    from firmware.play.play import Play
    from firmware.sound import Sound

# Bits of Screen.tools.
MENU_TOOL = const(0x800)
NEW_GAME_TOOL = const(0x1000)

# The heap holds either what play needs at once, or what another screen does.
FOR_PLAY = (
    "firmware.screens.panel",
    "firmware.play.tally",
    "firmware.screens.menu",
    "engine.runs",
    "firmware.table.motion",
    "firmware.play.refusals",
    "firmware.table.guide",
    "firmware.play.reasons",
    "firmware.table.hint",
)
# These only put the table into a mode, so what play needs stays.
_MODES = ("firmware.screens.show_me", "firmware.screens.find")
# What a screen needs that leads to a new game.
FOR_DEALING = (
    "engine.deals",
    "firmware.play.book",
    "firmware.play.tally",
    "firmware.screens.begin",
)


def _release_but(names: tuple[str, ...], needs: tuple[str, ...]) -> None:
    for name in names:
        if name not in needs:
            release(name)


class Screen:
    """The protocol. A screen declares what it offers, so nothing else keeps a list of screens."""

    group: displayio.Group
    overlay = False  # whether it lies over the table; any other makes its group the display's root
    busy = False  # whether it is moving by itself
    waiting = False  # whether the player is waiting for it, which keeps the light on
    takes_digits = False
    click = events.A  # what a click on an item does, after it has taken the focus
    footer = False  # whether the halves of its last row stand for A and B
    elsewhere = events.NONE  # what any other click does
    needs: tuple[str, ...] = ()  # modules to load in idle time, for what the player may do next
    items: "Sequence[Any]" = ()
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

    def close(self) -> None:
        """The exit hook, which the stage calls however the screen is left."""


class Stage:
    """Opens screens, and holds the parts that they share.

    The table always exists. Any other screen is a module of firmware.screens, whose
    `create(stage, ...)` makes it, or else just acts and asks for another. A screen opens only after
    the present handler has returned, so that the old one's memory is free.
    """

    table: "Any"
    screen: Screen

    def __init__(
        self, device: "Device", play: "Play", painter: "Painter", buttons: "Buttons", sound: "Sound"
    ) -> None:
        self.device = device
        self.play = play
        self.painter = painter
        self.buttons = buttons
        self.sound = sound
        self.pointing = False  # whether the last input came from a pointer
        self.group = displayio.Group()  # the table, and any overlay
        self._request: tuple[Any, ...] = ()
        self._module = ""
        self._held: tuple[str, ...] = ()  # the needs of the last screen outside play
        self.wanted: list[str] = []  # what is left to load of the open screen's needs
        self.home()

    def open(self, *args: "Any") -> None:
        """Go to a screen: its module's name, then its arguments."""
        if self._request and not self.next:
            self._trail.append((self._request, self.screen.focus))
        self.next: tuple[tuple[Any, ...], int] | None = args, -1

    def back(self) -> None:
        """Go to the screen before, with the focus where it was."""
        if self._trail:
            self.next = self._trail.pop()
        else:
            self.home()

    def home(self, function: "Callable[..., object] | None" = None, *args: "Any") -> None:
        """Go to the table, and call the function once it is open."""
        self._trail: list[tuple[tuple[Any, ...], int]] = []
        self._order = function, args
        self.next = (), -1

    def redraw(self) -> None:
        """Send the whole screen once, which is quicker than many sprites that overlap."""
        self.device.display.root_group = None
        self.device.display.root_group = self.group

    def drop(self) -> None:
        """Close the open screen, and free it."""
        screen, self.screen = self.screen, self.table
        if len(self.group) > 1:
            self.group.pop()
        if not screen.overlay and screen is not self.table:
            self.redraw()
            self.table.band.stale = True  # a page has had its strips
        screen.close()

    def switch(self) -> None:
        while self.next is not None:
            (request, focus), self.next = self.next, None
            self.buttons.stop_repeat()
            self.drop()
            self._request = ()
            name = "firmware.screens." + request[0] if request else ""
            in_play = not name or name in FOR_PLAY
            if self._module != name and self._module not in self._held:
                release(self._module)
            if not in_play:
                _release_but(FOR_PLAY, FOR_PLAY if name in _MODES else self._held)
                if name not in self._held:
                    # What a module keeps then goes into the lowest gaps, and large ones stay whole.
                    gc.collect()
            elif self._module:
                self.unload(FOR_PLAY)
            self._module = "" if in_play else name
            if name:
                self._create(name, request, focus)
            else:
                (function, args), self._order = self._order, (None, ())
                self.table.open()
                if function:
                    function(*args)
            self.wanted = list(self.screen.needs)

    def unload(self, needs: tuple[str, ...]) -> None:
        """Let go of all the code that screens have loaded, but for these modules."""
        shared = FOR_PLAY + FOR_DEALING + ("firmware.screens.page", self._module)
        _release_but(self._held + shared, needs)
        self._held = ()

    def _create(self, name: str, args: "tuple[Any, ...]", focus: int) -> None:
        screen = load(name).create(self, *args[1:])
        if screen:
            self.screen, self._request = screen, args
            _release_but(self._held, screen.needs)
            self._held = screen.needs
            if screen.items:
                screen.select(focus if 0 <= focus < len(screen.items) else screen.focus)
            if screen.overlay:
                self.group.append(screen.group)
