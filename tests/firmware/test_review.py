"""The review, on the screen and as a command."""

import itertools
import json

import pytest

from engine.game import Game
from engine.history import CAPACITY
from engine.position import FIRST_CELL
from engine.solver import LOST, WINNABLE
from firmware import events
from host_sim.cli import review
from tests.firmware.inspector import assert_fresh, assert_text_is_clear
from tests.firmware.player import LOSING, NAMES, PILES, STUCK, Player, solve

GREEN, RED = (106, 242, 123), (255, 121, 106)


def replayed(number, moves):
    game = Game(number)
    for source, target in moves:
        assert game.move(PILES.index(source), PILES.index(target))
    return game


def command(game, capsys):
    assert review.run(game, True) == 0
    return json.loads(capsys.readouterr().out)


def to_the_start(player):
    return player.tap("up up")


def timeline(player):
    """Its colours from left to right."""
    image = player.image()
    columns = (
        {image.getpixel((x, y)) for y in range(image.height - 10, image.height)}
        for x in range(image.width)
    )
    names = ("green" if GREEN in found else "red" if RED in found else "" for found in columns)
    return [name for name, _ in itertools.groupby(filter(None, names))]


@pytest.mark.parametrize(
    ("number", "moves"), [(1, LOSING), (1, "6a 6b"), (68, "1h 82 81 7a 7b 8h 3c 23")]
)
def test_the_screen_steps_through_the_game_with_the_verdicts_of_the_command(number, moves, capsys):
    moves = moves.split()
    player = to_the_start(Player(number).moves(" ".join(moves)).pick("Review").do("settle"))
    marks = []
    for count in range(len(moves) + 1):
        assert player.table.view.shown == replayed(number, moves[:count]).position
        assert_text_is_clear(player.app)
        marks.append(player.mark)
        player.tap("right")
    assert marks == command(replayed(number, moves), capsys)["verdicts"]
    assert player.tap("left").table.view.shown == replayed(number, moves[:-1]).position
    assert player.game.moves == len(moves), "looking moves nothing"


def test_it_opens_at_the_move_that_lost_and_shows_one_that_wins(capsys):
    moves = LOSING.split()
    found = command(replayed(1, moves), capsys)
    losing = found["losing_move"]
    assert losing == found["last_winnable"] + 1
    assert solve(replayed(1, moves[:losing]).position)[0] == LOST
    assert solve(replayed(1, [*moves[: losing - 1], found["better"][:2]]).position)[0] == WINNABLE

    player = Player(1).moves(LOSING).pick("Review").do("settle")
    assert player.words.count(f"Move {losing}, ") == 1
    assert "lost the game" in player.words
    assert timeline(player) == ["green", "red"]
    better = review.review(replayed(1, moves))["better"][1]
    assert player.message.endswith(f"Better was {better}.")


def test_a_game_that_can_still_be_won_has_no_losing_move(capsys):
    assert command(replayed(1, ["6a"]), capsys) == {
        "verdicts": ["winnable"] * 2,
        "last_winnable": 1,
        "losing_move": None,
        "better": None,
    }


def test_no_move_is_blamed_without_proof(capsys):
    found = command(replayed(1069, "15 7a 41 3b".split()), capsys)
    assert (found["verdicts"][-1], found["losing_move"]) == ("unknown", None)
    assert found["better"]


def test_verdicts_fill_in_while_the_player_looks():
    player = Player(1).moves(LOSING).pick("Review").tap("down down")
    assert player.mark == "thinking" and "red" not in timeline(player)
    assert player.do("settle").mark == "lost" and "red" in timeline(player)
    assert "after 4 moves" in player.words, "the player's place is kept"


def test_play_goes_on_from_any_point():
    player = to_the_start(Player(1).moves(LOSING).pick("Review")).do("right a")
    assert (player.screen, player.game.position) == ("table", replayed(1, ["2a"]).position)
    assert_fresh(player.app)
    assert player.win().statistics.items() >= {"won": 1, "won_without_help": 0}.items()


def test_the_timeline_takes_clicks():
    player = Player(1).moves(LOSING).pick("Review").click_item(2)
    assert player.table.view.shown == replayed(1, LOSING.split()[:2]).position
    assert player.do("click:3,125").game.moves == 2


def test_a_dead_end_offers_it_and_b_goes_back_there():
    player = Player(1).moves(STUCK).pick("Review")
    assert player.screen == "review"
    assert player.do("left b").screen == "stuck"
    assert player.table.view.shown == player.game.position


def test_after_a_win_it_is_no_help_and_no_second_celebration():
    player = Player(1).win().pick("Review").do("settle")
    assert player.table.view.shown == Game(1).position
    assert timeline(player) == ["green"]
    assert f"Won after {player.game.moves} moves" in player.do("down").words
    assert (player.tap("b").screen, player.app.animating) == ("won", False)
    assert "Won without help" in player.words
    assert player.statistics.items() >= {"won": 1, "won_without_help": 1}.items()


def test_a_game_longer_than_the_ring_is_reviewed_from_its_oldest_kept_move(capsys):
    player, extra = Player(1).toggle("Animation", "Animation"), 11
    for index in range(CAPACITY + extra):
        device, target = player.device, player.pile_point(FIRST_CELL + index % 2)
        device.point(events.POINTER_DOWN, *player.card_point(NAMES.index("6S")))
        device.point(events.POINTER_UP, *target)
        player.app.step()
    assert player.game.moves == CAPACITY + extra
    to_the_start(player.pick("Review").do("settle"))
    assert f"Move {extra + 1}, 6♠ to a cell" in player.words
    assert_text_is_clear(player.app)
    assert command(player.game, capsys)["verdicts"] == ["winnable"] * (CAPACITY + extra + 1)
    assert player.do("a").game.moves == extra
    assert player.do("b").message == "No older move is kept."
