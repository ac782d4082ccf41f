"""The commands that read the book, the puzzles, or a friend's game."""

from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "game", [[1], [7058, "--cells", 0], [2, "--cells", 1], [617, "--autoplay", "off"]], ids=str
)
def test_the_books_line_replays_to_a_win_in_both_forms(ask, run, game):
    answer, text = ask("solve", *game, "--best"), run("solve", *game, "--best")[1]
    assert list(answer) == ["verdict", "moves", "positions"]
    assert ask("replay", *game, *answer["moves"])["status"] == "won"
    assert (
        ask("replay", *game[: 3 if "--cells" in game else 1], "--moves", "-", stdin=text)["status"]
        == "won"
    )


@pytest.mark.parametrize("number", [1, 7, 600, 1200])
def test_a_puzzle_is_printed_and_opened(ask, run, number):
    puzzle = ask("puzzle", number)
    assert list(puzzle) == "puzzle count level position goal moves solution".split()
    assert puzzle["moves"] == len(puzzle["solution"])
    assert run("replay", "-", stdin=run("puzzle", number)[1])[1] == puzzle["position"] + "\n"
    opened = ask("script", "--puzzle", number, "--do", "")
    assert opened["puzzle"] == {"number": number, "state": "open"}
    solved = ask("script", "--puzzle", number, "--do", "select select a " * puzzle["moves"])
    assert solved["puzzle"]["state"] == "solved"
    assert solved | ask("replay", "-", *puzzle["solution"], stdin=puzzle["position"]) == solved


def test_a_friends_game_opens_with_its_moves_and_stays_out_of_the_statistics(ask, run):
    ask(
        "script",
        1,
        "--data-dir",
        "theirs",
        "--do",
        "drag:9C:a drag:8S:b drag:TD:c drag:TC:d wait:3000",
    )
    Path("game.txt").write_text(run("export", "--data-dir", "theirs")[1])
    for steps, moves in ("", 4), ("b b", 2), ("b b b b hold:select:450", 1):
        report = ask("script", "game.txt", "--do", steps)
        assert (report["deal"], report["moves"]) == (1, moves)
    assert "lost the game" in ask("script", "game.txt", "--do", "choose:review settle")["message"]
    won = ask("script", "game.txt", "--do", "b b b b choose:show-me wait:200000")
    assert (won["status"], won["statistics"]["played"], won["statistics"]["won"]) == ("won", 0, 0)


def test_a_friends_win_can_be_reviewed_and_is_no_win_of_ours(ask):
    game = "1: " + " ".join(ask("solve", 1)["moves"])
    report = ask("script", game, "--do", "settle wait:600 choose:review settle")
    assert (report["screen"], report["statistics"]["won"]) == ("review", 0)
