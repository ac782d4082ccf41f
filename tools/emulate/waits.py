"""Times what a player waits for at the table. The tour times the other screens as it goes."""

from engine.history import CAPACITY
from tools.emulate import pictures
from tools.emulate.log import Log
from tools.emulate.pair import Pair

_DEAL = 998889  # Six digits make the counters' line as long as it usually gets.
_IMPOSSIBLE_DEAL = 11982
_IDLE_SECONDS = 10
_ROUND_THE_TABLE = ("right",) * 8 + ("up", "right", "left", "down") + ("left",) * 8


def at_rest(pair: Pair, log: Log) -> None:
    """Leaves a game under way."""
    pair.power_on()
    pair.choose("Just play")
    pair.deal(_DEAL)
    pair.press("a", "a")
    pair.let_it_save()
    pair.power_on()
    pair.wait(12_000)  # for any message to go
    sent = pair.board.pixels_sent
    pair.wait(1000 * _IDLE_SECONDS)
    log.figures["idle_pixels_a_second"] = (pair.board.pixels_sent - sent) / _IDLE_SECONDS
    _step_the_cursor(pair)
    for closing in ("b", "start", "b"):
        pair.press("start")
        pair.press(*["down"] * len(pair.script.labels()), "right", "left", closing)
    _move_cards(pair)


def while_thinking(pair: Pair) -> None:
    pair.patient = False
    pair.deal(_IMPOSSIBLE_DEAL)
    pair.press("a", "a")
    pair.let_it_save()
    with pair.timing("cursor_thinking"):
        for step, button in enumerate(2 * _ROUND_THE_TABLE):
            asleep = pair.board.asleep_ms
            pair.wait(40 + step)
            if pair.board.asleep_ms > asleep:
                pair.fail("the solver rested too soon for its steps to be timed")
            pair.press(button)
            if pair.differences():
                pair.fail("the picture is not the simulator's")


def after_a_long_game(pair: Pair) -> None:
    """A resume replays the history to check it, so it is slowest when the undo ring is full."""
    pair.deal(1)
    pair.play("6a 6b 7b 76")
    while pair.script.game.moves <= CAPACITY:
        pair.play("6c c6")
    pair.let_it_save()
    pair.power_on()


def _step_the_cursor(pair: Pair) -> None:
    with pair.timing("cursor"):
        pair.press(*2 * _ROUND_THE_TABLE)
        # Chance seldom makes a press meet a tick of the clock, so these are aimed at one.
        pair.patient = False
        for early in range(0, 24, 3):
            pair.wait(1000)
            patches = reversed(pair.board.patches)
            tick = next(patch for patch in patches if pictures.is_tick(patch)).began
            pair.wait(round((tick - early - pair.board.now) % 1000))
            pair.press("right")
        pair.patient = True


def _move_cards(pair: Pair) -> None:
    for _ in range(12):
        pair.let_it_save()
        with pair.timing("known_hint"):
            pair.press("select")
        with pair.timing("frame"):
            pair.press("a")
    with pair.timing("frame"):
        pair.press("b", "b", "b")
        pair.play_well(8)
    erases, pair.patient = len(pair.board.erases), False
    for _ in range(3000):
        if len(pair.board.erases) > erases:
            with pair.timing("cursor_saving"):
                pair.press("right")
            break
        pair.wait(1)
    pair.patient = True
