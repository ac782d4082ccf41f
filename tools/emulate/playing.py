"""Whole games at a person's rhythm. Nothing keeps clear of saves, or of the solver's work."""

from engine.history import decode
from tools.emulate.log import Log
from tools.emulate.pair import Pair

# Each is followed by the next deal. The book has no line for the second, so the solver finds one.
_DEALS = (617, 998889)
_LEAST_PRESSES = 1000
_BETWEEN_MOVES_MS = (500, 4000)
# Out of twenty moves, how many follow a hint, a look at the menu, and a wrong move that is undone.
_HABITS = ["hint"] * 2 + ["menu"] + ["wrong move"] * 2 + [""] * 15


def play_games(pair: Pair, log: Log) -> None:
    pair.power_on()
    pair.pick("Just play")
    for share, number in enumerate(_DEALS, 1):
        pair.deal(number)
        with pair.timing("play", patient=False):
            games = 0
            while games < 2 or len(log.times("play")) < _LEAST_PRESSES * share / len(_DEALS):
                _win(pair)
                pair.pick("Next deal")
                _look_around(pair)
                games += 1


def _win(pair: Pair) -> None:
    while pair.screen == "table":
        _think(pair)
        if "Finish" in pair.message:
            pair.tap("a")
            continue
        habit = pair.chance.choice(_HABITS)
        if habit == "hint":
            pair.tap("select").settle()
            pair.tap("a")
            continue
        if habit == "menu":
            pair.tap("start down down up b")
        if habit == "wrong move":
            _go_wrong(pair)
        pair.move(*decode(pair.script.app.play.advisor.line()[0]))
    _think(pair)


def _go_wrong(pair: Pair) -> None:
    """Put a card wherever it first offers to go, look at the result, and take it back."""
    moves = pair.moves_made
    pair.tap("right a")
    if pair.at_cursor("targets"):
        pair.tap("a")
    if pair.moves_made > moves:
        if pair.screen == "table":
            _look_around(pair)
        pair.tap("b")
        _look_around(pair)


def _look_around(pair: Pair) -> None:
    """These presses meet the solver at work. It then finishes, so that both find the same line."""
    pair.tap("right left left").settle()


def _think(pair: Pair) -> None:
    pair.wait(pair.chance.randint(*_BETWEEN_MOVES_MS))
