"""Names a key of any keyboard layout as host_sim.simulator.keyboard knows it."""

import string
import sys

import pygame

_SHORTCUT_MODIFIERS = pygame.KMOD_CTRL | (pygame.KMOD_GUI if sys.platform == "darwin" else 0)
_PAST_LATIN = 0x250  # the first code point after the Latin alphabets

# A scancode is a place on the keyboard, named after what an American one has there.
_LETTER_PLACES = dict(enumerate(string.ascii_lowercase, pygame.KSCAN_A))
_DIGIT_PLACES = {
    **dict(enumerate("1234567890", pygame.KSCAN_1)),
    **dict(enumerate("1234567890", pygame.KSCAN_KP_1)),
}


def key_name(event: pygame.event.Event) -> str:
    """Such as "enter", "7" or "ctrl+shift+z". With Alt it is "", since those are the desktop's."""
    if event.mod & pygame.KMOD_ALT:
        return ""
    shortcut = bool(event.mod & _SHORTCUT_MODIFIERS)
    name = _plain_name(event, shortcut)
    if event.mod & pygame.KMOD_SHIFT and (shortcut or name == "tab"):
        name = "shift+" + name
    return "ctrl+" + name if shortcut else name


def _plain_name(event: pygame.event.Event, shortcut: bool) -> str:
    name = pygame.key.name(event.key).replace("return", "enter")
    if event.scancode in _DIGIT_PLACES:
        # French and Czech keyboards have other signs there, and the digits only with Shift.
        return _DIGIT_PLACES[event.scancode]
    if event.scancode in _LETTER_PLACES and not pygame.K_a <= event.key <= pygame.K_z:
        # A Latin letter goes by its label, and any other alphabet by its place. So does
        # punctuation in a shortcut, because Greek and Hebrew have some in the place of Q.
        if shortcut or _PAST_LATIN <= event.key <= sys.maxunicode:
            return _LETTER_PLACES[event.scancode]
    return name
