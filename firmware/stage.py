"""The stage, on which one screen at a time is open."""

from engine import const
from firmware import events
from firmware.paging import CONTROLS, COURSE, GUIDE, Pager
from firmware.saves import state as saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.buttons import Buttons
    from firmware.device import Device
    from firmware.draw.painter import Painter
    from firmware.play.play import Play
    from firmware.screen import Screen
    from firmware.sound import Sound
    from firmware.table.screen import Table

_SCREENS = const("firmware.screens.")
_ACTIVITIES = const("firmware.activities.")


class Visit:
    """A screen to go to: its module, unless it is the table; its arguments; and its last focus."""

    focus = -1

    def __init__(self, module: str, args: "tuple[Any, ...]") -> None:
        self.module, self.args = module, args


class Stage:
    """Goes from screen to screen, and holds the parts that they share.

    The table always exists. Any other screen is made when it opens, and that is only after the
    present handler has returned, so that the old screen's memory is free.
    """

    table: "Table"
    screen: "Screen"

    def __init__(
        self, device: "Device", play: "Play", painter: "Painter", buttons: "Buttons", sound: "Sound"
    ) -> None:
        self.device = device
        self.play = play
        self.painter = painter
        self.buttons = buttons
        self.sound = sound
        self.pager = Pager(device, play.advisor, painter.is_tight)
        self.pointing = False  # whether the last input came from a pointer
        self.next: Visit | None = None
        self._here: Visit | None = None  # None at the table
        self._trail: list[Visit] = []  # the way back to it
        self._is_open = self._is_drawn = False  # Between two screens, none is open.

    @property
    def in_use(self) -> tuple[str, ...]:
        """The modules whose code is running."""
        names = type(self.play.activity).__module__, type(self.table.mode).__module__
        if not self._is_open:
            return names
        return names + (self._here.module if self._here else COURSE,)

    @property
    def likely(self) -> tuple[str, ...]:
        """Those that the next press may need, the likeliest first."""
        names, action = self.screen.needs, self.screen.action
        if action and action[0] == self.open:
            names = (_SCREENS + action[1],) + names
        elif action and action[0] == self.start:
            names = (_ACTIVITIES + action[1],) + names
        if self.play.settings[saved.GUIDE]:
            names = (GUIDE,) + names  # The table cannot be shown without it.
        return names + (self._trail[-1].module if self._trail else CONTROLS,)

    def open(self, name: str, *args: object) -> None:
        """Go to the screen that `create` makes, in this module of firmware.screens."""
        self._go(Visit(_SCREENS + name, args))

    def start(self, name: str, *args: object) -> None:
        """Call `start` in this module of firmware.activities, which says where to go then."""
        self._go(Visit(_ACTIVITIES + name, args))

    def back(self) -> None:
        """Go to the screen before, with the focus where it was."""
        if self._trail:
            self.next = self._trail.pop()
        else:
            self.home()

    def home(self, function: "Callable[..., object] | None" = None, *args: object) -> None:
        """Go to the table, and call the function once it is open."""
        self._trail = []
        self.next = Visit("", (function,) + args)

    def leave(self, intent: int) -> bool:
        """Answer the intents that lead out of any screen. False for the others."""
        if events.is_back(intent):
            self.back()
        elif intent == events.MENU:
            self.home()
        elif not events.is_tool(intent):
            return False
        elif self.screen.tools >> intent & 1:
            self.home(self.table.handle, intent)
        return True

    def switch(self) -> None:
        """Go wherever the last handler asked. A screen may at once ask for another."""
        while self.next:
            visit, self.next = self.next, None
            self.buttons.stop_repeat()
            self.close()
            self._arrive(visit.module, visit.args)
            if self.screen is not self.table:
                self._here = visit
                self._restore_focus(visit.focus)

    def draw(self) -> None:
        self.table.picture.draw(self.screen.top)
        self.screen.draw(not self._is_drawn)
        self._is_drawn = True

    def forget_picture(self) -> None:
        """Something else has painted the screen."""
        self.table.picture.damage.drawn_until = 0
        self._is_drawn = False

    def _go(self, visit: Visit) -> None:
        if self._here and not self.next:
            self._here.focus = self.screen.focus
            self._trail.append(self._here)
        self.next = visit

    def close(self) -> None:
        if self._is_open:
            self.screen.close()
        self.screen, self._here = self.table, None
        self._is_open = self._is_drawn = False

    def _restore_focus(self, focus: int) -> None:
        screen = self.screen
        if screen.items:
            screen.select(focus if 0 <= focus < len(screen.items) else screen.focus)

    def _arrive(self, module: str, args: "tuple[Any, ...]") -> None:
        if not module:
            self._is_open = True
            self.pager.make_way(self.in_use)
            if args[0] != self.table.reset:  # which opens it too
                self.table.open()
            if args[0]:
                args[0](*args[1:])
        elif module.startswith(_SCREENS):
            self.screen = self.pager.load(module, self.in_use).create(self, *args)
            self._is_open = True
        else:
            self.pager.load(module, self.in_use).start(self, *args)
