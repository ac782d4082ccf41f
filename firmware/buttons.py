"""Presses and releases to intents. Repeats and long presses are detected here and nowhere else."""

from engine import const
from firmware import events

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.device import Device

_TAP_MS = const(250)
_LONG_PRESS_MS = const(400)
_ARROW_REPEAT_MS = const(100)
_UNDO_REPEAT_MS = const(200)


class Buttons:
    def __init__(self, device: "Device") -> None:
        self.device = device
        self._put_back = events.NONE
        self._ms = 0
        self.down = 0  # one bit a button
        self.stop_repeat()

    def stop_repeat(self) -> None:
        """Let the button that is now held do nothing more until it is pressed again."""
        self.held = events.NONE
        self._hint_pending = False

    def read(self, elapsed: int, redo: bool) -> int:
        """The next intent, or NONE. Events that are not buttons pass through.

        Select waits to see if it is held only while there is a move to `redo`.
        """
        while True:
            event = self.device.poll() if self._put_back == events.NONE else self._put_back
            self._put_back = events.NONE
            if event == events.NONE:
                return self._repeat(elapsed)
            button = event & ~events.RELEASED
            released = button != event
            if self._hint_pending and (not released or button == events.SELECT):
                # Select has turned out not to be a redo, and its answer comes first.
                self._put_back = event
                self.stop_repeat()
                return events.HINT if self._ms + elapsed <= _TAP_MS else events.HELD_BRIEFLY
            if not events.is_button(button):
                return event
            if released:
                self.down &= ~(1 << button)
                if button == self.held:
                    self.held = events.NONE
                continue
            self.down |= 1 << button
            self.held = button
            self._ms = elapsed = 0
            if button != events.SELECT:
                return events.MENU if button == events.START else button
            if not redo:
                self.held = events.NONE
                return events.HINT
            self._hint_pending = True

    def _repeat(self, elapsed: int) -> int:
        held = self.held
        if held == events.NONE or held == events.A or held == events.START:
            return events.NONE
        self._ms += elapsed
        if self._ms < _LONG_PRESS_MS:
            return events.NONE
        if events.is_arrow(held):
            self._ms = _LONG_PRESS_MS - _ARROW_REPEAT_MS
            return held
        # A hold that is meant as one redo must not run on into a second.
        self._ms = 0 if self._hint_pending else _LONG_PRESS_MS - _UNDO_REPEAT_MS
        self._hint_pending = False
        return events.UNDO if held == events.B else events.REDO
