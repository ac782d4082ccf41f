"""Routes through every screen and activity, by buttons alone.

The VM's tour, the emulator's tour and the stress run all take them. Each begins and ends at the
table, with autoplay, the winnable mark and four cells set.
"""

from collections.abc import Callable

from engine.history import decode
from firmware.play import puzzles
from tools.steering import Steering

# On deal 1.
LOSING = "2a 2b 2c 8d"
STUCK = "1a 2b 3c 4d"
# It cannot be won, but the book does not say so, and the proof is beyond the handheld.
UNDECIDED = 146692


def learn_by_playing(player: Steering) -> None:
    player.pick(*["Help"] * (player.screen == "table"), "Learn by playing")
    player.expect("table", "foundations").tap("a a a a").land().expect("table", "Not yet")
    while player.read("play.activity.guided"):
        source, target, count = player.read("stage.table.mode.suggestion")
        if target >= 0:
            player.move(source, target, count)
        else:
            player.tap("b" if source < 0 else "a")
        player.land().expect("table")
    _win_by_hints(player)
    player.expect("won", "You know FreeCell").pick("Play for real").leave_game()
    player.tap("start").expect("menu", "Step 1").tap("b")


def change_every_setting(player: Steering) -> None:
    """Those that take memory stay changed."""
    twice = "Autoplay", "Winnable mark", "Winnable deals"
    player.toggle(*twice, "Guide mode", "Four colours", "Show clock", "Sound").toggle(*twice)
    player.pick("Settings")
    for label in ("Animation", "Brightness", "Dim after"):
        player.pick(label).tap("left")
    player.tap("start")


def read_all_help(player: Steering) -> None:
    player.pick("Help").tap("down")
    while player.read("screen.focus"):
        topic = player.focus
        player.tap("a").expect("help_page", topic)
        player.repeat("a", lambda: player.screen == "help" or not player.expect("help_page"))
        player.tap("down")
    player.tap("start")


def deal_in_every_way(player: Steering) -> None:
    for _ in range(4):
        player.pick("New game", "Grade", "Deal now").leave_game().expect("table")
    player.pick("New game", "Cells", "Cells", "Deal now").play_well(2)
    player.pick("New game", "Cells", "Cells", "Cells").tap("start")
    player.deal(8589934590).pick("New game", "Next deal").expect("table")


def win_on_the_journey(player: Steering) -> None:
    player.pick("Journey").expect("journey", "of 300").tap("down down a").expect("help_page")
    player.tap("b down").expect("journey", "to open it").tap("a up up up a").leave_game()
    player.pick("Find a card").expect("table", "Next for home")
    player.tap("right down down").expect("table", "fits on").tap("b")
    player.play_well(200).expect("won", "best").wait(600)
    player.pick("Review").settle()
    player.tap("right right").repeat("down", lambda: "Won after" in player.message).tap("a")
    player.tap("right").land().tap("right").land().tap("left").land().tap("b").expect("table")
    player.pick("Back to game").wait(600)
    player.expect("won").pick("Try again").expect("table")


def undo_redo_and_restart(player: Steering) -> None:
    player.deal(1).moves("6a 6b").tap("b b").land().hold("select", 1000)
    player.land().pick("Restart").expect("confirm").pick("Restart").expect("table")


def get_stuck_and_go_back(player: Steering) -> None:
    player.deal(1).moves(STUCK).expect("stuck").pick("Back to winnable")
    player.wait_until(lambda: player.screen == "table").expect("table", "can be won")


def lose_and_review(player: Steering) -> None:
    player.deal(1).moves(LOSING).tap("select").settle()
    player.expect("lost").pick("Review").settle()
    player.expect("review", "lost the game").tap("left right a").expect("table", "Find a move")
    player.tap("select").settle()
    player.tap("a").land().settle()
    player.expect("replay", "Right").pick("Review").settle()
    player.tap("select").expect("review", "Better").tap("a").expect("table")


def be_shown_the_win(player: Steering) -> None:
    player.deal(2).play_well(24).pick("Show me")
    player.wait_until(lambda: player.screen == "won", 500).settle()
    player.expect("won", "help").pick("Next deal").expect("table")


def solve_and_fail_puzzles(player: Steering) -> None:
    player.pick("Puzzles").expect("table", " in ")
    for move in puzzles.read(player.read("play.activity.number"))[2]:
        player.move(*decode(move)).land()
    player.expect("puzzle_solved")
    player.pick("Next puzzle").tap("select").expect("table", "yellow")
    player.tap("select a").land().pick("Restart")
    fail_the_puzzle(player).pick("Watch the answer")
    player.wait_until(lambda: player.screen == "puzzle_failed").pick("Leave puzzles")


def fail_the_puzzle(player: Steering) -> Steering:
    """Make whatever move the next pile offers, and start again if that happens to solve it."""
    while player.screen != "puzzle_failed":
        if player.screen == "table":
            player.tap("right a")
            player.tap("left a" if player.at_cursor("targets") else "up").land()
        else:
            player.pick("Next puzzle")
    return player


def have_one_try(player: Steering) -> None:
    player.pick("New game", "One try").expect("one_try").tap("a").leave_game()
    player.moves("1a").tap("b").expect("table", "no undo").pick("Give up", "Give up")
    player.expect("one_try_over", "It was deal").pick("Review").settle()
    player.tap("b").pick("New game", "Deal now").expect("table")


def wait_for_a_guess(player: Steering) -> None:
    """A guess depends on how far the solver has got, so this is no route to compare pictures on."""
    player.deal(UNDECIDED).tap("select").expect("table", "Thinking").tap("b select")
    player.wait_until(lambda: player.at_cursor("targets"), 500).expect("table", "guess")
    player.tap("a").land().pick("Back to winnable")
    player.wait_until(lambda: player.screen == "table", 500).deal(1)


def see_the_figures(player: Steering) -> None:
    player.deal(1).moves("6a").deal(2).pick("Statistics").expect("statistics", "Won")
    player.pick("By grade").expect("statistics", "Easy").tap("b")
    player.pick("Last games").expect("statistics", "par").tap("down b")
    player.pick("Reset").expect("confirm").pick("Reset").expect("statistics", "Won 0").tap("start")
    player.pick("Device check").tap("up down left right a start b")
    player.wait_until(lambda: player.screen == "settings").pick("Save").expect("save").tap("a")


def _win_by_hints(player: Steering) -> None:
    while player.screen == "table":
        if "Finish" not in player.message:
            player.tap("select").settle()
        player.tap("a").land()
    player.wait(600)


ROUTES: tuple[Callable[[Steering], None], ...] = (
    learn_by_playing,
    change_every_setting,
    read_all_help,
    deal_in_every_way,
    win_on_the_journey,
    undo_redo_and_restart,
    get_stuck_and_go_back,
    lose_and_review,
    be_shown_the_win,
    solve_and_fail_puzzles,
    have_one_try,
    wait_for_a_guess,
    see_the_figures,
)
