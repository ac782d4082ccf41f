"""Times what a player waits for at the table. The tour times the other screens as it goes."""

from engine.history import CAPACITY
from tools.emulate import pictures
from tools.emulate.log import Log
from tools.emulate.pair import Pair
from tools.routes import UNDECIDED

_DEAL = 998889  # Six digits make the counters' line as long as it usually gets.
_IDLE_MS = 10_000
_ROUND_THE_TABLE = "right " * 8 + "up right left down " + "left " * 8


def at_rest(pair: Pair, log: Log) -> None:
    """Leaves a game under way."""
    board = pair.board
    pair.power_on()
    pair.pick("Just play").deal(_DEAL).tap("a a").let_it_save()
    pair.power_on()
    pair.wait(12_000)  # for any message to go
    start, sent, asleep = board.now, board.pixels_sent, board.asleep_ms
    pair.wait(_IDLE_MS)
    idle = board.now - start
    log.figures["idle_pixels_a_second"] = 1000 * (board.pixels_sent - sent) / idle
    log.figures["awake_percent"] = 100 - 100 * (board.asleep_ms - asleep) / idle
    _step_the_cursor(pair)
    for closing in ("b", "start", "b"):
        pair.tap("start").tap("down " * len(pair.script.labels()) + "right left " + closing)
    _move_cards(pair)


def while_thinking(pair: Pair) -> None:
    pair.pick("New game", "Deal by number")
    with pair.timing("other", patient=False):
        pair.dial(UNDECIDED).leave_game().tap("a a").let_it_save()
    with pair.timing("cursor_thinking", patient=False):
        for step, button in enumerate(2 * _ROUND_THE_TABLE.split()):
            asleep = pair.board.asleep_ms
            pair.wait(40 + step)
            if pair.board.asleep_ms > asleep:
                pair.fail("the solver rested too soon for its steps to be timed")
            if pair.tap(button).differences():
                pair.fail("the picture is not the simulator's")


def after_a_long_game(pair: Pair) -> None:
    """A resume replays the history to check it, so it is slowest when the undo ring is full."""
    pair.deal(1).moves("6a 6b 7b 76")
    while pair.moves_made <= CAPACITY:
        pair.moves("6c c6")
    pair.let_it_save()
    pair.power_on()


def _step_the_cursor(pair: Pair) -> None:
    with pair.timing("cursor"):
        pair.tap(2 * _ROUND_THE_TABLE)
    # Chance seldom makes a press meet a tick of the clock, so these are aimed at one.
    with pair.timing("cursor", patient=False):
        for early in range(0, 24, 3):
            pair.wait(1200)
            tick = pictures.changes(pair.board.patches, ())[-1].began
            pair.wait(round((tick - early - pair.board.now) % 1000))
            pair.tap("right")


def _move_cards(pair: Pair) -> None:
    for _ in range(12):
        pair.let_it_save()
        with pair.timing("known_hint"):
            pair.tap("select")
        with pair.timing("frame"):
            pair.tap("a")
    with pair.timing("frame"):
        pair.tap("b b b").play_well(8)
    pair.let_it_save()
    erases = len(pair.board.erases)
    with pair.timing("other", patient=False):
        pair.tap("b")
    with pair.timing("cursor_saving", patient=False):
        pair.wait_until(lambda: len(pair.board.erases) > erases, 1).tap("right")
