"""The tour: every route, and then what only the VM can do, from the files that `flash` wrote."""

from engine.position import height
from firmware.saves.state import CLOCK
from tests.vm.handheld import BOARDS, Handheld
from tests.vm.hardware import HOME_MADE, heap_budget_kb
from tests.vm.install import copy_drive
from tests.vm.planting import case, plant_game
from tools.routes import ROUTES

HEAP_BUDGETS_KB = {board: heap_budget_kb(board) for board in BOARDS}
# The tests stand above the budgets, so that a small change does not fail them.
HEAP_LIMITS_KB = {board: budget + 2 for board, budget in HEAP_BUDGETS_KB.items()}
# With no room for the strips and the slots.
SMALL_DRIVES = ("hack_club_sprig", "pajenicko_picopad", "ugame22", HOME_MADE)
# The most names that fit the VM's first six tables; see standins/heap.py.
USUAL_NAMES = 1260


def take_tour(vm, board, flashed, scratch, heap_kb=None, survey=None, names=USUAL_NAMES, **options):
    """Raises AssertionError unless it passes. Returns the player, who has kept notes."""
    drive = copy_drive(flashed, scratch / "tour")
    for file in drive.glob("firmware/art/s*.bin") if board in SMALL_DRIVES else ():
        file.unlink()
    player = Handheld(vm, board, drive, heap_kb, names=names, **options)
    player.survey = survey
    with player:
        player.expect("welcome")
        for leg in (*ROUTES, *_LEGS):
            leg(player)
        player.cut_power()
    if heap_kb and player.most_names > names:
        return take_tour(vm, board, flashed, scratch, heap_kb, survey, player.most_names, **options)
    return player


def count_what_presses_cost(player):
    if not player.read("play.settings")[CLOCK]:
        player.toggle("Show clock")
    player.deal(1)
    player.moves("8a 3b")
    player.wait(3000)
    for _ in range(11):
        player.count("idle second")
    player.toggle("Show clock")  # A tick would be counted with a press.
    for button in ["right"] * 8 + ["up", "left", "down"]:
        player.count("cursor", button)
    player.go_to(4)
    player.count("pick", "a")
    assert len(player.at_cursor("targets")) > 1
    player.count("aim", "right")
    player.count("let go", "b")
    for _ in range(4):
        if len(player.read("device.button_names")) < 4:
            player.pick("Hint")
        else:
            player.count("hint", "select")
        player.count("move", "a")
    player.count("undo", "b")
    player.count("menu open", "start")
    for _ in range(13):
        player.count("list step", "down")
    player.count("menu close", "b")
    player.tap("start")
    for label in ("New game", "Journey", "Statistics", "Settings", "Help"):
        player.repeat("down", lambda label=label: player.focus == label)
        player.count("page", "a")
        player.count("list step", "down")
        player.tap("b")
    player.tap("b")


def _survive_a_crash(player):
    player.deal(1).moves("1a 2b")
    position = player.position
    player.expect_crash = True
    player.tell("fail")
    player.set("right", True)
    player.wait(100)
    player.set("right", False)
    player.expect("crash")
    assert "RuntimeError: planted" in "".join(player.console)
    player.console.clear()
    player.expect_crash = False
    player.tap("a")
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
    seconds, slept = player.read("play.state.seconds"), player.get("clock.slept")
    player.wait(10_000)
    assert player.read("play.state.seconds") == seconds and player.get("clock.slept") > slept + 8000
    player.tap("b")
    assert player.get("panel.light") > 0 and player.moves_made == 2


def _cut_and_resume(player, **options):
    kept = player.position, player.moves_made, player.read("play.state.settings")
    player.cut_power()
    player.switch_on(**options)
    player.expect("table")
    assert (player.position, player.moves_made, player.read("play.state.settings")) == kept


def _lose_power(player):
    player.moves("3c")
    player.wait(2000)
    _cut_and_resume(player)
    player.tap("b")
    assert player.moves_made == 2


def _show_the_tallest_column(player):
    player.cut_power()
    plant_game(player.drive, case("tallest-column"), autoplay=False)
    player.switch_on(usb=True)
    assert height(player.position, 0) == 19
    player.wait(100)
    player.expect("table")
    player.tap(" ".join([*["up"] * 12, "a", "b"]))
    player.moves("1h")
    assert height(player.position, 0) == 18


def _save_on_usb(player):
    player.pick("Save")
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
    player.tap("a")
    player.expect("won")


_LEGS = (
    count_what_presses_cost,
    _survive_a_crash,
    _leave_it_alone,
    _lose_power,
    _show_the_tallest_column,
    _save_on_usb,
    _finish,
)
