"""Puts the app together, in an order that suits the heap. This code is not in RAM during play."""

from engine import const
from firmware.loader import load, release

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.activities.saved_game import Opening
    from firmware.app import App
    from firmware.device import Device

_UNCLAIMED = const(10 * 1024)


def create(
    device: "Device",
    start: "Opening | None" = None,
    ask: bool = False,
    cells: int | None = None,
    puzzle: int = 0,
) -> "App":
    """Resume, or begin `start`; with `ask`, a game under way is not left without asking."""
    # The large buffers come first, while the heap is whole. Code then fills the gaps between them.
    play = load("firmware.play.play").Play(device)
    painter = load("firmware.draw.assets").create(device)
    release("firmware.draw.assets")
    resumed = play.saver.load()
    release("engine.deals", "engine.unpacking")
    load("firmware.table.screen")

    from firmware.app import App

    device.display.auto_refresh = False
    device.display.root_group = None
    app = App(device, play, painter)  # What is loaded by now stays in RAM.
    _lay_table(app)
    stage = app.stage
    if puzzle:
        if not resumed:
            load("firmware.activities.saved_game").begin(play, 0)
        stage.start("puzzle", puzzle)
    elif start is not None:
        stage.start("saved_game", start, cells, 0, ask)
    elif not resumed:
        stage.open("title")
    elif not play.game.moves:
        stage.start("saved_game")  # A newcomer is told the first steps again.
    stage.switch()
    # After a deal that was asked for, Save can still ask about a newer version's record.
    if play.saver.blocked_by_newer and (start is None or ask and stage.screen is stage.table):
        stage.open("questions", "overwrite")
    stage.switch()
    stage.draw()  # The first picture does not wait for the code of `course`.
    app.draw(0)
    if device.free_heap() is not None:
        _forget_constructors(app)
        load("firmware._imports")
        # The heap's last piece takes all the RAM that is left, but the drive's cache needs 4 KB
        # outside it. So code.py has kept back a piece, which is emptied here. On 9.2 that piece
        # holds other things too, and stays; there the last is too small to be taken.
        stage.pager.claim(_UNCLAIMED)
        device.kept_back = None
    return app


def recover(app: "App", new_game: bool) -> None:
    """After a crash, go on from the last good state."""
    play, stage = app.play, app.stage
    app.drop_screen()
    if app.device.free_heap() is not None:  # The table is made anew, and needs its constructors.
        for name in "screen picture damage view marks band modes.mode".split():
            release("firmware.table." + name)
    kept = play.saver.load(True)
    _lay_table(app)
    if app.device.free_heap() is not None:
        _forget_constructors(app)
    if not kept:
        load("firmware.activities.saved_game").begin(play, 0)
    if new_game or not kept:
        stage.open("new_game")
    stage.switch()
    app.power.light = -1  # The crash screen has set its own.
    app.power.wake()


def _forget_constructors(app: "App") -> None:
    """There is one of each of these for good, so the code that made them can go: 3 KB."""
    stage, play, painter, table = app.stage, app.play, app.stage.painter, app.stage.table
    for part in (
        (app, app.power, app.device.lcd, stage, stage.pager, stage.buttons, stage.sound)
        + (play, play.advisor, play.saver)
        + tuple(app.device.stores)
        + (painter, painter.layout, painter.font, painter.art, painter.canvas)
        + (table, table.picture, table.picture.damage, table.view, table.marks, table.band)
        + ((painter.art.strips,) if painter.art.strips else ())
    ):
        type(part).__init__ = None  # type: ignore[assignment,misc]  # `del` would free nothing.


def _lay_table(app: "App") -> None:
    from firmware.saves.state import FOUR_COLOURS
    from firmware.table.screen import Table

    stage = app.stage
    stage.painter.art.four_colours = app.play.settings[FOUR_COLOURS] == 1
    stage.screen = stage.table = Table(stage)  # before any paged code, which it would cut up
    load("firmware.activities.saved_game").resume(app.play)
    stage.home()
    app.now = app.device.ticks()
