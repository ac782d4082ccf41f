"""Reads and replaces the saves of a data folder or a handheld's drive, outside the game."""

import secrets
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from firmware.saves.reader import load
from firmware.saves.state import RECORD_SIZE, State, encode
from firmware.saves.stores import GAP, RING_NAME, RING_SIZE, SMALL_RING_SIZE, STRIDE
from host_sim.saves.folder_store import RingImage, prepare_ring, write_slot


class Condition(Enum):
    INTACT = auto()
    GAME_DAMAGED = auto()  # All else was read, and the game is back at its start.
    DAMAGED = auto()
    FOREIGN = auto()  # not this game's file
    NEWER = auto()  # A newer version wrote the newest record.
    BLANK = auto()  # Nothing has been saved.


@dataclass(frozen=True)
class Saved:
    """`state` is what the game would start with, or None if that is a first start."""

    condition: Condition
    state: State | None = None


def read_folder(folder: Path) -> Saved:
    """What a data folder or a drive holds. Nothing there is created, locked or changed."""
    try:
        return _read_ring((folder / RING_NAME).read_bytes())
    except FileNotFoundError:
        return Saved(Condition.BLANK)


def read_backup(contents: bytes) -> Saved:
    """What a file from `backup_bytes`, or a copy of the ring, holds."""
    if contents.startswith(b"PFCS"):
        whole_size, contents = GAP + RECORD_SIZE, bytes(GAP) + contents
    else:
        whole_size = SMALL_RING_SIZE if len(contents) == SMALL_RING_SIZE else RING_SIZE
    saved = _read_ring(contents)
    if len(contents) == whole_size or saved.condition is Condition.FOREIGN:
        return saved
    # A ring that was cut short may have lost its newest record.
    return Saved(Condition.FOREIGN if saved.condition is Condition.BLANK else Condition.DAMAGED)


def backup_bytes(state: State) -> bytes:
    """The State as one record."""
    record = bytearray(RECORD_SIZE)
    encode(state, 1, 0, record)
    return bytes(record)


def write_folder(folder: Path, state: State) -> None:
    """Make this the State of the next start, whatever the ring and a handheld's nvm hold.

    For a data folder, hold `host_sim.saves.folder_store.folder_lock`. Raises OSError.
    """
    path = folder / RING_NAME
    is_small = path.is_file() and path.stat().st_size == SMALL_RING_SIZE
    if not is_small:
        prepare_ring(path)
    ring, record = RingImage(path.read_bytes()), bytearray(RECORD_SIZE)
    ring.slots //= 2 if is_small else 1
    load([ring], State(), record)
    # Records that are refused count too: the newest whole one gives the ring its stamp.
    starts = range(GAP, RING_SIZE, STRIDE)
    numbers = (int.from_bytes(ring.contents[at + 6 : at + 10], "little") for at in starts)
    sequence = max((number for number in numbers if number < 2**29), default=0)
    # Random, because the stamp must differ from one in nvm that cannot be seen from here.
    stamp = 1 + secrets.randbelow(2**30 - 1)
    # Twice, so that damage to one record does not bring back what was replaced.
    for copy in (1, 2):
        encode(state, sequence + copy, stamp, record)
        write_slot(path, (ring.best + copy) % ring.slots, record)


def shortened_ring(contents: bytes) -> bytes:
    """The small ring, whose newest record is this ring's."""
    ring = RingImage(contents)
    load([ring], State(), bytearray(RECORD_SIZE))
    short, start = bytearray(ring.contents[:SMALL_RING_SIZE]), GAP + ring.best * STRIDE
    if start >= SMALL_RING_SIZE:
        short[GAP : GAP + RECORD_SIZE] = ring.contents[start : start + RECORD_SIZE]
    return bytes(short)


def _read_ring(contents: bytes) -> Saved:
    state = State()
    found = load([RingImage(contents)], state, bytearray(RECORD_SIZE))
    if found.is_newer:
        return Saved(Condition.NEWER, state if found.has_game else None)
    if found.has_game:
        return Saved(Condition.GAME_DAMAGED if found.damage else Condition.INTACT, state)
    if not any(contents):
        return Saved(Condition.BLANK)
    ours = any(contents.startswith(b"PFCS", at) for at in range(GAP, RING_SIZE, STRIDE))
    return Saved(Condition.DAMAGED if ours else Condition.FOREIGN)
