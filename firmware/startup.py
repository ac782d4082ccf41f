"""Puts the app together, in an order that suits the heap. This code is not in RAM during play."""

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
    play = load("firmware.play.play").Play(device, solver)
    resumed = play.saver.load()
    release("engine.deals")
    load("firmware.table.screen")

    from firmware.app import App

    device.display.auto_refresh = False
    device.display.root_group = None
    app = App(device, play, painter)  # What is loaded by now stays in RAM.
    _lay_table(app)
    if start is not None or not resumed or play.saver.blocked_by_newer or not play.game.moves:
        app.stage.start("power_on", resumed, start, cells, ask)
    app.draw(0)
    return app


def recover(app: "App", new_game: bool) -> None:
    """After a crash, go on from the last good state."""
    play, stage = app.play, app.stage
    app.drop_screen()
    kept = play.saver.recover()
    _lay_table(app)
    if not kept:
        play.begin(0)
    if new_game or not kept:
        stage.open("new_game")
    stage.switch()
    app.power.light = -1  # The crash screen has set its own.
    app.power.wake()


def _lay_table(app: "App") -> None:
    from firmware.saves.state import FOUR_COLOURS
    from firmware.table.screen import Table

    stage = app.stage
    stage.painter.art.four_colours = app.play.settings[FOUR_COLOURS] == 1
    app.play.resume()
    stage.screen = stage.table = Table(stage)
    stage.home()
    app.now = app.device.ticks()
