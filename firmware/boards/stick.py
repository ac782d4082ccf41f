"""An analogue stick as four buttons."""

from analogio import AnalogIn

from engine import const
from firmware.events import DOWN, LEFT, NONE, RELEASED, RIGHT, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from microcontroller import Pin

# Distances from the centre. The gap between them keeps a trembling thumb from pressing twice.
_CENTRE = const(32768)
_PRESS = const(17500)
_RELEASE = const(10000)


class Stick:
    def __init__(self, x: "Pin", y: "Pin") -> None:
        self.x, self.y = AnalogIn(x), AnalogIn(y)
        self.held = NONE  # One direction at a time, so that a slanting push is one step.

    def is_pushed(self) -> bool:
        return abs(self.x.value - _CENTRE) > _PRESS or abs(self.y.value - _CENTRE) > _PRESS

    def poll(self) -> int:
        x, y = self.x.value - _CENTRE, self.y.value - _CENTRE
        held = self.held
        if held == NONE:
            if abs(x) > _PRESS and abs(x) >= abs(y):
                self.held = LEFT if x < 0 else RIGHT
            elif abs(y) > _PRESS:
                self.held = UP if y < 0 else DOWN
            return self.held
        reach = -y if held == UP else y if held == DOWN else -x if held == LEFT else x
        if reach > _RELEASE:
            return NONE
        self.held = NONE
        return held | RELEASED
