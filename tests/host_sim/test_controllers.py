"""Game controllers, played through SDL's own virtual joysticks."""

import ctypes

import pygame
import pytest

from firmware import events

GAME_CONTROLLER = 1  # SDL's kind of joystick


class Pad:
    def __init__(self, window):
        self.window = window
        # The SDL that pygame has loaded is reached through any module that is linked to it.
        self.sdl = ctypes.CDLL(pygame.joystick.__file__)
        self.sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        self.index = self.sdl.SDL_JoystickAttachVirtual(GAME_CONTROLLER, 6, 15, 0)
        self.stick = ctypes.c_void_p(self.sdl.SDL_JoystickOpen(self.index))
        window.frame()

    def set(self, button, down):
        self.sdl.SDL_JoystickSetVirtualButton(self.stick, button, down)
        self.window.frame()

    def tap(self, *names):
        for name in names:
            for down in (1, 0):
                self.set(getattr(pygame, "CONTROLLER_BUTTON_" + name), down)

    def lean(self, value):
        self.sdl.SDL_JoystickSetVirtualAxis(self.stick, pygame.CONTROLLER_AXIS_LEFTX, value)
        self.window.frame()
        return self.window.keyboard.buttons_down

    def unplug(self):
        self.sdl.SDL_JoystickDetachVirtual(self.index)
        self.window.frame()


@pytest.fixture
def pad(window):
    window.frame()
    return Pad(window)


def test_a_controller_that_is_plugged_in_later_plays(pad, window):
    game = window.session.app.play.game
    pad.tap("DPAD_RIGHT", "A", "A")
    assert game.moves == 1
    pad.tap("B")
    assert game.moves == 0
    pad.tap("START")
    assert window.session.screen.name == "menu"


def test_a_trembling_stick_presses_once(pad):
    held = [pad.lean(value) for value in (15_000, 25_000, 15_000, 25_000, -30_000, 0)]
    assert held == [set(), *[{events.RIGHT}] * 3, {events.LEFT}, set()]


def test_unplugging_lets_go_and_plugging_in_again_works(pad, window):
    pad.set(pygame.CONTROLLER_BUTTON_B, 1)
    assert pad.lean(30_000) == {events.B, events.RIGHT}
    pad.unplug()
    assert not window.keyboard.buttons_down
    for _ in range(5):
        pad = Pad(window)
        assert pad.lean(-30_000) == {events.LEFT}
        pad.unplug()


def test_one_controller_plays_on_when_another_is_unplugged(pad, window):
    second = Pad(window)
    pad.unplug()
    second.tap("X")
    assert window.session.screen.name == "menu"
