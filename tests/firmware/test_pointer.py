"""Clicks and drags."""

import pytest

from engine.deals import deal
from engine.notation import read_position
from engine.position import top
from firmware import events
from tests.firmware.inspector import assert_fresh
from tests.firmware.player import UNBOOKED, Player, case

SIX_OF_SPADES = 5 * 4 + 3


def where(player, name):
    report = player.report()
    for pile, column in zip("12345678", report["columns"], strict=True):
        if name in column:
            return pile
    return "abcd"[report["cells"].index(name)] if name in report["cells"] else "h"


def test_a_drag_moves_a_card_or_a_run(board):
    player = Player(case("run-limit"), board, autoplay=False).do("drag:TH:2 drag:KD:8 drag:8H:h")
    assert [where(player, card) for card in ("TH", "9S", "KD", "8H")] == ["2", "2", "8", "h"]
    assert_fresh(player.app)


def test_a_drag_may_choose_any_empty_cell():
    assert where(Player(1).do("drag:6S:c"), "6S") == "c"


@pytest.mark.parametrize(
    ("drag", "why"),
    [
        ("drag:JS:4", "J♠ needs a red queen."),
        ("drag:QH:3", "Q♥ onto K♠ moves 5 cards, but the limit is 4: free a cell first."),
        (
            "drag:TH:8",
            "10♥ to an empty column moves 3 cards, but the limit is 2: free a cell first.",
        ),
        ("drag:9S:d", "A cell holds only one card."),
        ("drag:TH:h", "Cards go home one at a time."),
        ("drag:JC:a", "That cell is full."),
        ("drag:JC:h", "8♣ must go home first."),
        ("drag:8C:8", "8♣ is buried."),
        ("drag:7S:8", "A card leaves a foundation only by Undo."),
        ("click:8C", "8♣ is buried."),
        ("click:7S", "A card leaves a foundation only by Undo."),
        ("click:QH", "Q♥ onto K♠ moves 5 cards, but the limit is 4: free a cell first."),
    ],
)
def test_a_refusal_moves_nothing_and_says_why(drag, why):
    player = Player(case("run-limit")).do(drag)
    assert player.message.startswith(why)
    assert player.game.position == case("run-limit")
    assert_fresh(player.app)


def carry(player, to):
    player.device.point(events.POINTER_DOWN, *player.card_point(SIX_OF_SPADES))
    player.device.point(events.POINTER_MOVE, *to)
    return player.do("wait:40")


def test_destinations_light_up_and_a_near_miss_lands():
    player = carry(Player(1), (80, 8))
    assert player.lit("pink") == set("abcd")
    player.device.point(events.POINTER_UP, 80, 8)
    assert where(player.do("settle"), "6S") == "d"


def test_escape_sends_a_dragged_card_gliding_back():
    player = carry(Player(1), (10, 8))
    player.device.send(events.CANCEL)
    player.app.step()
    assert player.table.motion.flying
    player.device.point(events.POINTER_UP, 10, 8)
    assert player.do("settle").game.position == deal(1)
    assert_fresh(player.app)


def test_clicks_cycle_as_one_move_and_one_undo():
    player = Player(case("run-limit"), autoplay=False)
    assert [where(player.do("click:JC"), "JC") for _ in range(4)] == ["8", "d", "8", "d"]
    assert player.game.moves == 1
    assert_fresh(player.app)
    assert player.do("b").game.position == case("run-limit")


def test_a_card_that_a_click_sent_home_stays_there():
    player = Player(case("run-limit"), autoplay=False).do("click:8H click:8H")
    assert (where(player, "8H"), player.game.moves) == ("h", 1)


def test_a_cycle_replays_the_automatic_moves():
    player = Player(1).do("click:3D click:2C")
    assert player.report()["foundations"] == {"C": 2, "D": 0, "H": 0, "S": 1}
    assert player.game.moves == 2


def test_menus_take_clicks(board):
    player = Player(1, board).do("start")
    width, height = player.device.display.width, player.device.display.height
    assert player.click_item("Statistics").screen == "statistics"
    player.click_at(width - 5, height - 3)
    assert player.screen == "menu"
    player.click_item("New game").click_item("Deal by number").click_item(8)
    player.click_at(5, height - 3)
    assert player.game.deal == 11


def test_each_arrow_of_a_choice_steps_its_own_way(board):
    player = Player(1, board).pick("New game")
    _, top, width, size = player.app.screen.place(2)
    value = player.app.stage.painter.font.measure("< 4 >")
    player.click_at(width - value, top + size // 2)
    assert "Cells < 3 >" in player.words
    player.click_at(width - value // 4, top + size // 2)
    assert "Cells < 4 >" in player.words


def test_a_click_on_the_table_closes_the_menu_and_moves_nothing():
    player = Player(1).do("start")
    player.click_at(10, 25)
    assert (player.screen, player.game.moves) == ("table", 0)


def test_a_click_on_the_felt_accepts_finish():
    player = Player(case("finish")).do("settle click:80,100")
    assert player.screen == "won"


def test_a_click_plays_the_hinted_move():
    by_button = Player(1).do("select settle")
    card = top(by_button.game.position, by_button.cursor.pile, by_button.cursor.count)
    player = Player(1).do("select settle")
    player.click(card)
    assert player.game.position == by_button.do("a").game.position


@pytest.mark.parametrize("steps", ["select settle", "choose:show-me", "choose:find-a-card", "b"])
def test_a_mouse_that_only_moves_disturbs_nothing(steps):
    player = Player(1).do("settle " + steps)
    before = player.image()
    player.device.point(events.POINTER_MOVE, 50, 50)
    assert player.do("wait:20").image() == before


def test_the_wheel_scrolls_a_list_and_leaves_the_table_alone():
    player = Player(1)
    player.device.send(events.NEXT)
    assert player.do("wait:20").cursor.pile == 0
    player.do("start").device.send(events.NEXT)
    assert player.do("wait:20").app.screen.focus == 1
    player.device.send(events.PREVIOUS)
    assert player.do("wait:20").app.screen.focus == 0


def test_the_keyboard_alone_works_the_menus():
    player = Player(1).do("key:enter key:enter start key:tab key:enter key:tab key:enter")
    assert (player.screen, player.game.position) == ("table", deal(1))
    assert player.do("start key:escape").screen == "table"


def test_a_cycle_draws_true_when_autoplay_took_part_of_the_run():
    position = read_position("""
        Foundations: H-A C-0 D-0 S-A
        Freecells: - - - -
        : KC 4C 3D 2S
        : AC KD QD JD TD 9D TC 9H 8S 7D 6S 5D
        : 4D KH QH JH TH 4H
        : AD 2C 3C 5C 6C 7C
        : 2D 6D 8D 8C
        : 3S 4S 5S 7S 9C
        : 3H 6H 7H 8H JC 2H 5H
        : 9S TS JS QS KS QC    """)
    player = Player(position).do("click:4C click:4C settle")
    assert player.game.moves == 1
    assert_fresh(player.app)


@pytest.mark.parametrize("release_at", [None, (150, 100)], ids=["click", "drag"])
def test_a_hint_may_play_while_the_pointer_is_down(release_at):
    for column in range(8):
        player = Player(UNBOOKED + column % 3)
        player.device.send(events.HINT)
        player.device.send(events.A)
        player.device.send(events.A | events.RELEASED)
        point = player.card_point(top(player.game.position, column))
        player.device.point(events.POINTER_DOWN, *point)
        for _ in range(5000):
            player.app.step()
            if player.game.moves:
                break
        assert player.table.motion.flying
        player.device.point(events.POINTER_UP, *(release_at or point))
        assert_fresh(player.do("wait:20").land().app)
