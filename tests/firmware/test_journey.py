"""The journey."""

from tests.conftest import ROOT
from tests.firmware.player import Player, solve

# The deal, its cells, and par with autoplay and without.
STAGES = [
    [int(word) for word in line.split()]
    for line in (ROOT / "firmware/play/journey.txt").read_text().splitlines()
]


def look_at(player, number):
    """Open the map, and go to a deal."""
    if player.screen != "journey":
        player.pick("Journey")
    row, column = divmod(number - 1, 20)
    player.repeat("down", lambda: player.app.screen.focus // 20 == row)
    return player.tap("right " * max(0, column - player.app.screen.focus % 20)).repeat(
        "left", lambda: player.app.screen.focus == number - 1
    )


def play(player, number):
    look_at(player, number).do("a")
    return player.pick("New game") if player.screen == "confirm" else player


def stars(player, number):
    return "".join(letter for letter in look_at(player, number).lines[-2] if letter in "*_")


def win(player, over_par):
    """The solver's line need not reach the fixed par, so par is set by it."""
    played = len(solve(player.game.position)[1])
    player.state.par = played - over_par
    for move in solve(player.game.position)[1]:
        player.move(*move)
    assert player.land().game.moves == played
    return player


def test_each_deal_comes_with_its_cells_and_its_fixed_par():
    player = Player(1)
    player.state.stars[:] = b"\x11" * 50
    for number in (1, 57, 90, 96, 100):
        deal, cells, par, _ = STAGES[number - 1]
        assert f"{number}. Deal {deal}" in look_at(player, number).words
        report = player.tap("a").report()
        assert (report["deal"], report["cell_count"], report["par"]) == (deal, cells, par)
    assert player.toggle("Autoplay").report()["par"] == STAGES[99][3]


def test_a_few_deals_ahead_are_open_and_any_win_opens_one_more():
    player = Player(1)
    assert play(player, 5).screen == "journey"
    assert "Win 1 more deal to open it." in player.lines
    play(player, 4).win().pick("Journey")
    assert play(player, 6).screen == "journey"
    assert play(player, 5).game.deal == STAGES[4][0]


def test_a_clean_win_at_par_earns_three_stars_that_outlive_a_power_cut_and_a_reset(tmp_path):
    player = win(play(Player(1, data_dir=tmp_path), 1), over_par=0)
    assert "You win! ***" in player.lines
    player = player.power_cut().land()
    assert stars(player, 1) == "***"
    assert "The journey * 3 of 300" in player.lines
    assert stars(player, 2) == "___"
    player.do("b").pick("Statistics", "Reset", "Reset").do("b")
    assert stars(player, 1) == "***"


def test_stars_add_up_over_the_tries():
    player = win(play(Player(1), 2).do("select settle b"), over_par=0)
    assert stars(player, 2) == "*_*"
    win(play(player, 2), over_par=1)
    assert "You win! **_" in player.lines
    assert stars(player, 2) == "***"


def test_the_same_deal_by_number_earns_no_star():
    player = Player(STAGES[0][0]).win().pick("New game")
    assert stars(player, 1) == "___"


def test_a_game_under_way_is_still_the_journeys_after_a_power_cut(tmp_path):
    player = play(Player(1, data_dir=tmp_path), 3).do("a a").idle(3000).power_cut()
    assert player.pick("Journey").do("a").game.moves == 1, "choosing it goes on with it"
    assert stars(player.do("b").win(), 3).startswith("**")


def test_choosing_the_game_under_way_leaves_practice_for_it():
    player = play(Player(1), 3).do("a a").pick("Help", "Learn by playing", "Journey").do("a")
    assert (player.game.deal, player.game.moves) == (STAGES[2][0], 1)


def test_the_map_shows_the_stars_and_takes_clicks():
    player = Player(1).pick("Journey")
    left, top, width, height = player.app.screen.place(1)
    box, pictures = (left, top, left + width, top + height), set()
    for earned in (0, 1, 3, 7):
        player.state.stars[0] = earned << 4
        pictures.add(player.do("b a").image().crop(box).tobytes())
    assert len(pictures) == 4
    assert player.click_item(2).game.deal == STAGES[2][0]
