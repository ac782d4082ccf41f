"""What is on the screen: true, whole and readable."""

import random
import re
import struct
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.deals import LAST_DEAL
from engine.notation import read_position
from engine.position import CLOSED, FLOOR, HOME, empty, put, shift
from firmware.draw import assets
from firmware.draw.art import CURSOR, HELD, HINTED, TARGET
from firmware.draw.tiles import Tiles
from firmware.play import tally
from firmware.saves import state
from firmware.table.marks import light
from host_sim.boards import BOARDS
from host_sim.simulator.bitmaps import Bitmap
from tests.firmware.inspector import assert_fresh, assert_text_is_clear
from tests.firmware.player import LOSING, STUCK, UNWINNABLE, WANDERING, Player, case
from tools.routes import ROUTES, wait_for_a_guess

PRESSES = "up down left right right a a a a b select start hold:select:450".split()
LONGEST_MESSAGE = "10♥ to an empty column moves 10 cards, but the limit is 8: free a cell first."
# The worst table for text: no two short columns side by side.
FENCE = """
: KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS
:
: KH QS JH TS 9H 8S 7H 6S 5H 4S 3H 2S AH
:
: KC QD JC TD 9C 8D 7C 6D 5C 4D 3C 2D AC
:
: KD QC JD TC 9D 8C 7D 6C 5D 4C 3D 2C AD
:
"""


@settings(max_examples=12)
@given(
    st.sampled_from([1, 617, "run-limit", "tallest-column", "two-empty-columns"]),
    st.lists(st.sampled_from(PRESSES), min_size=10, max_size=40),
)
def test_after_any_presses_the_screen_equals_a_fresh_drawing(start, presses):
    player = Player(case(start) if isinstance(start, str) else start)
    for press in presses:
        player.do(press)
    shown = player.image()
    player.app.stage.forget_picture()
    player.app.stage.draw()
    assert player.image() == shown
    if player.screen == "table":
        assert_fresh(player.app)


@pytest.mark.parametrize("board", ["pybadge", "pimoroni_picosystem", "seeeduino_wio_terminal"])
@pytest.mark.parametrize("four_colours", [False, True])
def test_strips_and_tiles_give_the_same_pixels(board, four_colours):
    """Also whatever the size of the canvas, which follows the free heap."""
    chance, players = random.Random(1), [Player(1, board) for _ in range(4)]
    for player, free in zip(players[1:], (60_000, 60_000, 75_000), strict=True):
        player.device.free_heap, painter = lambda free=free: free, player.app.stage.painter
        other = assets.create(player.device)
        assert other.canvas.tall.height < painter.canvas.tall.height
        player.table.picture.canvas, painter.art.slots = other.canvas, other.art.slots
        if other.art.slots:
            other.art.slots.art = painter.art
    assert players[0].table.view.art.strips
    has_slots = [bool(player.table.view.art.slots) for player in players]
    assert has_slots == [board != "pybadge", False, False, board != "pybadge"]
    art = players[1].table.view.art
    spare = Bitmap(art.pixels.width, art.layout.mark_height, 65536)
    art.strips, art.card = None, Tiles(players[1].device, art, spare).card
    for count in [*range(20)] * 2:
        deck, position, tall = chance.sample(range(52), 52), empty(), chance.randrange(8)
        for place, card in enumerate(deck):
            put(position, card, tall if place < count else (tall + 1 + place % 7) % 8)
        for pile in chance.sample(range(8, 16), 3):
            shift(position, (tall + 1 + pile % 7) % 8, pile, 1)
        if position[FLOOR + 11] >= FLOOR:
            position[FLOOR + 11] = CLOSED
        lit = chance.sample(deck, 12) + chance.sample(range(FLOOR, FLOOR + 16), 4)
        lights = [light(card, chance.randint(1, 3)) for card in lit]
        lifted = chance.randint(0, min(count, 3))
        for table in (player.table for player in players):
            table.view.art.four_colours = four_colours
            table.marks.clear()
            table.view.show(position)
            table.band.fit()
            table.marks.light(lights)
            if lifted:
                table.view.lift(tall, lifted)
                table.view.carry(9, -5)
            if count % 3:
                table.marks.frame(0, HINTED, 8 + count % 8)
                table.stage.forget_picture()
            table.stage.draw()
        assert all(player.image() == players[0].image() for player in players[1:])


def test_no_frame_beside_the_run_limit_covers_it(board):
    player = Player(1, board)
    marks = player.table.marks
    for limit in range(1, 14):
        for style in (CURSOR, HELD, TARGET, HINTED):
            marks.frame(0, style, HOME - 1)
            marks.frame(1, style, HOME)
            marks.show(limit % 4, limit)
            player.app.stage.draw()
            assert_text_is_clear(player.app)


def test_the_checks_notice_a_misplaced_card_and_covered_text():
    player = Player(1)
    memory = player.device.display.bus.memory
    memory[-15:, :17] = memory[21:36, 2:19]
    for check in (assert_fresh, assert_text_is_clear):
        with pytest.raises(AssertionError):
            check(player.app)


@pytest.mark.parametrize(
    ("text", "fault"), [("W" * 40, "leaves its line"), ("W" * 16 + "\t" + "W" * 16, "painted over")]
)
def test_the_checks_notice_text_that_does_not_fit(text, fault):
    player = Player(1).do("start")
    player.app.screen.labels[2].show(text)
    with pytest.raises(AssertionError, match=fault):
        assert_text_is_clear(player.do("wait:20").app)


@pytest.mark.parametrize("start", [1, 8589934591, "tallest-column", "run-limit", FENCE])
def test_a_long_message_is_shown_whole_and_clear_of_the_cards(board, start):
    if isinstance(start, str):
        start = read_position(FENCE.encode()) if start == FENCE else case(start)
    player = Player(start, board).do("right")
    assert_text_is_clear(player.app)
    others = set(player.lines)
    player.table.say(LONGEST_MESSAGE, True)
    pages = []
    for _ in range(60):
        lines = player.idle(2000).lines
        page = [
            line for line in lines if line not in others and not re.search("^[#@$?`x]|par ", line)
        ]
        if page not in pages:
            pages.append(page)
            assert_text_is_clear(player.app)
    shown = " ".join(line for page in pages for line in page).replace("~", "")
    assert sorted(shown.split()) == sorted(LONGEST_MESSAGE.split())


class Proofreader(Player):
    """Checks each picture that has words not seen before."""

    def __init__(self, *arguments, **options):
        self.seen, self.screens = set(), set()
        super().__init__(*arguments, **options)
        self.proofread()

    def proofread(self):
        if not self.app.animating and (words := (self.screen, self.words)) not in self.seen:
            self.seen.add(words)
            self.screens.add(self.screen)
            assert_text_is_clear(self.app)
        return self

    def press(self, *arguments):
        super().press(*arguments)
        self.proofread()

    def tap(self, buttons):
        for button in buttons.split():
            super().tap(button).proofread()
        return self

    def land(self):
        return super().land().proofread()


def test_no_text_on_any_screen_is_clipped_or_overlaps(board, tmp_path):
    player = Proofreader(None, board, tmp_path).do("down up").pick("Just play").do("settle")
    player.device.charge = 100
    player.pick("Help").tap("up b").pick("Settings")
    for _ in player.labels():
        player.tap("right right right right down")
    player.do("b").pick("Statistics", "By grade").do("b").pick("Reset").do("b b")
    player.pick("Save").do("b").pick("Device check").do("up down left right a start select b")
    player.pick("Brightness").do("start").pick("New game")
    player.tap("down" + " right" * 4 + " down" + " left" * 5)
    player.pick("Deal by number").do("type:0 a type:9999999999 a start").deal(UNWINNABLE)
    player.deal(1).moves(STUCK).pick("Restart").do("b").pick("New game", "Deal now").do("start")
    player.pick("Review").do("settle left start b b b b").moves(LOSING)
    player.do("select settle down b").pick("Find a card").do("down b b b b b").win()
    player.deal(617).moves(WANDERING[:15]).pick("Back to winnable").do("start")
    player.toggle("Winnable deals").pick("New game")
    player.app.stage.open("questions", "overwrite")
    player.do("wait:20 down")
    assert player.screens >= {
        *"welcome table menu help settings statistics confirm save device_check".split(),
        *"new_game deal_number stuck lost rescue review won".split(),
    }


def test_no_text_on_any_route_is_clipped_or_overlaps(board, tmp_path):
    player = Proofreader(None, board, tmp_path)
    for route in ROUTES:
        if route is not wait_for_a_guess:
            route(player)
    assert player.screens >= {"journey", "puzzle_solved", "puzzle_failed", "one_try_over", "replay"}


@pytest.mark.parametrize("start", ["tallest-column", FENCE], ids=["tallest", "fence"])
def test_the_coach_has_room_beside_tall_columns(board, start):
    position = read_position(FENCE.encode()) if start == FENCE else case(start)
    player = Proofreader(position, board, autoplay=False).do("right left a a")
    player.pick("Review").do("settle up down b").pick("Find a card").do("down down right b select")
    assert {"review", "table"} <= player.screens


@pytest.mark.parametrize("board_id", BOARDS)
def test_the_device_check_has_room_for_each_boards_names(board_id):
    player = Proofreader(1, board_id).pick("Device check").do("up down left right a start")
    has_select = len(BOARDS[board_id].button_names) == 4
    assert player.do("select" * has_select).words.count("@") == 6 + has_select


@pytest.mark.parametrize("earned", [0, 0x77])
def test_every_deal_of_the_journey_has_room_for_its_words(board, earned):
    player = Player(1, board, autoplay=False)
    player.state.stars[:] = bytes([earned] * 50)
    player.pick("Journey")
    for number in range(1, 101):
        assert player.lines[-3].startswith(f"{number}. Deal ")
        if number % 10 in (0, 6):
            assert_text_is_clear(player.app)
        player.tap("right")


@pytest.mark.parametrize("number", [UNWINNABLE, 31999, 31465, LAST_DEAL])
def test_the_counters_have_room_for_a_long_game(board, number):
    player = Player(number, board).do("a a")
    player.device.charge = 100
    for moves, seconds, par in [
        (99, 599, 99),
        (100, 3600, 120),
        (1000, 60_000, 120),
        (1000, 60_000, 255),
    ]:
        player.game.moves, player.state.seconds, player.state.par = moves, seconds, par
        assert_text_is_clear(player.do("start").app)
        assert_text_is_clear(player.do("start wait:20").app)
        assert str(moves) in player.lines[-1]


@pytest.mark.parametrize("number", [31999, 999_999, LAST_DEAL])
@pytest.mark.parametrize("charge", [-1, 100])
def test_the_menu_has_room_for_a_long_number_with_fewer_cells(board, number, charge):
    player = Player(number, board, cells=2)
    player.device.charge = charge
    assert_text_is_clear(player.do("start").app)


def test_the_statistics_and_the_win_have_room_for_years_of_play(board):
    player = Player(1, board)
    totals = player.state.statistics
    for index in range(state.STATISTICS):
        totals[index] = 99_998
    totals[state.BEST_SECONDS], totals[state.FEWEST_MOVES] = 36_000, 1000
    for index in (state.STREAK, state.BEST_STREAK, state.UNAIDED_STREAK, state.BEST_UNAIDED_STREAK):
        totals[index] = 9998
    player.state.stars[:] = b"\x77" * 50
    entries = [
        (0xFFFFFFFF, 1 | 2 << 4),
        (UNWINNABLE, 1 << 4),
        *((31990 + n, 2 << 4) for n in range(8)),
    ]
    player.state.recent[:] = b"".join(struct.pack(tally.RECENT, *e, 9999, 120, 0) for e in entries)
    assert_text_is_clear(player.pick("Statistics").app)
    for page in ("By grade", "Last games"):
        assert_text_is_clear(player.pick(page).app)
        player.do("b")
    player.do("start a a").pick("New game", "Deal now")
    assert "streak" in player.message
    assert_text_is_clear(player.app)
    player.do("a b").state.seconds = 60_000
    assert_text_is_clear(player.win().app)


def test_only_what_changed_is_redrawn():
    player = Player(1).do("settle")
    display = player.device.display
    before = display.redrawn
    assert player.do("wait:3000").device.display.redrawn == before
    assert 0 < player.do("right").device.display.redrawn - before <= 2500


def test_a_tick_of_the_clock_redraws_only_its_last_digits():
    player = Player(1).moves("6a").do("settle").idle(1000)
    display = player.device.display
    before = display.redrawn
    assert 0 < player.idle(1000).device.display.redrawn - before <= 300


def test_in_play_nothing_is_imported_or_collected_between_a_press_and_its_pixels(monkeypatch):
    player = Player(1).do("settle")
    monkeypatch.setattr("gc.collect", lambda: pytest.fail("collected"))
    loaded = set(sys.modules)
    player.tap("right up down a right b select a b start down b")
    assert set(sys.modules) == loaded
