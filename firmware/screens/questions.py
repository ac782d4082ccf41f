"""Questions asked before something is lost. The focus starts on the answer that loses nothing."""

from firmware.loader import load
from firmware.paging import DEALING
from firmware.saves import state as saved
from firmware.screens import panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.activities.one_try import OneTry
    from firmware.screens.menu import Item
    from firmware.stage import Stage

LEADS_TO = (DEALING,)


def create(stage: "Stage", name: str, *args: object) -> panel.Panel:
    """The question "leave" takes the arguments of the activity "saved_game"."""
    question = {"leave": _leave, "restart": _restart, "reset": _reset, "overwrite": _overwrite}[
        name
    ]
    title, text, no, yes = question(stage, *args)  # type: ignore[operator]
    return panel.create(stage, "confirm", title, text, (no, yes), (DEALING,))


def _leave(stage: "Stage", *deal: object) -> "tuple[str, str, Item, Item]":
    state = stage.play.state
    is_aside = stage.play.game is not state.game
    stay = ("Keep playing", stage.start, "saved_game") if is_aside else ("Keep playing", stage.home)
    if state.one_try:

        def give_up() -> None:
            load("firmware.activities.saved_game").resume(stage.play)
            one_try: OneTry = stage.play.activity  # type: ignore[assignment]
            one_try.give_up()
            stage.home(one_try.end, stage, True, *deal)

        return (
            "Give up this try?",
            "It counts as a loss, and ends the streak.",
            stay,
            ("Give up", give_up),
        )
    text = "A game is under way."
    if state.play_counted and not state.win_counted:
        has_streak = state.statistics[saved.UNAIDED_STREAK] > 1
        text += " Leaving it counts as a loss%s." % (", and ends your streak" if has_streak else "")
    agree = ("New game", stage.start, "saved_game") + deal
    return "Leave this game?", text, stay, agree


def _restart(stage: "Stage") -> "tuple[str, str, Item, Item]":
    def restart() -> None:
        load("firmware.activities.saved_game").restart(stage.play)
        stage.home(stage.table.reset)

    game = stage.play.game
    if stage.play.state.win_counted or not game.history.size:
        restart()  # There is nothing to lose, so the question is never seen.
    text = "Your moves are lost. The clock runs on."
    return "Restart?", text, ("Keep playing", stage.home), ("Restart", restart)


def _reset(stage: "Stage") -> "tuple[str, str, Item, Item]":
    def reset() -> None:
        load("firmware.play.tally").reset(stage.play.state)
        stage.play.save_soon()
        stage.back()

    text = "Every count goes back to zero. Stars and the level of the puzzles stay."
    return "Reset statistics?", text, ("Keep them", stage.back), ("Reset", reset)


def _overwrite(stage: "Stage") -> "tuple[str, str, Item, Item]":
    def overwrite() -> None:
        stage.play.saver.allow_overwrite()
        stage.home(stage.table.reset)

    text = "A newer version saved here. Saving will erase that."
    return "Newer save found", text, ("Do not save", stage.home), ("Erase and save", overwrite)
