"""How many cards each move to an empty column takes, where a list does not say.

Programs differ: some move the longest run, some one card more than there are empty cells, and
some one card. So if the usual lengths do not play, every length is followed, move by move.
"""

from engine.game import Game
from engine.notation.moves import ONE_CARD
from engine.notation.text import NotationError, counted
from engine.position import FIRST_CELL, top
from engine.rules import check, is_won

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.notation.moves import Move

    # A position, and the lengths that led to it: (index, count, the earlier ones), or None.
    Reading = tuple[bytes, Any]

# Published solutions need up to about 100 readings at once.
_MOST_READINGS = 500
_MOST_TRIES = 50_000
_TOO_MANY = "Too many moves to an empty column lack a count to try them all: write them as 18v2."


def usual_count(position: bytearray, move: "Move") -> int:
    """The count to give `Game.move`."""
    _, _, target, count = move
    return int(top(position, target) < 0) if count == ONE_CARD else count


def find_lengths(game: Game, moves: "list[Move]") -> tuple[dict[int, int], bool]:
    """Counts by the index of their move, and whether all the moves play with them.

    If they cannot all play, the counts are those that get furthest. The game is not changed.
    """
    trial = Game(game.position, game.autoplay)
    if _play_as_usual(trial, moves):
        return {}, True
    readings: list[Reading] = [(bytes(game.position), None)]
    tries = 0
    dropped = False
    for index, move in enumerate(moves):
        if tries >= _MOST_TRIES:
            # The likeliest reading goes on alone, to its end or to an illegal move.
            trial.position[:] = readings[0][0]
            plays = _play_as_usual(trial, moves[index:])
            if plays and not is_won(trial.position):
                raise NotationError(_TOO_MANY)
            return _counts(readings[0]), plays
        following = _follow(trial, readings, index, move)
        if not following:
            return _counts(readings[0]), False
        tries += len(following) - 1
        dropped |= len(following) > _MOST_READINGS
        readings = following[:_MOST_READINGS]
    for reading in readings:
        if is_won(bytearray(reading[0])):
            return _counts(reading), True
    if len(readings) > 1:
        raise _ambiguous(moves, _counts(readings[0]), _counts(readings[1]))
    if dropped:
        raise NotationError(_TOO_MANY)
    return _counts(readings[0]), True


def _play_as_usual(trial: Game, moves: "list[Move]") -> bool:
    return all(trial.move(move[1], move[2], usual_count(trial.position, move)) for move in moves)


def _follow(trial: Game, readings: "list[Reading]", index: int, move: "Move") -> "list[Reading]":
    """The distinct positions after one more move, the likeliest first."""
    _, source, target, written = move
    position = trial.position
    seen = set()
    following = []
    for before, choices in readings:
        position[:] = before
        counts = [usual_count(position, move)]
        if written <= 0 and max(source, target) < FIRST_CELL and top(position, target) < 0:
            counts = list(range(check(position, source, target), 0, -1))
            if written == ONE_CARD:
                counts = counts[-1:] + counts[:-1]
        for count in counts:
            position[:] = before
            if trial.move(source, target, count) and bytes(position) not in seen:
                after = bytes(position)
                seen.add(after)
                following.append((after, (index, count, choices) if len(counts) > 1 else choices))
    return following


def _counts(reading: "Reading") -> dict[int, int]:
    counts = {}
    choices = reading[1]
    while choices:
        index, count, choices = choices
        counts[index] = count
    return counts


def _ambiguous(moves: "list[Move]", one: dict[int, int], other: dict[int, int]) -> NotationError:
    index = min([index for index in one if other.get(index, one[index]) != one[index]])
    word = moves[index][0]
    return NotationError(
        "Move %d (%s) may take %s or %d, which end in different positions: write %sv%x or %sv%x."
        % (
            index + 1,
            word,
            counted(one[index], "card"),
            other[index],
            word,
            one[index],
            word,
            other[index],
        )
    )
