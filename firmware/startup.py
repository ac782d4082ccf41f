"""Puts the app together, in an order that suits the heap. This code is in RAM only at start."""

import gc

from firmware.loader import load, release

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.device import Device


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
    release("firmware.draw.assets")
    view = load("firmware.table.view").View(painter)
    play = load("firmware.play").Play(device, solver)
    resumed = play.saver.load()
    gc.collect()

    from firmware.app import App

    device.display.auto_refresh = False
    app = App(device, play, painter, view)
    if start is not None or not resumed or play.saver.blocked_by_newer or not play.game.moves:
        app.stage.open("start", resumed, start, cells, ask)
    app.draw(0)
    return app
