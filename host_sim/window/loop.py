"""Sixty times a second: read the desktop's events, step the firmware, draw."""

import os
import sys
import time
from itertools import count
from pathlib import Path

import pygame

from engine.game import Game
from firmware import events
from firmware.main import Session
from host_sim.boards import BOARDS
from host_sim.errors import FAILED, CommandError, cause
from host_sim.saves.folder_store import folder_stores
from host_sim.simulator.keyboard import Keyboard
from host_sim.window.casing import Highlights, draw_casing, draw_pause, icon
from host_sim.window.controllers import Controllers
from host_sim.window.keys import key_name
from host_sim.window.layout import Layout, largest_scale, window_size
from host_sim.window.live import LiveDevice

_FRAME_SECONDS = 1 / 60
_BUSY_SECONDS = 0.008  # of each frame, for the solver
_NOTE_SECONDS = 4
_COMFORTABLE_WIDTH = 720  # of the scaled screen, unless --scale asks for more
# A monitor has no backlight to dim, and grey cards look wrong. So only low levels darken much.
_DIMMING_CURVE = 0.2
_PAUSED_LEVEL = 110  # of 255
_NO_DISPLAY = "There is no display to open a window on; `pocket-freecell script` runs without one."


def play(
    start: int | bytearray | Game | None,
    board: str,
    scale: int | None,
    data_dir: str | None,
    cells: int | None = None,
    puzzle: int = 0,
) -> None:
    try:
        _open_window(board, scale)
        window = Window(LiveDevice(board, folder_stores(data_dir)), start, cells, puzzle)
        try:
            window.run()
        finally:
            window.close()
    finally:
        pygame.quit()


def _open_window(board: str, scale: int | None) -> None:
    chosen = os.environ.get("SDL_VIDEODRIVER")
    if not chosen and sys.platform == "linux":
        # Left to itself, SDL prints the complaints of each driver that it tries.
        servers = {"x11": "DISPLAY", "wayland": "WAYLAND_DISPLAY"}
        drivers = [driver for driver, variable in servers.items() if os.environ.get(variable)]
        if not drivers:
            raise CommandError(_NO_DISPLAY, FAILED)
        os.environ["SDL_VIDEODRIVER"] = ",".join(drivers)
    try:
        pygame.display.init()
    except pygame.error:
        raise CommandError(_NO_DISPLAY, FAILED) from None
    if not chosen and pygame.display.get_driver() in ("dummy", "offscreen"):
        raise CommandError(_NO_DISPLAY, FAILED)
    screen = BOARDS[board].size
    if scale is None:
        width, height = pygame.display.get_desktop_sizes()[0]
        fitting = largest_scale(screen, (width * 19 // 20, height * 9 // 10))
        scale = min(fitting, _COMFORTABLE_WIDTH // screen[0])
    pygame.display.set_caption("Pocket FreeCell")
    pygame.display.set_icon(icon())
    pygame.display.set_allow_screensaver(True)
    try:
        pygame.display.set_mode(window_size(screen, scale), pygame.RESIZABLE)
    except pygame.error as error:
        raise CommandError(f"Cannot open a window at scale {scale}: {error}.", FAILED) from None


class Window:
    def __init__(
        self,
        device: LiveDevice,
        start: int | bytearray | Game | None,
        cells: int | None = None,
        puzzle: int = 0,
    ) -> None:
        self.device = device
        self.session = Session(device, start, ask=True, cells=cells, puzzle=puzzle)
        self.keyboard = Keyboard(device.send, lambda: self.session.screen)
        self._controllers = Controllers(self.keyboard)
        self.is_open = True
        self._board = BOARDS[device.board]
        self.layout = Layout(self._board.size, pygame.display.get_window_size())
        self._keys_down: dict[int, str] = {}  # by scancode, as the layout may change meanwhile
        self._dragging = False
        self._hovered_tool: int | None = None
        self._pressed_tool: int | None = None
        self._note, self._note_ends = "", 0.0
        self._drawn_casing: Highlights | None = None
        self._drawn_screen: tuple[int, float, bool] | None = None

    def run(self) -> None:
        due = time.monotonic()
        while self.is_open:
            self.frame()
            # After a slow frame, go on from now rather than rush to catch up.
            now = time.monotonic()
            due = max(due + _FRAME_SECONDS, now)
            time.sleep(due - now)

    def close(self) -> None:
        self.session.close()
        self._controllers.close()

    def frame(self) -> None:
        for event in pygame.event.get():
            self._handle(event)
        end = time.monotonic() + _BUSY_SECONDS
        while self.session.step() == 0 and time.monotonic() < end:
            pass
        self._draw()

    @property
    def paused(self) -> bool:
        """Whether the handheld has turned its screen off."""
        app = self.session.app
        return app is not None and not self.session.crashed and app.power.dark

    def _handle(self, event: pygame.event.Event) -> None:
        # SDL reports touch and pen as the mouse too.
        match event.type:
            case pygame.QUIT:
                self.is_open = False
            case pygame.KEYDOWN:
                self._key_down(event)
            case pygame.KEYUP if event.scancode in self._keys_down:
                self.keyboard.release(self._keys_down.pop(event.scancode))
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._pointer_down(event.pos)
            case pygame.MOUSEMOTION:
                self._hovered_tool = None if self._dragging else self.layout.tool_at(event.pos)
                if self._dragging:
                    self.device.point(events.POINTER_MOVE, *self.layout.on_screen(event.pos))
                else:
                    self._wake()
            case pygame.MOUSEWHEEL:
                for _ in range(abs(event.y)):
                    self.device.send(events.PREVIOUS if event.y > 0 else events.NEXT)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._pointer_up(event.pos)
            case pygame.WINDOWLEAVE:
                self._hovered_tool = None
            case pygame.WINDOWEXPOSED:
                self._drawn_casing = None
            case _:
                self._controllers.handle(event)

    def _wake(self) -> None:
        """A move of the pointer with no button down is activity, and nothing more."""
        # Any other input is activity already, and a move would cut a long press short.
        if not (self.device.has_input or self._dragging or self.keyboard.buttons_down):
            self.device.point(events.POINTER_MOVE, 0, 0)

    def _key_down(self, event: pygame.event.Event) -> None:
        key = key_name(event)
        if key in ("p", "f12"):
            self._screenshot()
        elif key == "ctrl+q":
            self.is_open = False
        else:
            self._let_firmware_catch_up()
            if self.paused:
                self._wake()
            else:
                self._keys_down[event.scancode] = key
                self.keyboard.press(key)

    def _let_firmware_catch_up(self) -> None:
        """What a key means depends on the screen, which earlier input may yet change."""
        if self.device.has_input:
            self.session.step()

    def _pointer_down(self, point: tuple[int, int]) -> None:
        if self.paused:
            # The firmware ignores the input that wakes it, and that must not be the click.
            self._wake()
        self.keyboard.drop_focus()
        self._pressed_tool = self.layout.tool_at(point)
        if self.layout.screen.collidepoint(point):
            self._dragging = True
            self.device.point(events.POINTER_DOWN, *self.layout.on_screen(point))
        elif (button := self.layout.button_at(point)) is not None:
            self.keyboard.hold("pointer", button)

    def _pointer_up(self, point: tuple[int, int]) -> None:
        self.keyboard.release("pointer")
        if self._dragging:
            self.device.point(events.POINTER_UP, *self.layout.on_screen(point))
        elif self._pressed_tool is not None and self._pressed_tool == self.layout.tool_at(point):
            self.keyboard.use_tool(self._pressed_tool)
        self._dragging, self._pressed_tool = False, None

    def _screenshot(self) -> None:
        names = (Path(f"freecell-{number}.png") for number in count(1))
        try:
            path = next(name for name in names if not name.exists())
            self.device.display.image().save(path)
            self._note = f"Saved {path} in the current folder"
        except OSError as error:
            self._note = f"Cannot save a screenshot in the current folder: {cause(error)}"
        self._note_ends = time.monotonic() + _NOTE_SECONDS

    def _draw(self) -> None:
        surface = pygame.display.get_surface()
        assert surface is not None
        if surface.get_size() != self.layout.size:
            self.layout = Layout(self._board.size, surface.get_size())
            self._drawn_casing = None
        note = self._note if time.monotonic() < self._note_ends else ""
        tools = self.session.screen.tools
        casing = Highlights(
            self.keyboard.buttons_down, self._hovered_tool, self.keyboard.focus, note, tools
        )
        if casing != self._drawn_casing:
            draw_casing(surface, self.layout, self._board, casing)
            self._drawn_casing, self._drawn_screen = casing, None
        display = self.device.display
        screen = display.redrawn, display.brightness, self.paused
        if screen != self._drawn_screen:
            level = (
                _PAUSED_LEVEL if self.paused else round(255 * display.brightness**_DIMMING_CURVE)
            )
            picture = pygame.image.frombytes(display.image().tobytes(), self._board.size, "RGB")
            picture.fill((level, level, level), special_flags=pygame.BLEND_RGB_MULT)
            surface.blit(pygame.transform.scale_by(picture, self.layout.scale), self.layout.screen)
            if self.paused:
                draw_pause(surface, self.layout.screen)
            self._drawn_screen = screen
            pygame.display.flip()
