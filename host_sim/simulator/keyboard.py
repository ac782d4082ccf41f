"""Desktop keys and the toolbar, as firmware events. The window and `key:` steps share this."""

import string
from collections.abc import Callable
from typing import Protocol

from firmware import events

TOOLBAR = (
    ("New game", events.NEW_GAME),
    ("Undo", events.UNDO),
    ("Redo", events.REDO),
    ("Hint", events.HINT),
    ("Menu", events.MENU),
)
BUTTON_KEYS = {
    "up": events.UP,
    "down": events.DOWN,
    "left": events.LEFT,
    "right": events.RIGHT,
    "enter": events.A,
    "space": events.A,
    "a": events.A,
    "z": events.B,
    "b": events.B,
    "backspace": events.B,
    "m": events.START,
    "h": events.SELECT,
}
INTENT_KEYS = {
    "escape": events.CANCEL,
    "ctrl+n": events.NEW_GAME,
    "ctrl+z": events.UNDO,
    "ctrl+y": events.REDO,
    "ctrl+shift+z": events.REDO,
}
KEYS = (*BUTTON_KEYS, *INTENT_KEYS, "tab", "shift+tab", *string.digits)


class OpenScreen(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def takes_digits(self) -> bool: ...


class Keyboard:
    def __init__(self, send: Callable[[int], None], screen: Callable[[], OpenScreen]) -> None:
        self._send = send
        self._screen = screen
        self._focus: int | None = None
        self._held: dict[str, int] = {}

    @property
    def focus(self) -> int | None:
        """The index of the toolbar's focused tool. A menu takes the focus for itself."""
        if not self._at_table():
            self._focus = None
        return self._focus

    @property
    def buttons_down(self) -> frozenset[int]:
        return frozenset(self._held.values())

    def drop_focus(self) -> None:
        self._focus = None

    def press(self, key: str) -> None:
        """A key went down. Keys that are not in KEYS do nothing."""
        focus = self.focus
        if key in ("tab", "shift+tab"):
            self._tab(key == "tab")
        elif key in ("enter", "space") and focus is not None:
            self.use_tool(focus)
        elif key == "backspace" and self._screen().takes_digits:
            self._send(events.ERASE)
        elif key.isdecimal() and self._screen().takes_digits:
            self._send(events.DIGIT + int(key))
        elif key in BUTTON_KEYS:
            self.hold(key, BUTTON_KEYS[key])
        elif key in INTENT_KEYS:
            self.drop_focus()
            self._send(INTENT_KEYS[key])

    def hold(self, holder: str, button: int) -> None:
        """Press a button until `release(holder)`. Two keys may hold the same one."""
        self.drop_focus()
        if button not in self._held.values():
            self._send(button)
        self._held[holder] = button

    def release(self, holder: str) -> None:
        button = self._held.pop(holder, None)
        if button is not None and button not in self._held.values():
            self._send(button | events.RELEASED)

    def use_tool(self, index: int) -> None:
        intent = TOOLBAR[index][1]
        # Undo and Redo are used in a row. After the others, the next Enter is meant for the game.
        if intent not in (events.UNDO, events.REDO):
            self.drop_focus()
        self._send(intent)

    def _at_table(self) -> bool:
        return self._screen().name == "table"

    def _tab(self, forwards: bool) -> None:
        if not self._at_table():
            self._send(events.NEXT if forwards else events.PREVIOUS)
            return
        stops = [None, *range(len(TOOLBAR))]
        self._focus = stops[(stops.index(self._focus) + (1 if forwards else -1)) % len(stops)]
