"""Game controllers, as the handheld's buttons."""

from contextlib import suppress

import pygame
from pygame._sdl2 import controller

from firmware import events
from host_sim.simulator.keyboard import Keyboard

_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: events.UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: events.DOWN,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: events.LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: events.RIGHT,
    pygame.CONTROLLER_BUTTON_A: events.A,
    pygame.CONTROLLER_BUTTON_B: events.B,
    pygame.CONTROLLER_BUTTON_START: events.START,
    pygame.CONTROLLER_BUTTON_X: events.START,
    pygame.CONTROLLER_BUTTON_BACK: events.SELECT,
    pygame.CONTROLLER_BUTTON_Y: events.SELECT,
}
_AXES = {
    pygame.CONTROLLER_AXIS_LEFTX: (events.LEFT, events.RIGHT),
    pygame.CONTROLLER_AXIS_LEFTY: (events.UP, events.DOWN),
}
# Of 32,767. A stick that trembles between the two does not press again.
_PUSHED = 20_000
_LET_GO = 12_000


class Controllers:
    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self._open: list[controller.Controller] = []
        # SDL now announces each controller, whether it is there already or plugged in later.
        controller.init()

    def handle(self, event: pygame.event.Event) -> None:
        match event.type:
            case pygame.CONTROLLERDEVICEADDED:
                self._add(event.device_index)
            case pygame.CONTROLLERDEVICEREMOVED:
                # SDL has already released its buttons and centred its sticks.
                self._close([pad for pad in self._open if not pad.attached()])
            case pygame.CONTROLLERBUTTONDOWN if event.button in _BUTTONS:
                self._keyboard.hold(_holder(event, event.button), _BUTTONS[event.button])
            case pygame.CONTROLLERBUTTONUP:
                self._keyboard.release(_holder(event, event.button))
            case pygame.CONTROLLERAXISMOTION if event.axis in _AXES:
                for button, push in zip(
                    _AXES[event.axis], (-event.value, event.value), strict=True
                ):
                    if push > _PUSHED:
                        self._keyboard.hold(_holder(event, f"stick {button}"), button)
                    elif push < _LET_GO:
                        self._keyboard.release(_holder(event, f"stick {button}"))

    def close(self) -> None:
        self._close(list(self._open))
        controller.quit()  # or a later window of this process may get no events

    def _add(self, index: int) -> None:
        with suppress(pygame.error):  # It may have been unplugged again before this frame.
            self._open.append(controller.Controller(index))

    def _close(self, pads: list[controller.Controller]) -> None:
        for pad in pads:
            self._open.remove(pad)
            pad.quit()


def _holder(event: pygame.event.Event, control: int | str) -> str:
    return f"controller {event.instance_id} {control}"
