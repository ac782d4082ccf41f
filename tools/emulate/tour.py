"""The tour: every screen and page by buttons, from the first start. It names only what shows."""

from collections.abc import Callable

from tools.emulate.player import Player

_MOST_STEPS = 200


def take(player: Player, announce: Callable[[str], None] = lambda name: None) -> None:
    player.power_on()
    for leg in _LEGS:
        announce(leg.__name__.strip("_").replace("_", " "))
        leg(player)


def look_around(player: Player) -> None:
    """The screens that take no play to reach, from a game under way and back to it."""
    for leg in (_read_all_help, _see_the_ways_to_a_deal, _find_a_card, _see_the_figures):
        leg(player)
    player.choose("Settings")
    player.press(*["down"] * len(player.script.labels()), "start")
    player.choose("Review")
    player.press("left", "right", "b", "b")


def _learn_by_playing(player: Player) -> None:
    player.expect("welcome")
    player.choose("Learn by playing")
    table = player.script.table
    for _ in range(_MOST_STEPS):
        source, target, count = table.mode.suggestion
        if player.screen != "table":
            break
        if table.cursor.targets or "Finish" in player.message or source >= 0 > target:
            player.press("a")
        elif target >= 0:
            player.move(source, target, count)
        else:
            player.press("b" if "undo" in player.message else "select")
    player.expect("won", "You know FreeCell")
    player.choose("Play for real")


def _change_every_setting(player: Player) -> None:
    """Guide mode and sound take memory, and stay on. Without the clock, pictures match exactly."""
    player.choose("Settings")
    for label in player.script.labels():
        player.choose(label)
        if label not in ("Guide mode", "Four colours", "Sound", "Show clock"):
            player.press("left")
    player.press("b", "b")


def _read_all_help(player: Player) -> None:
    player.choose("Help")
    for topic in player.script.labels()[1:]:
        player.choose(topic)
        player.expect("help_page", topic)
        player.press_until("a", lambda: player.screen == "help")
    player.press("start")


def _see_the_ways_to_a_deal(player: Player) -> None:
    player.choose("New game", "Grade", "Grade", "Grade", "Grade", "Cells")
    player.press("left")
    player.choose("Deal by number")
    player.press("up", "left", "down", "b")
    player.choose("Journey")
    player.press("right", "down", "left", "up", "start")


def _find_a_card(player: Player) -> None:
    player.choose("Find a card")
    player.press("down", "right", "down", "down", "right", "b")


def _win_on_the_journey(player: Player) -> None:
    player.choose("Journey")
    player.press("a")
    player.play_well(_MOST_STEPS)
    player.expect("won", "without help")
    player.choose("Review")
    player.press("right", "right", "down", "left", "left", "left", "left", "a")
    player.expect("table")


def _be_shown_the_rest(player: Player) -> None:
    player.choose("Show me")
    player.wait_until(lambda: player.screen == "won")
    player.settle()
    player.choose("Journey")
    player.press("b")


def _deal_with_fewer_cells(player: Player) -> None:
    player.choose("New game", "Grade", "Cells", "Cells", "Cells", "Cells", "Deal now")
    player.play_well(2)
    player.choose("New game", "Cells", "Deal now")
    player.expect("confirm")
    player.choose("New game")


def _undo_redo_and_restart(player: Player) -> None:
    player.deal(1)
    player.play("6a 6b")
    player.press("b", "b")
    player.hold("select", 600)
    player.settle()
    player.choose("Restart")
    player.expect("confirm")
    player.choose("Restart")


def _get_stuck_and_go_back(player: Player) -> None:
    player.play("1a 2b 3c 4d")
    player.expect("stuck")
    player.choose("Back to winnable")
    player.expect("table", "can be won")
    player.press_until("b", lambda: not player.script.game.moves)


def _lose_and_review(player: Player) -> None:
    """With the mark off nothing is known, so the review and the way back have to search."""
    player.choose("Settings", "Winnable mark")
    player.press("start")
    player.play("2a 2b 2c 8d")
    player.press("select")
    player.expect("lost")
    player.choose("Back to winnable")
    player.expect("table", "can be won")
    player.hold("select", 2000)
    player.settle()
    player.choose("Review")
    player.expect("review", "lost the game")
    player.press("left", "down", "down", "b", "b")
    player.choose("Settings", "Winnable mark")
    player.press("start")


def _wait_for_a_guess(player: Player) -> None:
    """A guess depends on how far the solver has got, so no picture is compared until it is gone."""
    player.deal(11981)
    player.patient = False
    player.choose("New game", "Next deal")
    player.press("select")
    player.wait(7500)  # for the guess, and the save that notes it as help
    player.expect("table", "guess")
    player.press("b")
    player.choose("New game", "Deal now")
    player.patient = True
    player.settle()


def _see_the_figures(player: Player) -> None:
    player.choose("Statistics")
    for label in player.script.labels():
        player.choose(label)
        player.press("down", "b")
    player.press("start")
    player.choose("Device check")
    player.press("up", "down", "left", "right", "a", "start", "select", "b", "b")
    player.choose("Save")
    player.expect("save", "Saved")
    player.press("a")


def _lose_power(player: Player) -> None:
    player.choose("Statistics", "Reset", "Reset")
    player.press("start")
    player.play_well(2)
    player.wait(2000)
    player.power_on()
    player.expect("table")
    player.press("b", "select", "a")
    player.wait(2000)


_LEGS = (
    _learn_by_playing,
    _change_every_setting,
    _read_all_help,
    _see_the_ways_to_a_deal,
    _find_a_card,
    _win_on_the_journey,
    _be_shown_the_rest,
    _deal_with_fewer_cells,
    _undo_redo_and_restart,
    _get_stuck_and_go_back,
    _lose_and_review,
    _wait_for_a_guess,
    _see_the_figures,
    _lose_power,
)
