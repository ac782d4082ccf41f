"""Offers the next deal of One try: with what it is, or with the news that a try is lost."""

from firmware.paging import SOLVER
from firmware.play.activity import ONE_TRY
from firmware.saves import state as saved
from firmware.screens import panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screens.menu import Item
    from firmware.stage import Stage


def create(stage: "Stage", deal: "tuple[object, ...] | None" = None) -> panel.Panel:
    """After a loss, `deal` has the arguments of any saved game that the player left it for."""
    return _offer(stage) if deal is None else lost(stage, deal)


def lost(stage: "Stage", deal: "tuple[object, ...]") -> panel.Panel:
    play = stage.play
    items = (
        len(deal) and ("Go on", stage.start, "saved_game") + deal,
        ("Next try", stage.start, "saved_game", 0, 4, ONE_TRY),
        play.game.history.done and ("Review", stage.open, "review"),
        ("New game", stage.open, "new_game"),
        ("See the table", stage.home),
    )
    best = play.state.statistics[saved.BEST_TRY_STREAK]
    text = "It was deal %s. The streak is over. Your longest is %d." % (play.game.deal, best)
    return panel.create(
        stage, "one_try_over", play.activity.title + " is lost", text, items, (SOLVER,)
    )


def _offer(stage: "Stage") -> panel.Panel:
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
