"""The stage, on which one screen at a time is open."""

from firmware.paging import Pager

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.buttons import Buttons
    from firmware.device import Device
    from firmware.draw.painter import Painter
    from firmware.play.play import Play
    from firmware.screen import Screen
    from firmware.sound import Sound
    from firmware.table.screen import Table


class Visit:
    """A screen to go to: the function that opens it, its arguments, and where the focus was."""

    focus = -1

    def __init__(self, function: "Callable[..., object]", args: tuple[object, ...]) -> None:
        self.function, self.args = function, args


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
        self.pager = Pager(device, play.advisor)
        self.pointing = False  # whether the last input came from a pointer
        self.next: Visit | None = None
        self._here: Visit | None = None  # None at the table
        self._trail: list[Visit] = []  # the way back to it
        self._is_drawn = False

    def open(self, name: str, *args: object) -> None:
        """Go to the screen that `create` makes, in this module of firmware.screens."""
        self._go(Visit(self._create, (name, args)))

    def start(self, name: str, *args: object) -> None:
        """Call `start` in this module of firmware.activities, which says where to go then."""
        self._go(Visit(self._start, (name, args)))

    def back(self) -> None:
        """Go to the screen before, with the focus where it was."""
        if self._trail:
            self.next = self._trail.pop()
        else:
            self.home()

    def home(self, function: "Callable[..., object] | None" = None, *args: object) -> None:
        """Go to the table, and call the function once it is open."""
        self._trail = []
        self.next = Visit(self._return, (function, args))

    def switch(self) -> None:
        """Go wherever the last handler asked. A screen may at once ask for another."""
        while self.next:
            visit, self.next = self.next, None
            self.buttons.stop_repeat()
            self._close()
            visit.function(*visit.args)
            if self.screen is not self.table:
                self._here = visit
                self._restore_focus(visit.focus)
            if not self.next:
                self.pager.want(self.screen.needs)

    def draw(self) -> None:
        self.table.picture.draw(self.screen.top)
        self.screen.draw(not self._is_drawn)
        self._is_drawn = True

    def forget_picture(self) -> None:
        """Something else has painted the screen."""
        self.table.picture.drawn_until = 0
        self._is_drawn = False

    def _go(self, visit: Visit) -> None:
        if self._here and not self.next:
            self._here.focus = self.screen.focus
            self._trail.append(self._here)
        self.next = visit

    def _close(self) -> None:
        self.screen.close()
        self.screen, self._here, self._is_drawn = self.table, None, False

    def _restore_focus(self, focus: int) -> None:
        screen = self.screen
        if screen.items:
            screen.select(focus if 0 <= focus < len(screen.items) else screen.focus)

    def _create(self, name: str, args: tuple[object, ...]) -> None:
        self.screen = self.pager.load("firmware.screens." + name).create(self, *args)

    def _start(self, name: str, args: tuple[object, ...]) -> None:
        self.pager.load("firmware.activities." + name).start(self, *args)

    def _return(self, function: "Callable[..., object] | None", args: tuple[object, ...]) -> None:
        self.table.open()
        if function:
            function(*args)
