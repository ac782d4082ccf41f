"""Rewrites a record of the first release in today's format. Loaded only when one is found."""

from struct import unpack_from

from engine import const
from engine.deals import deal
from engine.history import CAPACITY
from engine.packing import pack
from engine.unpacking import unpack
from firmware.saves.state import (
    BEST_STREAK,
    BEST_UNAIDED_STREAK,
    STREAK,
    UNAIDED_STREAK,
    UNCOUNTED,
    WON,
    WON_WITHOUT_HELP,
    State,
    encode,
)

# The sequence number, deal, moves, seconds, flags, settings, the history's size and `done`, and
# the opening and present positions, which were not packed.
_BODY = "<IQIIB9sHH68s68s"
_BODY_AT = const(6)
_STATISTICS_AT = const(176)
_HISTORY_AT = const(204)


def upgrade(record: bytearray) -> None:
    """In place. The reader then judges the result as it does any other record."""
    sequence, number, moves, seconds, flags, settings, size, done, opening, position = unpack_from(
        _BODY, record, _BODY_AT
    )
    state = State()
    state.settings[: len(settings)] = settings
    totals = state.statistics
    for index, count in enumerate(unpack_from("<7I", record, _STATISTICS_AT)):
        totals[index] = count
    # Which wins had help was not kept, so the unaided streaks are known only if none had.
    if totals[WON_WITHOUT_HELP] == totals[WON]:
        totals[UNAIDED_STREAK] = totals[STREAK]
        totals[BEST_UNAIDED_STREAK] = totals[BEST_STREAK]
    game = state.game
    whole = False
    try:
        game.begin(deal(number) if number else unpack(pack(opening)))
        game.deal = number or None
        state.seconds, state.free_moves = seconds, UNCOUNTED
        state.helped = bool(flags & 1)
        state.play_counted = bool(flags & 2)
        state.win_counted = bool(flags & 4)
        game.position[:] = unpack(pack(position))
        whole = game.opening == opening and game.position == position and done <= size <= CAPACITY
    except ValueError:
        pass
    if whole:
        game.moves = moves
        for index in range(size):
            game.history.record(unpack_from("<H", record, _HISTORY_AT + 2 * index)[0])
        game.history.done = done
    encode(state, sequence, 0, record)
    if not whole:
        record[-1] ^= 1  # The last checksum tells the reader that the game is damaged.
