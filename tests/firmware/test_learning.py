"""The lesson, the offer of it, and Help."""

import re

import pytest

from firmware import events
from tests.firmware.inspector import assert_fresh, assert_text_is_clear
from tests.firmware.player import Player

# Each task by buttons, by pointer, and a wrong move by pointer.
TASKS = [
    ("5h", "click:AS", "drag:AS:a"),
    ("5h", "drag:2S:h", "click:2C"),
    ("58", "click:8C", "drag:8C:b"),
    ("5a", "drag:6C:c", "drag:6C:1"),
    ("5h", "click:AH", "click:KC"),
    ("58", "drag:7D:8", "click:JD"),
    ("a8", "click:6C", "drag:6C:5"),
    ("75", "drag:JD:5", "drag:JD:a"),
    ("87", "drag:9H:7", "click:6C"),
    ("1a", "click:4S", "drag:4S:2"),
    ("b", "undo", "click:8D"),
    ("75", "click:TS", "drag:6C:a"),
]


def start_practice(board="pybadge"):
    return Player(None, board).pick("Learn by playing")


def read_on(player, step="a"):
    """Past the steps that only tell. Returns all that was said, the next task too."""
    said = [player.message]
    while True:
        assert player.screen == "table", "the lesson never hides the table"
        assert_text_is_clear(player.app)
        assert_fresh(player.app)
        if not player.message.endswith(">"):
            return said
        said.append(player.do(step).message)


def press_task(player, task):
    return player.do(task) if task == "b" else player.moves(task)


def win_with_hints(player):
    for _ in range(30):
        if player.screen == "table":
            player.do("select settle").tap("a").land()
    assert player.screen == "won"
    assert_text_is_clear(player.app)
    assert player.statistics["played"] == player.statistics["won"] == 0


def assert_corrected(player, wrong):
    before, task = bytes(player.game.position), player.message.removeprefix("Not yet. ")
    player.do(wrong)
    assert player.game.position == before
    assert player.message != task
    assert task in player.message
    assert_text_is_clear(player.app)


def test_the_lesson_by_buttons_with_a_wrong_move_at_each_task(board):
    player, said = start_practice(board), []
    for task, _, _ in TASKS:
        said += read_on(player)
        assert_corrected(player.go_to(2), "a")
        assert_corrected(player, "hold:select:450" if task == "b" else "b")
        press_task(player, task)
    text = " ".join(said + read_on(player))
    assert all(word in text for word in ("foundation", "free cell", "tableau", "♥ and ♦ are red"))
    assert not re.search("click|drag|top right", text, re.IGNORECASE)
    win_with_hints(player)
    assert player.idle(600).pick("Play for real").game.deal


def test_the_lesson_by_pointer_with_a_wrong_move_at_each_task(board):
    player, said = Player(None, board).click_item("Learn by playing"), []
    for _, task, wrong in TASKS:
        said += read_on(player, "click:80,60")
        assert_corrected(player, wrong)
        if task == "undo":
            player.device.send(events.UNDO)
            player.land()
        else:
            player.do(task)
    said += read_on(player, "click:80,60")
    assert not re.search("Press|Holding", " ".join(said))
    win_with_hints(player)


def test_the_lesson_points_at_what_it_talks_about():
    player = start_practice()
    assert "foundations" in player.message and player.lit("yellow") == {"h"}
    assert "tableau" in player.do("a").message
    assert player.lit("yellow") == {column[-1] for column in player.report()["columns"]}
    assert "A♠" in player.do("a a").message and player.lit("yellow") == {"AS"}
    assert player.go_to(4).message.endswith("Press A to pick it up.") and not player.lit("yellow")


def test_after_the_last_step_any_move_may_be_made_and_autoplay_is_on():
    player = start_practice()
    for task, _, _ in TASKS:
        read_on(player)
        press_task(player, task)
    assert "go home by themselves" in read_on(player)[-2]
    assert "Now win it!" in player.words
    moves = player.game.moves
    assert player.moves("1a").game.moves == moves + 1
    assert player.report()["foundations"]["C"] == 2


def test_holding_b_at_the_undo_step_undoes_once_and_is_no_mistake():
    player = start_practice()
    for task, _, _ in TASKS[:10]:
        read_on(player)
        press_task(player, task)
    read_on(player)
    assert player.do("hold:b:900").message.startswith("Now all five") and player.game.moves == 9


@pytest.mark.parametrize("route", [("Help", "Learn by playing"), ("New game", "Deal now")])
def test_a_step_that_points_at_a_cell_does_not_outlive_its_lesson(route):
    player = start_practice()
    for task, _, _ in TASKS[:6]:
        read_on(player)
        press_task(player, task)
    assert player.lit("yellow") == {"6C"}
    assert player.pick(*route).screen == "table" and player.game.moves == 0


def test_the_words_follow_a_player_who_changes_from_buttons_to_the_pointer_and_back():
    player = start_practice().do("a a click:80,60")
    assert player.message.startswith("Click A♠")
    assert player.do("right").message.endswith("Left and Right.")


def test_the_right_card_in_the_wrong_place_is_corrected():
    player = start_practice()
    read_on(player)
    player.go_to(4).do("a right")
    assert "blue frame" in player.message
    assert "Not yet" in player.do("a").message
    assert player.game.moves == 0


@pytest.mark.parametrize("done", [0, 3, len(TASKS)])
def test_leaving_practice_gives_back_the_game_under_way(done):
    player = Player(1).moves("6a 6b").do("settle")
    before = player.report()
    player.pick("Help", "Learn by playing")
    for task, _, _ in TASKS[:done]:
        player.repeat("a", lambda: not player.message.endswith(">"))
        press_task(player, task)
    player.pick("Leave practice")
    assert player.report() == before
    assert player.do("b").game.moves == 1


def test_the_lesson_names_the_buttons_of_the_board():
    assert "Press Stick" in start_practice("seeeduino_wio_terminal").message


@pytest.mark.parametrize("answer", ["Learn by playing", "Just play"])
def test_practice_is_offered_once(tmp_path, answer):
    player = Player(None, data_dir=tmp_path)
    assert player.screen == "welcome"
    assert player.pick(answer).idle(3000).power_cut().screen == "table"


def test_a_newcomer_who_leaves_practice_gets_a_random_deal_and_a_first_step():
    player = start_practice().pick("Leave practice").do("settle")
    assert player.game.deal not in (1, None)
    assert "pick up a card" in player.words


def test_help_has_what_a_player_needs_on_pages_that_are_clear_and_never_one_sentence(board):
    player, pages = Player(1, board).pick("Help"), []
    for topic in player.labels()[1:]:
        assert player.pick(topic).lines[0].startswith(topic)
        while player.screen == "help_page":
            assert_text_is_clear(player.app)
            assert player.message.count(".") > 1, player.message
            pages.append(player.words)
            player.tap("a")
    text = " ".join(pages)
    facts = """foundation|free cell|tableau|♥ and ♦ are red|leaves a foundation only by Undo
        |between columns before you fill a free cell|eight columns|Klondike has seven|Spider ten
        |Finish|Restart|Show me|Back to winnable|Review|Find a card|grade|Par is|journey
        |saves itself|pointer|closed cell|guide mode"""
    assert [fact for fact in map(str.strip, facts.split("|")) if fact not in text] == []


def test_help_pages_turn_both_ways():
    player = Player(1).pick("Help", "The rules")
    first = player.image()
    assert player.do("right").image() != first
    assert player.do("left left").image() == first


def test_a_button_that_only_wakes_the_screen_leaves_the_lesson_as_it_is():
    player = start_practice()
    read_on(player)
    player.do(TASKS[0][1]).do("settle")
    read_on(player, "click:KC")
    player.idle(200_000)
    assert player.app.power.dark
    player.do("left")
    assert player.app.stage.pointing and not player.app.power.dark
    assert_fresh(player.app)


@pytest.mark.parametrize("board", ["pybadge", "pimoroni_picosystem", "seeeduino_wio_terminal"])
def test_a_newcomers_advice_keeps_each_button_on_a_line_with_what_it_does(board):
    player = Player(1, board).pick("Journey").do("a a a right a")
    accept, back = player.device.button_names[:2]
    assert "Left and Right choose the place." in player.lines
    assert f"{accept} puts down, and {back} lets go." in player.lines
