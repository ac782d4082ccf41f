"""The review, on the screen and as a command."""

import itertools
import json

import pytest

from engine.game import Game
from engine.history import CAPACITY
from engine.notation import replay
from engine.position import FIRST_CELL
from engine.rules import destinations
from engine.solver import LOST, WINNABLE
from firmware import events
from host_sim.cli import review
from tests.firmware.inspector import assert_fresh, assert_text_is_clear
from tests.firmware.player import LOSING, NAMES, PILES, STUCK, Player, book_line, solve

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
    assert found["reason"] not in player.message, "it asks before it tells"
    assert player.do("select").message.endswith("Better: " + found["reason"])


def test_at_the_losing_move_every_move_that_keeps_the_win_is_right_and_no_other(capsys):
    kept = command(replayed(1, LOSING.split()), capsys)["last_winnable"]
    position = replayed(1, LOSING.split()[:kept]).position
    answers = set()
    for source in range(8):
        game = Game(position)
        target = destinations(position, source)[0]
        game.move(source, target)
        player = Player(1).moves(LOSING).pick("Review").do("settle a")
        player.move(source, target).land().do("settle")
        is_right = "Right!" in player.message
        assert is_right == (solve(game.position)[0] == WINNABLE)
        answers.add(is_right)
        if is_right:
            assert player.pick("Play on from it").game.position == game.position
        else:
            assert "Find a move" in player.do("settle").message and player.game.position == position
            assert player.pick("Back to game").game.moves == 4
    assert answers == {True, False}


def test_on_deal_2802_move_10_lost_because_a_card_was_needed(capsys):
    moves = "65 6a 6b 65 25 7c 7d d4 7d 7h"
    found = command(replayed(2802, moves.split()), capsys)
    assert found["losing_move"] == 10 and "3♦ stays out to hold 2♣" in found["reason"]
    player = Player(2802).moves(moves).pick("Review").do("settle select")
    while "~" in player.words:
        player.do("down")
    assert player.app.screen.focus == 9 and "2♣" in player.words


def test_with_no_cells_a_losing_move_comes_with_a_better_one(capsys):
    game = Game(26719, cells=0)
    replay(game, "83 16")
    found = command(game, capsys)
    assert found["losing_move"] and found["better"]


def win_with_a_detour():
    """A card goes to a cell and on to another, which one move would do."""
    player = Player(1)
    source, target, _ = book_line(1)[0]
    assert target == FIRST_CELL
    player.shuttle(source, target + 1).shuttle(target + 1, target)
    return player.do("settle").play_well(99).land()


def test_a_win_is_shortened_and_the_shorter_win_replays(capsys):
    player = win_with_a_detour()
    found = command(player.game, capsys)
    shorter = Game(1)
    replay(shorter, " ".join(found["shorter"]))
    assert (shorter.status, found["wasted"]) == ("won", [1, 2])
    assert len(found["shorter"]) == player.game.moves - 1
    player.pick("Review").do("settle")
    assert player.message.startswith("Moves 1 and 2 could be one: 6♣ straight to a cell.")
    assert player.do("right").message.startswith("Moves 1 and 2")
    assert player.do("right").message.startswith("Winnable. Move 3")


def test_from_a_wins_review_the_books_line_can_be_watched_and_changes_nothing():
    player = win_with_a_detour()
    before = player.report()
    player.pick("Review").do("settle").repeat("down", lambda: "Won after" in player.message)
    player.do("a").wait_until(lambda: player.screen == "replay", 1000)
    assert player.game.status == "won" and player.game is not player.state.game
    assert player.pick("Back to game").land().report() == before


def test_a_game_that_can_still_be_won_has_no_losing_move(capsys):
    assert command(replayed(1, ["6a"]), capsys) == {
        "verdicts": ["winnable"] * 2,
        "last_winnable": 1,
        "losing_move": None,
        "better": None,
        "reason": None,
        "shorter": None,
        "wasted": None,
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
