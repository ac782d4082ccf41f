"""Desktop keys, through `key:` steps on the real firmware."""

from types import SimpleNamespace

import pytest

from engine.notation import read_position
from firmware import events
from host_sim.errors import CommandError
from host_sim.simulator.keyboard import TOOLBAR, Keyboard
from host_sim.simulator.script import Script
from host_sim.simulator.script_grammar import read_steps
from tests.conftest import CASES


def keys(script, names):
    return script.do(" ".join("key:" + name for name in names.split())).report()


@pytest.mark.parametrize("key", ["enter", "space", "a"])
def test_with_no_focus_these_keys_are_button_a(key):
    assert keys(Script(1), f"right {key} {key}")["cells"][0] == "9C"


def test_tab_goes_round_the_toolbar_and_back_to_the_table():
    script = Script(1)
    visited = [script.do("key:tab").keyboard.focus for _ in range(6)]
    assert visited == [0, 1, 2, 3, 4, None]
    assert keys(script, "shift+tab enter")["screen"] == "menu"
    assert keys(script, "escape")["screen"] == "table"
    assert script.keyboard.focus is None


def test_undo_and_redo_keep_the_focus_until_an_arrow_key():
    script = Script(1).do("a a right a a")
    assert keys(script, "tab tab enter space")["moves"] == 0
    assert keys(script, "tab enter")["moves"] == 1
    assert keys(script, "right")["moves"] == 1 and script.keyboard.focus is None


def test_enter_plays_the_hint_that_the_toolbar_gave():
    script = Script(1)
    keys(script, "shift+tab shift+tab enter")
    assert keys(script.do("settle"), "enter")["moves"] == 1


def test_the_keyboard_alone_wins_a_game():
    script = Script(1)
    for _ in range(150):
        if script.do("key:h settle key:enter settle").report()["screen"] != "table":
            break
    assert (script.report()["screen"], script.report()["statistics"]["won"]) == ("won", 1)


def test_shortcuts_undo_and_redo():
    script = Script(1).do("a a right a a")
    presses = "ctrl+z", "ctrl+z", "ctrl+y", "ctrl+shift+z"
    assert [keys(script, key)["moves"] for key in presses] == [1, 0, 1, 2]


UNDER_WAY = "a a right a a b settle "
SCREENS = [
    ("table", 1, ""),
    ("table", 1, "a a"),
    ("table", 1, UNDER_WAY),
    ("table", None, "a"),
    ("welcome", None, ""),
    ("menu", 1, "start"),
    ("menu", 1, UNDER_WAY + "start"),
    ("help", 1, UNDER_WAY + "choose:help"),
    ("help_page", 1, UNDER_WAY + "choose:help down a"),
    ("settings", 1, UNDER_WAY + "choose:settings"),
    ("statistics", 1, UNDER_WAY + "choose:statistics"),
    ("journey", 1, UNDER_WAY + "choose:journey"),
    ("review", 1, UNDER_WAY + "choose:review"),
    ("save", 1, UNDER_WAY + "choose:save"),
    ("device_check", 1, UNDER_WAY + "choose:device-check"),
    ("confirm", 1, UNDER_WAY + "choose:restart"),
    ("new_game", 1, "choose:new-game"),
    ("deal_number", 1, "choose:new-game choose:deal-by-number"),
    ("stuck", 1, "drag:6S:a drag:9C:b drag:2H:c drag:6H:d"),
    ("won", "finish", "settle choose:finish wait:6000"),
]


@pytest.mark.parametrize(("screen", "start", "steps"), SCREENS)
def test_the_greyed_tools_are_those_that_do_nothing(screen, start, steps):
    greyed, without_effect = set(), set()
    if isinstance(start, str):
        start = read_position((CASES / f"{start}.txt").read_bytes())
    script = before = None
    for index, (label, intent) in enumerate(TOOLBAR):
        if script is None or script.report() != before:
            script = Script(start, autoplay=False).do(steps + " settle")
            before = script.report()
        assert before["screen"] == screen
        if not script.app.screen.tools >> intent & 1:
            greyed.add(label)
        script.keyboard.use_tool(index)
        after = script.do("settle").report()
        # "Nothing to undo" is no effect.
        refused = intent in (events.UNDO, events.REDO) and after["message"].startswith("Nothing")
        if after == (before | {"message": after["message"]} if refused else before):
            without_effect.add(label)
    assert greyed == without_effect


@pytest.mark.parametrize(
    ("steps", "deal"),
    [("type:617", 617), ("type:6179 key:backspace", 617), ("key:4 type:02", 402)],
)
def test_a_deal_number_can_be_typed(steps, deal):
    script = Script(1).do(f"choose:New-Game choose:deal-by-number {steps} key:enter")
    assert (script.report()["screen"], script.report()["deal"]) == ("table", deal)


def test_at_the_table_digits_do_nothing_and_backspace_undoes():
    script = Script(1).do("a a settle")
    before = script.report()
    assert script.do("type:123").report() == before
    assert keys(script, "backspace")["moves"] == 0


@pytest.mark.parametrize("step", ["type:", "type:6.5", "choose:", "choose:-", "choose"])
def test_a_step_with_nothing_to_type_or_choose_is_refused(step):
    with pytest.raises(CommandError, match="Step 1"):
        read_steps(step)


def test_tab_moves_through_a_menu_as_the_arrows_do():
    by_tab, by_arrows = Script(1).do("a a start"), Script(1).do("a a start")
    before = by_tab.image()
    keys(by_tab, "tab tab shift+tab")
    assert before != by_tab.image() == by_arrows.do("down").image()
    assert keys(by_tab, "enter") == by_arrows.do("a").report()


def test_escape_puts_a_held_card_back_and_never_undoes():
    assert keys(Script(1).do("a a right a"), "escape escape")["moves"] == 1


def test_a_button_held_by_two_keys_is_released_by_the_last():
    sent = []
    keyboard = Keyboard(sent.append, lambda: SimpleNamespace(name="table"))
    keyboard.press("enter")
    keyboard.press("space")
    keyboard.release("enter")
    assert sent == [events.A]
    keyboard.release("space")
    assert sent == [events.A, events.A | events.RELEASED]
