"""Records taken apart and put together from the tables of docs/saves.md, not by our code."""

import struct
import zlib
from pathlib import Path

from firmware.saves.state import encode
from host_sim.saves.records import Condition, read_backup

SAMPLE_1, SAMPLE, SAMPLE_3 = (
    bytes.fromhex(Path(__file__).with_name(f"format-{version}.hex").read_text())
    for version in (1, 2, 3)
)
HEAD = {"version": (4, 2), "sequence": (6, 4), "stamp": (10, 4), "deal": (16, 8), "cells": (24, 1)}
HEAD["opening"] = 25, 39
PLAY = {"moves": (0, 4), "size": (4, 2), "done": (6, 2), "verdict": (8, 1), "position": (9, 39)}
PLAY |= {f"entry{index}": (48 + 2 * index, 2) for index in range(8)}


def slot_offset(slot):
    return 4096 + 5120 * slot


def encoded(state, sequence=1):
    record = bytearray(b"\xff" * 1024)
    encode(state, sequence, 0, record)
    return record


def opened(record):
    """The State in a record, or None unless all of it is good."""
    saved = read_backup(bytes(record))
    return saved.state if saved.condition is Condition.INTACT else None


def play_offset(record):
    return int.from_bytes(record[14:16], "little")


def sealed(record):
    return bytearray(record[:1020] + struct.pack("<I", zlib.crc32(record[:1020])))


def forged(record, **changes):
    """With these parts changed, and checksums that fit. Any other name is a field's."""
    record, end = bytearray(record), play_offset(record)
    head, play, fields = record[:64], record[end:1020], {}
    at = 64
    while at < end - 4:
        fields[record[at]] = record[at + 2 : at + 2 + record[at + 1]]
        at += 2 + record[at + 1]
    for name, value in changes.items():
        if name in HEAD or name in PLAY:
            part, (start, size) = (head, HEAD[name]) if name in HEAD else (play, PLAY[name])
            data = value if isinstance(value, bytes) else value.to_bytes(size, "little")
            part[start : start + size] = data
        elif value is None:
            del fields[zlib.crc32(name.encode()) >> 24]
        else:
            data = value.to_bytes(4, "little") if isinstance(value, int) else bytes(value)
            fields[zlib.crc32(name.encode()) >> 24] = data
    head += b"".join(bytes([tag, len(data)]) + data for tag, data in fields.items())
    head[14:16] = struct.pack("<H", len(head) + 4)
    return sealed((head + struct.pack("<I", zlib.crc32(head)) + play).ljust(1024, b"\0"))


def in_format_1(state, sequence=1):
    """What the first release wrote for a game with four cells."""
    game, history = state.game, state.game.history
    flags = state.helped | state.play_counted << 1 | state.win_counted << 2
    numbers = game.deal or 0, game.moves, state.seconds, flags
    record = struct.pack("<4sHIQIIB", b"PFCS", 1, sequence, *numbers) + state.settings[:9]
    record += struct.pack("<HH", history.size, history.done) + game.opening + game.position
    record += struct.pack("<7I", *state.statistics[:7])
    record += struct.pack(f"<{history.size}H", *map(history.entry, range(history.size)))
    return sealed(record.ljust(1024, b"\0"))
