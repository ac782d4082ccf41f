"""Where the screen, the handheld's buttons and the toolbar lie in the window."""

from pygame import Rect

from firmware import events
from host_sim.simulator.keyboard import TOOLBAR

_MARGIN = 20
_GRIP = 156  # the part of the case on each side of the screen
_BEZEL = 12
_BROW = 22
_CHIN = 44
_LEAST_FACE = 300
_TOOL = (132, 48)
_TOOL_GAP = 10
_FOOTER = 44
_PAD_KEY = 38
_ROUND_KEY = 54


def window_size(screen: tuple[int, int], scale: int) -> tuple[int, int]:
    width, height = _case_size(screen, scale)
    return width + _TOOL[0] + 3 * _MARGIN, height + _MARGIN + _FOOTER


def largest_scale(screen: tuple[int, int], room: tuple[int, int]) -> int:
    scale = 1
    while Rect((0, 0), room).contains((0, 0), window_size(screen, scale + 1)):
        scale += 1
    return scale


def _case_size(screen: tuple[int, int], scale: int) -> tuple[int, int]:
    face = max(screen[1] * scale + 2 * _BEZEL, _LEAST_FACE)
    return screen[0] * scale + 2 * (_BEZEL + _GRIP), face + _BROW + _CHIN


class Layout:
    """Centred in the window, with the screen at the largest whole scale that fits."""

    def __init__(self, screen: tuple[int, int], window: tuple[int, int]) -> None:
        self.size = window
        self.scale = largest_scale(screen, window)
        whole = Rect((0, 0), window_size(screen, self.scale))
        whole.center = Rect((0, 0), window).center
        self.case = Rect((whole.x + _MARGIN, whole.y + _MARGIN), _case_size(screen, self.scale))
        self.footer = Rect(whole.x, self.case.bottom, whole.width, _FOOTER)

        middle = self.case.centery + (_BROW - _CHIN) // 2
        self.screen = _around(self.case.centerx, middle, *(side * self.scale for side in screen))
        self.bezel = self.screen.inflate(2 * _BEZEL, 2 * _BEZEL)
        self.nameplate = _around(self.case.centerx, self.case.bottom - _CHIN // 2, 0, 0)

        left, right = self.case.left + _GRIP // 2, self.case.right - _GRIP // 2
        top, low, key = self.case.top + _BROW + 22, middle + 16, _PAD_KEY
        self.pad_centre = _around(left, low, key, key)
        self.buttons = {
            events.UP: self.pad_centre.move(0, -key),
            events.DOWN: self.pad_centre.move(0, key),
            events.LEFT: self.pad_centre.move(-key, 0),
            events.RIGHT: self.pad_centre.move(key, 0),
            events.A: _around(right + 14, low - 52, _ROUND_KEY, _ROUND_KEY),
            events.B: _around(right - 14, low + 56, _ROUND_KEY, _ROUND_KEY),
            events.SELECT: _around(left, top, 76, 26),
            events.START: _around(right, top, 76, 26),
        }
        first = Rect((self.case.right + _MARGIN, self.case.top + _BROW), _TOOL)
        self.tools = [first.move(0, i * (_TOOL[1] + _TOOL_GAP)) for i in range(len(TOOLBAR))]

    def on_screen(self, point: tuple[int, int]) -> tuple[int, int]:
        """A point of the window as a pixel of the handheld's screen, perhaps beyond its edge."""
        return (point[0] - self.screen.x) // self.scale, (point[1] - self.screen.y) // self.scale

    def tool_at(self, point: tuple[int, int]) -> int | None:
        return next((i for i, rect in enumerate(self.tools) if rect.collidepoint(point)), None)

    def button_at(self, point: tuple[int, int]) -> int | None:
        return next((b for b, rect in self.buttons.items() if rect.collidepoint(point)), None)


def _around(x: int, y: int, width: int, height: int) -> Rect:
    return Rect(x - width // 2, y - height // 2, width, height)
