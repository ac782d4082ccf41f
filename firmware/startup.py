"""Puts the app together, in an order that suits the heap. This code is not in RAM during play."""

import gc

from firmware.loader import load, release

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.device import Device
    from firmware.draw import Painter
    from firmware.play.play import Play
    from firmware.table.view import View


def create(
    device: "Device",
    start: int | bytearray | None = None,
    ask: bool = False,
    cells: int | None = None,
) -> "App":
    """Resume, or begin `start`; with `ask`, a game under way is not left without asking."""
    # The large buffers come first, while the heap is whole. Code then fills the gaps between them.
    from engine.solver import Solver

    solver = Solver()
    painter = load("firmware.draw.assets").create(device)
    view = load("firmware.table.view").View(painter)
    play = load("firmware.play.play").Play(device, solver)
    resumed = play.saver.load()
    _colour(play, painter)
    gc.collect()

    from firmware.app import App

    device.display.auto_refresh = False
    app = App(device, play, painter)
    _seat(app, view)
    if start is not None or not resumed or play.saver.blocked_by_newer or not play.game.moves:
        app.stage.open("start", resumed, start, cells, ask)
    app.draw(0)
    return app


def recover(app: "App", new_game: bool) -> None:
    """After a crash, go on from the last good state."""
    play, stage = app.play, app.stage
    app.drop_screen()
    kept = play.saver.recover()
    _colour(play, stage.painter)
    _seat(app, load("firmware.table.view").View(stage.painter))
    if not kept:
        play.begin(0)
    if new_game or not kept:
        stage.open("new_game")
    stage.switch()


def _colour(play: "Play", painter: "Painter") -> None:
    from firmware.saves.state import FOUR_COLOURS

    load("firmware.draw.assets").colour(painter.art, play.settings[FOUR_COLOURS])
    release("firmware.draw.assets")


def _seat(app: "App", view: "View") -> None:
    from firmware.backlight import Backlight
    from firmware.table.screen import Table

    stage = app.stage
    app.play.seat()
    stage.screen = stage.table = Table(stage, view)
    stage.group.append(stage.table.group)
    stage.redraw()
    stage.home()
    app.backlight = Backlight(app.device, app.play.settings)
    app.now = app.device.ticks()
