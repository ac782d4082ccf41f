"""Draws all of the window but the screen: the handheld's case, its keys, and the toolbar."""

import sys
from functools import cache, lru_cache
from typing import Any, NamedTuple

import pygame
from PIL import Image, ImageDraw, ImageFont
from pygame import Rect

from firmware import events
from host_sim.boards import Board
from host_sim.simulator.keyboard import TOOLBAR
from host_sim.window.layout import Layout

_BACKDROP = "#14171d"
_CASE = "#2b3242"
_CASE_EDGE = "#414b61"
_BEZEL = "#080a0d"
_KEY = "#12151c"
_KEY_DOWN = "#f2c94c"
_ROUND_KEY = "#c8424b"
_TOOL = "#252b38"
_TOOL_HOVER = "#353e51"
_TEXT = "#f0f2f6"
_QUIET_TEXT = "#a9b2c4"
_GREYED_TEXT = "#5b6477"

_CTRL = "Cmd" if sys.platform == "darwin" else "Ctrl"
_TOOL_KEYS = (f"{_CTRL}+N", f"{_CTRL}+Z", f"{_CTRL}+Y", "H", "M")
_LEGENDS = {
    events.A: ("Enter or Space", "pick up, put down"),
    events.B: ("Z", "undo, cancel"),
    events.START: ("M", "menu"),
    events.SELECT: ("H", "hint; hold to redo"),
}
_ARROWS = {events.UP: 0, events.LEFT: 90, events.DOWN: 180, events.RIGHT: 270}
_FOOTER = "Click or drag cards   ·   Tab: toolbar   ·   Esc: cancel   ·   P: screenshot"
_OVERSAMPLING = 3


class Highlights(NamedTuple):
    """All that can change in the casing while the window keeps its size."""

    buttons_down: frozenset[int] = frozenset()
    hovered_tool: int | None = None
    focused_tool: int | None = None
    note: str = ""
    tools: int = 0  # bit n is set if intent n does something now


def draw_casing(target: pygame.Surface, layout: Layout, board: Board, lit: Highlights) -> None:
    target.fill(_BACKDROP)
    _shape(target, layout.case, _CASE, 34, _CASE_EDGE)
    _shape(target, layout.bezel, _BEZEL, 10)
    _text(target, f"Pocket FreeCell  ·  {board.title}", layout.nameplate.center, 15, _QUIET_TEXT)
    _text(target, lit.note or _FOOTER, layout.footer.center, 14, _TEXT if lit.note else _QUIET_TEXT)

    # The cross lies under the four keys, so that their inner corners are square.
    for stretch in ((2, 0), (0, 2)):
        arm = layout.pad_centre.inflate(*(n * layout.pad_centre.width for n in stretch))
        _shape(target, arm, _KEY, 7)
    for button, angle in _ARROWS.items():
        rect, down = layout.buttons[button], button in lit.buttons_down
        arrow = _arrow(angle, _KEY_DOWN if down else _TEXT)
        target.blit(arrow, arrow.get_rect(center=rect.center))
    _legend(target, layout.buttons[events.DOWN], "Arrow keys", "move the cursor")

    for (button, legend), name in zip(_LEGENDS.items(), board.button_names, strict=True):
        rect, down = layout.buttons[button], button in lit.buttons_down
        is_round = rect.width == rect.height
        _shape(target, rect, _KEY_DOWN if down else _ROUND_KEY if is_round else _KEY, rect.h // 2)
        size = 22 if is_round and len(name) == 1 else 14
        _text(target, name, rect.center, size, _KEY if down else _TEXT)
        _legend(target, rect, *legend)

    for index, rect in enumerate(layout.tools):
        if index == lit.focused_tool:
            _shape(target, rect.inflate(6, 6), _KEY_DOWN, 12)
        label, intent = TOOLBAR[index]
        fill = _TOOL_HOVER if index == lit.hovered_tool else _TOOL
        label_colour, key_colour = _TEXT, _QUIET_TEXT
        if not lit.tools >> intent & 1:
            fill, label_colour, key_colour = _BACKDROP, _GREYED_TEXT, _GREYED_TEXT
        _shape(target, rect, fill, 9, _CASE_EDGE)
        _text(target, label, (rect.centerx, rect.centery - 8), 16, label_colour)
        _text(target, _TOOL_KEYS[index], (rect.centerx, rect.centery + 11), 12, key_colour)


def draw_pause(target: pygame.Surface, screen: Rect) -> None:
    """Over the sleeping screen, so that it does not look broken."""
    plate = Rect(0, 0, 156, 76)
    plate.center = screen.center
    _shape(target, plate, _CASE, 12, _CASE_EDGE)
    _text(target, "Paused", (plate.centerx, plate.top + 22), 22, _TEXT)
    _text(target, "Move the mouse", (plate.centerx, plate.top + 46), 12, _QUIET_TEXT)
    _text(target, "or press a key", (plate.centerx, plate.top + 60), 12, _QUIET_TEXT)


def icon() -> pygame.Surface:
    """A card with a diamond on it."""
    image = Image.new("RGBA", (64, 64))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((9, 1, 55, 63), 6, _TEXT, _CASE, 2)
    draw.polygon((32, 14, 46, 32, 32, 50, 18, 32), _ROUND_KEY)
    return _surface(image)


def _legend(target: pygame.Surface, key: Rect, keys: str, meaning: str) -> None:
    _text(target, keys, (key.centerx, key.bottom + 14), 14, _TEXT)
    _text(target, meaning, (key.centerx, key.bottom + 30), 12, _QUIET_TEXT)


def _shape(target: pygame.Surface, rect: Rect, fill: str, radius: int, edge: str = "") -> None:
    target.blit(_rounded(rect.size, fill, radius, edge), rect)


def _text(target: pygame.Surface, text: str, at: tuple[int, int], size: int, colour: str) -> None:
    words = _words(text, size, colour)
    target.blit(words, words.get_rect(center=at))


# Pillow draws these parts, because pygame smooths neither rounded corners nor small text well.


@lru_cache(32)
def _rounded(size: tuple[int, int], fill: str, radius: int, edge: str) -> pygame.Surface:
    width, height = (side * _OVERSAMPLING for side in size)
    image = Image.new("RGBA", (width, height))
    ImageDraw.Draw(image).rounded_rectangle(
        (0, 0, width - 1, height - 1), radius * _OVERSAMPLING, fill, edge or None, _OVERSAMPLING
    )
    return _surface(image.reduce(_OVERSAMPLING))


@cache
def _arrow(angle: int, colour: str) -> pygame.Surface:
    image = Image.new("RGBA", (20 * _OVERSAMPLING, 20 * _OVERSAMPLING))
    centre = 10 * _OVERSAMPLING
    ImageDraw.Draw(image).regular_polygon((centre, centre, 8 * _OVERSAMPLING), 3, angle, colour)
    return _surface(image.reduce(_OVERSAMPLING))


@lru_cache(64)
def _words(text: str, size: int, colour: str) -> pygame.Surface:
    font: Any = ImageFont.load_default(size * _OVERSAMPLING)
    width, height = int(font.getlength(text)) + 2 * _OVERSAMPLING, 2 * size * _OVERSAMPLING
    image = Image.new("RGBA", (width, height), colour + "00")
    ImageDraw.Draw(image).text((width // 2, height // 2), text, colour, font, "mm")
    return _surface(image.reduce(_OVERSAMPLING))


def _surface(image: Image.Image) -> pygame.Surface:
    # In the window's own byte order, which pygame blends many times faster.
    return pygame.image.frombytes(image.tobytes("raw", "BGRA"), image.size, "BGRA")
