"""Says what One try is, and offers its next deal."""

from firmware.play.activity import ONE_TRY
from firmware.saves import state as saved
from firmware.screens import panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screens.menu import Item
    from firmware.stage import Stage


def create(stage: "Stage") -> panel.Panel:
    state = stage.play.state
    totals = state.statistics
    first: Item = ("Play on", stage.start, "saved_game")
    if state.win_counted or not state.one_try:
        label = "Deal try %d" % (totals[saved.TRIES_DEALT] + 1)
        first = (label, stage.start, "saved_game", 0, 4, ONE_TRY)
    streaks = totals[saved.TRY_STREAK], totals[saved.BEST_TRY_STREAK]
    title = "One try\tStreak %d, best %d" % streaks
    text = "Every deal can be won, and comes once. There is no undo, hint or restart."
    items = first, ("Back", stage.back)
    return panel.create(stage, "one_try", title, text, items, ("firmware.activities.one_try",))
