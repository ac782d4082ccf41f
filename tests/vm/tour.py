"""The tour: every screen and feature, by buttons, from the files that `flash` wrote."""

import re

from engine.position import height
from engine.solver import LOST, WINNABLE
from firmware.boards.setup import describe
from firmware.saves import state
from tests.vm.handheld import BOARDS
from tests.vm.hardware import heap_budget_kb
from tests.vm.install import copy_drive
from tests.vm.player import Player, case, plant_game

HEAP_BUDGETS_KB = {board: heap_budget_kb(board) for board in BOARDS}
# The tests allow a little more, so that a small change does not fail them.
HEAP_LIMITS_KB = {board: budget + 2 for board, budget in HEAP_BUDGETS_KB.items()}
# The most names that fit the VM's first six tables; see standins/heap.py.
USUAL_NAMES = 1260


def take_tour(vm, board, flashed, scratch, heap_kb=None, survey=None, names=USUAL_NAMES, **options):
    """Raises AssertionError unless it passes. Returns the player, who has kept notes."""
    drive = copy_drive(flashed, scratch / "tour")
    player = Player(vm, board, drive, heap_kb, names=names, **options)
    player.survey = survey
    with player:
        for leg in _LEGS:
            leg(player)
        player.cut_power()
    if heap_kb and player.most_names > names:
        return take_tour(vm, board, flashed, scratch, heap_kb, survey, player.most_names, **options)
    return player


def _statistic(player, index):
    return player.app("play.state.statistics")[index]


def _wait_for_offer(player):
    player.wait_until(lambda: player.cursor("targets"))


def _learn_by_playing(player):
    player.expect("welcome")
    player.choose("Learn by playing")
    player.expect("table", "foundations")
    player.press("a", "a", "a", "a")
    player.expect("table", "Not yet")
    for _ in range(40):
        if not player.app("play.activity.guided"):
            break
        source, target, _ = player.app("stage.table.mode.suggestion")
        if source < 0:
            player.press("b" if "undo" in player.text else "select")
        elif target < 0:
            player.press("a")
        else:
            player.move(source, target)
        player.expect("table")
    _win_by_hints(player)
    player.choose("Play for real")
    player.expect("table", "pick up")
    assert _statistic(player, state.PLAYED) == 0
    assert player.app("play.activity.grade") == 0


def _win_by_hints(player):
    for _ in range(200):
        if player.screen != "table":
            break
        player.press("select")
        player.wait_until(lambda: player.cursor("targets") or "Finish" in player.text)
        player.expect("table")
        player.press("a")
    player.wait(4000)
    player.expect("won")


def _change_every_setting(player):
    """Those that take memory stay on for the rest of the tour."""
    twice = ["Autoplay", "Winnable mark", "Winnable deals", "Show clock"]
    player.change_settings(*twice, "Guide mode", "Four colours", "Animation", "Brightness", "Sound")
    player.wait(100)
    player.change_settings(*twice)
    assert (player.get("wiring.tones") > 0) == ("sound" in describe(player.board))


def _read_all_help(player):
    player.menu("Help")
    player.expect("help")
    topics = re.findall("(?m)^# (.*)", (player.drive / "firmware/screens/help.txt").read_text())[1:]
    assert len(topics) >= 8
    for topic in topics:
        player.choose(topic)
        player.expect("help_page", topic)
        player.press_until("a", lambda: player.screen == "help" or player.expect("help_page"))
    player.press("start")


def _deal_by_grade(player):
    for grade in (1, 2, 3, 0):
        player.new_game("Grade")
        player.press("up", "a")
        player.leave_the_game()
        assert player.app("play.activity.grade") == grade
    player.new_game("Cells")
    player.press("right", "up", "up", "a")
    assert player.app("play.game.cells") == 1
    player.settle()
    assert player.app("play.advisor.verdict") == WINNABLE
    player.new_game("Cells")
    player.press("right", "right", "start")
    player.deal(8589934590)
    player.new_game("Next deal")
    assert (player.app("play.game.deal"), player.app("play.game.cells")) == (8589934591, 4)


def _set_out_on_the_journey(player):
    player.menu("Journey")
    player.expect("journey", "0 of 300")
    player.press("down", "a")
    player.expect("journey", "to open it")
    player.press("up", "a")
    player.leave_the_game()
    player.menu("Find a card")
    player.expect("table", "Next for home")
    player.press("right", "down", "down")
    player.expect("table", "fits on")
    player.press("b")
    _win_by_hints(player)
    player.choose("Review")
    player.press("right", "right", "down")
    player.expect("review", "Won after")
    player.press("b")
    player.wait(100)
    player.choose("Journey")
    player.expect("journey", "2. Deal")
    assert player.app("play.state.stars")[0] & 3 == 1
    player.press("a")
    player.expect("table")


def _count_what_presses_cost(player):
    player.deal(1)
    player.play("8a 3b")
    player.wait(3000)
    for _ in range(11):
        player.count("idle second")
    for button in ["right"] * 8 + ["up", "left", "down"]:
        player.count("cursor", button)
    player.go_to(4)
    player.count("pick", "a")
    assert len(player.cursor("targets")) > 1
    player.count("aim", "right")
    player.count("let go", "b")
    for _ in range(4):
        player.count("hint", "select")
        player.count("move", "a")
    player.count("undo", "b")
    player.count("menu open", "start")
    for _ in range(13):
        player.count("list step", "down")
    player.count("menu close", "b")
    player.press("start")
    for label in ("New game", "Journey", "Statistics", "Settings", "Help", "Device check"):
        player.press_until("down", lambda label=label: player.focus == label)
        player.count("page", "a")
        player.count("list step", "down")
        player.press("b")
    player.press("b")


def _undo_and_redo(player):
    player.deal(1)
    dealt = player.position
    player.play("6a 6b")
    played = player.position
    player.press("b", "b")
    assert player.position == dealt
    player.hold("select", 1000)
    assert player.position == played
    player.menu("Restart")
    player.expect("confirm")
    player.choose("Restart")
    assert player.position == dealt


def _get_stuck_and_be_rescued(player):
    player.play("1a 2b 3c 4d")
    player.expect("stuck")
    _go_back_to_winnable(player)
    player.hold("b", 2000)
    assert player.moves == 0
    player.play("2a 2b 2c 8d")
    player.settle()
    player.wait(100)
    assert player.app("play.advisor.verdict") == LOST
    player.press("select")
    player.expect("lost")
    player.choose("Review")
    player.settle()
    player.expect("review", "lost the game")
    player.press("left", "right", "b")
    player.expect("lost")
    _go_back_to_winnable(player)


def _go_back_to_winnable(player):
    player.choose("Back to winnable")
    player.wait_until(lambda: player.screen == "table" or player.expect("rescue"))
    player.expect("table", "can be won")
    assert player.moves < 4 and player.app("play.state.helped")


def _be_shown_the_win(player):
    player.menu("Show me")
    moves = player.moves
    player.wait_until(lambda: player.moves > moves + 1)
    player.press("left")
    moves = player.moves
    player.wait(3000)
    assert player.moves == moves
    player.menu("Show me")
    with player.hurrying(100):
        player.wait_until(lambda: player.screen == "won", step=2000)
    player.wait(4000)
    player.expect("won", "help")
    assert _statistic(player, state.WON) == 2


def _wait_for_a_guess(player):
    player.deal(11982)
    player.press("select")
    player.expect("table", "Thinking")
    player.press("b")
    assert not player.cursor("targets")
    player.press("select")
    with player.hurrying(2600):
        _wait_for_offer(player)
    player.expect("table", "guess")
    player.press("a")
    assert player.moves == 1
    player.menu("Back to winnable")
    player.expect("rescue", "No winnable position")
    with player.hurrying(500):
        player.wait_until(lambda: player.screen == "table")
    player.deal(1)


def _see_the_figures(player):
    player.menu("Statistics")
    player.expect("statistics", "Won 2")
    for page, words in (("By grade", "Easy"), ("Last games", "par")):
        player.choose(page)
        player.expect("statistics", words)
        player.press("b")
    player.choose("Reset")
    player.expect("confirm")
    player.choose("Reset")
    player.expect("statistics", "Won 0")
    player.press("start")
    player.menu("Device check")
    player.expect("device_check", "CircuitPython 10.2.1")
    player.press("up", "down", "left", "right", "a", "start", "select", "b")
    player.wait_until(lambda: player.screen == "menu")
    player.press("b")


def _survive_a_crash(player):
    player.play("1a 2b")
    position = player.position
    player.expect_crash = True
    player.tell("fail")
    player.press("right")
    player.wait(100)
    player.expect("crash")
    assert "RuntimeError: planted" in "".join(player.console)
    player.console.clear()
    player.expect_crash = False
    player.press("a")
    player.wait(100)
    player.expect("table")
    assert player.position == position


def _leave_it_alone(player):
    player.settle()
    bright = player.get("panel.light")
    with player.hurrying(2000):
        if player.get("panel.backlight") == "pwm":
            player.wait_until(lambda: player.get("panel.light") < bright)
        assert player.get("panel.light") > 0
        player.wait_until(lambda: player.get("panel.light") == 0)
    seconds, slept = player.app("play.state.seconds"), player.get("clock.slept")
    player.wait(10_000)
    assert player.app("play.state.seconds") == seconds and player.get("clock.slept") > slept + 8000
    player.press("b")
    assert player.get("panel.light") > 0 and player.moves == 2


def _cut_and_resume(player, **options):
    kept = player.position, player.moves, player.app("play.state.settings")
    player.cut_power()
    player.switch_on(**options)
    player.expect("table")
    assert (player.position, player.moves, player.app("play.state.settings")) == kept


def _lose_power(player):
    player.play("3c")
    player.wait(2000)
    _cut_and_resume(player)
    player.press("b")
    assert player.moves == 2


def _show_the_tallest_column(player):
    player.cut_power()
    plant_game(player.drive, case("tallest-column"), autoplay=False)
    player.switch_on(usb=True)
    assert height(player.position, 0) == 19
    player.wait(100)
    player.expect("table")
    player.press(*["up"] * 12, "a", "b")
    player.play("1h")
    assert height(player.position, 0) == 18


def _save_on_usb(player):
    player.menu("Save")
    player.expect("save", "limited")
    assert (player.get("flash.writes"), player.get("drive.writes")) == (1, 0)
    _cut_and_resume(player)


def _finish(player):
    player.cut_power()
    plant_game(player.drive, case("finish"), autoplay=False)
    player.drive.with_name(player.drive.name + ".nvm").unlink()
    player.switch_on()
    player.wait(100)
    player.expect("table", "Finish")
    player.press("a")
    player.expect("won")


_LEGS = (
    _learn_by_playing,
    _change_every_setting,
    _read_all_help,
    _deal_by_grade,
    _set_out_on_the_journey,
    _count_what_presses_cost,
    _undo_and_redo,
    _get_stuck_and_be_rescued,
    _be_shown_the_win,
    _wait_for_a_guess,
    _see_the_figures,
    _survive_a_crash,
    _leave_it_alone,
    _lose_power,
    _show_the_tallest_column,
    _save_on_usb,
    _finish,
)
