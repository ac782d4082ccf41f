"""Finds the newest good record, and accepts only a game that could have been played.

Loaded at start and after a crash, then released.
"""

from array import array
from binascii import crc32
from struct import unpack_from

from engine import const
from engine.cards import fits
from engine.deals import LAST_DEAL
from engine.history import AUTOMATIC, CAPACITY, decode, revert
from engine.packing import pack
from engine.position import FIRST_CELL, FLOOR, HOME, SIZE, shift
from engine.rules import check
from engine.unpacking import unpack
from firmware.loader import release
from firmware.saves.state import (
    AUTOPLAY,
    CHECKSUM_AT,
    DEFAULT_SETTINGS,
    FIELDS,
    FIELDS_AT,
    FORMAT,
    HEAD,
    PLAY,
    PLAY_SIZE,
    SETTING_CHOICES,
    UNCOUNTED,
    WHOLE,
    State,
    encode,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from firmware.device import Records

    # The position, the count of moves, `done`, the oldest verdict and the history's entries.
    Played = tuple[bytearray, int, int, int, "array[int]"]

# No counter gets here in a lifetime, and anything larger allocates on the handheld.
_LARGEST = const(0x3FFFFFFF)


class Found:
    """What the stores held."""

    has_game = False  # whether a record was read
    damage = ""  # what to tell the player of it
    is_newer = False  # whether a newer version has saved since
    is_scarce = False  # whether the record came from a scarce store
    sequence = stamp = 0  # from which saving goes on


def load(stores: "Sequence[Records]", state: State, record: bytearray) -> Found:
    """Fill the State from the stores, or else make it that of a first start."""
    found = Found()
    used = False
    queue = []
    highest = 0
    stamp = -1
    header = bytearray(10)
    for index, store in enumerate(stores):
        slots = []
        for slot in range(store.slots):
            if not store.read(slot, header):
                break
            magic, _, sequence = unpack_from("<4sHI", header)
            if magic == b"PFCS" and sequence <= _LARGEST:
                slots.append((sequence, index, slot))
            # A new ring is all zeros, but nvm may hold whatever another program left.
            if magic == b"PFCS" or (magic != b"\0\0\0\0" and not store.scarce):
                used = True
        slots.sort(reverse=True)
        # What is newer than the store's newest whole record was torn by a power cut.
        for at, (sequence, _, slot) in enumerate(slots):
            if store.read(slot, record) and crc32(record) == WHOLE:
                store.best = slot
                slots = slots[at:]
                highest = max(highest, sequence)
                if stamp < 0:
                    stamp = _stamp(record)
                break
        queue += slots
    queue.sort(reverse=True)

    saved = play = None
    for sequence, index, slot in queue:
        store = stores[index]
        # A restore gives the ring a new stamp, which ends all that was saved before it.
        if not store.read(slot, record) or (stamp >= 0 and stamp != _stamp(record)):
            continue
        if unpack_from("<H", record, 4)[0] > FORMAT and crc32(record) == WHOLE:
            found.is_newer = found.is_newer or not saved
            continue
        head = _read_head(record)
        if not head:
            continue
        if not saved:
            saved, found.is_scarce, stamp = head, store.scarce, _stamp(record)
            highest = max(highest, sequence)
        elif head.game.opening != saved.game.opening or head.statistics != saved.statistics:
            break  # Only an earlier save of the same game can stand in for a damaged one.
        play = _read_play(record, head)
        if play or head is saved:
            store.best = slot
        if play:
            break
    fill(state, saved or State(), play)
    if used and not (play or found.is_newer):
        found.damage = "The saved game was damaged. "
        found.damage += "It starts again. Your statistics are safe." if saved else "Starting fresh."
    found.has_game, found.sequence, found.stamp = bool(saved), highest, max(stamp, 0)
    return found


def keep(state: State, record: bytearray) -> bool:
    """Whether a State that a crash interrupted is still valid."""
    try:
        sequence, stamp = unpack_from("<II", record, 6)
        encode(state, sequence, stamp, record)
    except Exception:  # Any field may hold anything.
        return False
    saved = _read_head(record)
    play = saved and _read_play(record, saved)
    if saved and play:
        fill(state, saved, play)
    return bool(play)


def _stamp(record: bytearray) -> int:
    version, _, stamp = unpack_from("<HII", record, 4)
    return stamp if version > 1 else 0


def _read_head(record: bytearray) -> "State | None":
    """A new State with the record's fields, and its game at the start."""
    if unpack_from("<H", record, 4)[0] == 1 and crc32(record) == WHOLE:
        from firmware.saves.format_1 import upgrade

        release("firmware.saves.format_1")
        upgrade(record)
    _, version, _, _, end, number, cells, opening = unpack_from(HEAD, record)
    if not 2 <= version <= FORMAT or not FIELDS_AT < end <= CHECKSUM_AT - PLAY_SIZE:
        return None
    if crc32(memoryview(record)[:end]) != WHOLE:
        return None
    tagged = {}
    at = FIELDS_AT
    while at < end - 4:
        start = at + 2
        tag, at = record[at], start + record[at + 1]
        tagged[tag] = record[start:at]
    if at != end - 4:
        return None

    # A newer release may have more fields, longer ones, and more choices for a setting.
    state = State()
    for name in FIELDS:
        value, data = getattr(state, name), tagged.get(FIELDS[name])
        if data is None:
            continue
        if isinstance(value, (bool, int)):
            count = int.from_bytes(data, "little")
            if count <= _LARGEST:
                setattr(state, name, count > 0 if isinstance(value, bool) else count)
        elif isinstance(value, bytearray):
            value[:] = data[: len(value)] + value[len(data) :]
        elif not _read_counts(value, data, version):
            return None
    if version == 2:  # Its game gets today's par, and its counted moves from its history.
        state.free_moves = UNCOUNTED
        state.par = state.par if state.win_counted else 0
    for index, choices in enumerate(SETTING_CHOICES):
        if state.settings[index] >= choices:
            state.settings[index] = DEFAULT_SETTINGS[index]
    if state.stage > 2 * len(state.stars):
        state.stage = 0
    try:
        if number > LAST_DEAL:
            raise ValueError
        state.game.begin(unpack(opening, cells))
        state.game.deal = number or None
    except ValueError:
        # The game stays that of a first start, and so must all that describes it.
        state.seconds = state.par = state.stage = state.final_moves = 0
        state.one_try = False
        state.numbered = state.helped = state.play_counted = state.win_counted = False
        record[-1] ^= 1  # _read_play must not lay these moves on that deal
    return state


def _read_counts(counts: "array[int]", data: bytearray, version: int) -> bool:
    """False if one is impossible. Format 2 gave each four bytes."""
    index = count = bits = 0
    for byte in data:
        count |= (byte if version == 2 else byte & 127) << bits
        bits += 8 if version == 2 else 7
        if bits == 32 if version == 2 else byte < 128:
            if count > _LARGEST:
                return False
            if index < len(counts):
                counts[index] = count
            index, count, bits = index + 1, 0, 0
    return True


def _read_play(record: bytearray, state: State) -> "Played | None":
    """The position and its history, if they are legal play from the State's opening."""
    at = unpack_from(HEAD, record)[4]
    moves, size, done, verdict, packed = unpack_from(PLAY, record, at)
    at += PLAY_SIZE
    if crc32(record) != WHOLE or moves > _LARGEST or verdict > 7:
        return None
    if not done <= size <= min(CAPACITY, (CHECKSUM_AT - at) // 2):
        return None
    entries = array("H", record[at : at + 2 * size])
    opening = state.game.position
    dropped = moves
    for index in range(done):
        if not entries[index] & AUTOMATIC:
            dropped -= 1
    try:
        position = unpack(packed, state.game.cells)
        table = bytearray(position if dropped else opening)
        if dropped:
            # Unchecked, as a bad entry can only scramble the table, and that is found out.
            for index in range(done - 1, -1, -1):
                revert(table, entries[index])
            if dropped < 0 or unpack(pack(table), state.game.cells) != table:
                return None
            if not _follows(opening, table):
                return None
    except (ValueError, IndexError):
        return None
    if not done and table != position:
        return None
    for index, entry in enumerate(entries):
        source, target, count = decode(entry)
        if entry & AUTOMATIC and (target < HOME or index == 0 or index == done):
            return None
        if check(table, source, target, count) != count:
            return None
        if target >= HOME and target != HOME + (table[FLOOR + source] & 3):
            return None
        shift(table, source, target, count)
        if index + 1 == done and table != position:
            return None
    return position, moves, done, verdict, entries


def _follows(opening: bytearray, table: bytearray) -> bool:
    """Whether the table shows nothing that moves from the opening could not have made."""
    for pile in range(FIRST_CELL):
        # A card that does not fit was dealt there, and so was all that lies beneath it.
        dealt = False
        card = table[FLOOR + pile]
        while card < FLOOR:
            base = table[card]
            dealt = dealt or (base < FLOOR and not fits(card, base))
            if dealt and opening[card] != base:
                return False
            card = base
    for home in range(FLOOR + HOME, SIZE):
        if opening[home] < FLOOR and not opening[home] <= table[home] < FLOOR:
            return False
    return True


def fill(state: State, saved: State, play: "Played | None") -> None:
    """Copy into the State's own buffers, to which other parts hold references."""
    for name in FIELDS:
        value = getattr(saved, name)
        if isinstance(value, (bool, int)) or type(getattr(state, name)) is not type(value):
            setattr(state, name, value)
        else:
            getattr(state, name)[:] = value
    game = state.game
    game.begin(saved.game.position)
    game.deal = saved.game.deal
    game.autoplay = bool(state.settings[AUTOPLAY])
    if play:
        game.position[:], game.moves, done, verdict, entries = play
        history = game.history
        history.judge(0, verdict)
        for entry in entries:
            history.record(entry)
        history.done = done
    if state.free_moves > game.moves:
        state.free_moves = game.count_free()
        if state.win_counted and not state.final_moves:
            state.final_moves = game.moves - state.free_moves
