"""Chooses the first screen after power-on."""

from firmware.saves import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App

FIRST_STEPS = "[A]: pick up a card. [Start]: menu, help."


def create(app: "App", resumed: bool, start: int | bytearray | None, ask: bool) -> None:
    app.open()
    if start is not None and ask and app.state.under_way:
        app.open("questions", "replace", (), start)
        return  # Save, in the menu, can still ask about a newer version's record
    if start is not None:
        app.begin(start)
    elif not resumed:
        app.open("welcome")
    elif not (app.state.statistics[state.PLAYED] or app.game.history.size):
        app.open_table(app.table.say, FIRST_STEPS)
    if app.saver.blocked_by_newer and (ask or start is None):
        app.open("questions", "overwrite")
