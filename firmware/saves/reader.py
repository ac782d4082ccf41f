"""Finds the newest good record, and accepts only a game that could have been played.

Loaded at start and after a crash, then released.
"""

from array import array
from struct import unpack_from

from engine import const
from engine.cards import fits
from engine.deals import LAST_DEAL, deal
from engine.history import AUTOMATIC, CAPACITY
from engine.position import shift
from engine.rules import check, is_won
from firmware.saves import record as layout
from firmware.saves.state import AUTOPLAY, DEFAULT_SETTINGS, SETTING_CHOICES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from firmware.saves.state import State

# Repeated from engine.position, so that the compiler can inline them.
_FLOOR = const(52)
_FIRST_CELL = const(8)
_HOME = const(12)
_MOST_DEALT = const(7)

_HELPED = const(1)
_PLAY_COUNTED = const(2)
_WIN_COUNTED = const(4)
# No counter gets here in a lifetime, and anything larger allocates on the handheld.
_LARGEST = const(0x3FFFFFFF)


def load(
    stores: "Sequence[Any]", state: "State", record: bytearray
) -> tuple[bool, int, bool, bool, str]:
    """Fill the State from the stores.

    Returns whether it did, the highest sequence number, whether a newer version has saved
    since, whether damage is the cause of a fresh start, and what to tell the player.
    """
    found = []
    damaged = False
    for index, store in enumerate(stores):
        latest = -1
        for slot in range(store.slots):
            if not store.read(slot, record):
                break
            magic, version, sequence = unpack_from(layout.HEADER, record)
            if _is_whole(record) and sequence <= _LARGEST:
                found.append((sequence, version, index, slot))
                if sequence > latest:
                    latest = sequence
                    store.resume_after(slot)
            elif magic == layout.MAGIC or not (store.scarce or magic == b"\0\0\0\0"):
                # A new ring is all zeros, but nvm may hold whatever another program left.
                damaged = True
    found.sort(reverse=True)
    highest = found[0][0] if found else 0
    newer = False
    for _, version, index, slot in found:
        store = stores[index]
        if version > layout.VERSION:
            newer = True
        elif store.read(slot, record) and decode(record, state):
            store.resume_after(slot)
            return True, highest, newer, False, ""
        else:
            damaged = True
    if newer:
        return False, highest, True, False, ""
    if damaged:
        return False, highest, False, True, "The saved game was damaged. Starting fresh."
    # A cut can leave a scarce store as blank as on the first day.
    unsure = any(store.scarce for store in stores)
    return False, 0, False, False, "No saved game was found. Starting fresh." if unsure else ""


def keep(state: "State", record: bytearray) -> bool:
    """Whether a State that a crash interrupted is still wholly valid."""
    try:
        layout.encode(state, 0, record)
    except Exception:  # any field may hold anything
        return False
    return decode(record, state)


def reset(state: "State") -> None:
    """Make the State that of a first start, in the same buffers."""
    state.begin(1)
    state.reset_statistics()
    state.settings[:] = DEFAULT_SETTINGS
    state.game.autoplay = bool(DEFAULT_SETTINGS[AUTOPLAY])


def decode(record: bytearray, state: "State") -> bool:
    """Fill the State from a record, or return False and leave it as it was. Never raises."""
    if not _is_whole(record) or unpack_from(layout.HEADER, record)[1] != layout.VERSION:
        return False
    number, moves, seconds, flags, settings, size, done, opening, position = unpack_from(
        layout.BODY, record, layout.BODY_AT
    )
    statistics = list(unpack_from("<7I", record, layout.STATISTICS_AT))
    if not done <= size <= CAPACITY or max(moves, seconds, max(statistics)) > _LARGEST:
        return False
    entries = unpack_from("<" + str(size) + "H", record, layout.HISTORY_AT) if size else ()
    if not (
        all(choice < SETTING_CHOICES[index] for index, choice in enumerate(settings))
        and (_is_position(opening) if number == 0 else number <= LAST_DEAL)
        and (number == 0 or deal(number) == opening)
        and _is_position(position)
        and _counts_agree(statistics, flags, number, is_won(position))
        and _replays(opening, position, entries, done, moves)
    ):
        return False
    game = state.game
    game.deal = number or None
    game.opening = opening
    game.position[:] = position
    game.moves = moves
    game.autoplay = bool(settings[AUTOPLAY])
    history = game.history
    history.clear()
    for entry in entries:
        history.record(entry)
    history.done = done
    state.settings[:9] = settings
    state.statistics[:7] = array("I", statistics)
    state.seconds = seconds
    state.helped = bool(flags & _HELPED)
    state.play_counted = bool(flags & _PLAY_COUNTED)
    state.win_counted = bool(flags & _WIN_COUNTED)
    return True


def _is_whole(record: bytearray) -> bool:
    if len(record) != layout.SIZE or record[:4] != layout.MAGIC:
        return False
    return layout.is_intact(record, unpack_from("<I", record, layout.CHECKSUM_AT)[0])


def _counts_agree(statistics: list[int], flags: int, number: int, is_over: bool) -> bool:
    played, won, unhelped, streak, best_streak, best_seconds, fewest_moves = statistics
    if not (unhelped <= won <= played and streak <= best_streak <= won):
        return False
    if (won and not best_streak) or (unhelped and not (best_seconds and fewest_moves)):
        return False
    if not unhelped and (best_seconds or fewest_moves):
        return False
    counted = flags & ~_HELPED
    if number == 0:
        return counted == 0
    if counted == _PLAY_COUNTED | _WIN_COUNTED:
        return True  # the statistics may have been reset since
    return not is_over and (counted == 0 or (counted == _PLAY_COUNTED and played > won))


def _is_position(position: "bytes | bytearray") -> bool:
    """Whether each card is in exactly one pile, in an order that the pile allows."""
    placed = 0
    for pile in range(16):
        cards: list[int] = []
        card = position[_FLOOR + pile]
        while card < _FLOOR and len(cards) < _FLOOR:
            cards.append(card)
            card = position[card]
        # Piles that end on their own floors can neither loop nor share a card.
        if card != _FLOOR + pile:
            return False
        placed += len(cards)
        cards.reverse()
        if pile >= _HOME:
            if cards != [4 * rank + pile - _HOME for rank in range(len(cards))]:
                return False
        elif pile >= _FIRST_CELL and len(cards) > 1:
            return False
        elif not all(fits(card, position[card]) for card in cards[_MOST_DEALT:]):
            return False
    return placed == _FLOOR


def _replays(
    opening: bytes, position: bytes, entries: "Sequence[int]", done: int, moves: int
) -> bool:
    """Whether the history is legal play that passes through the position, in whole steps."""
    table = bytearray(position)
    # Unchecked, as a bad entry can only scramble the table, and the replay finds that out.
    for index in range(done - 1, -1, -1):
        entry = entries[index]
        shift(table, entry >> 4 & 15, entry & 15, entry >> 8 & 15)
        if entry < AUTOMATIC:
            moves -= 1
    # Any moves left over are steps that the undo ring has dropped.
    if moves < 0 or not (_follows(opening, table) if moves else table == opening):
        return False
    for index, entry in enumerate(entries):
        source, target, count = entry & 15, entry >> 4 & 15, entry >> 8 & 15
        if entry >= AUTOMATIC:
            if entry >= 2 * AUTOMATIC or target < _HOME or index == 0 or index == done:
                return False
        if check(table, source, target, count) != count:
            return False
        if target >= _HOME and target != _HOME + (table[_FLOOR + source] & 3):
            return False
        shift(table, source, target, count)
        if index + 1 == done and table != position:
            return False
    return True


def _follows(opening: bytes, table: bytearray) -> bool:
    """Whether the table shows nothing that moves from the opening could not have made."""
    if not _is_position(table):
        return False
    for pile in range(_FIRST_CELL):
        # A card that does not fit was dealt there, and so was all that lies beneath it.
        dealt = False
        card = table[_FLOOR + pile]
        while card < _FLOOR:
            base = table[card]
            dealt = dealt or (base < _FLOOR and not fits(card, base))
            if dealt and opening[card] != base:
                return False
            card = base
    for home in range(_FLOOR + _HOME, _FLOOR + 16):
        if opening[home] < _FLOOR and not opening[home] <= table[home] < _FLOOR:
            return False
    return True
