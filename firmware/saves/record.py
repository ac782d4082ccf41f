"""Writes the State as one record of two drive sectors. docs/saves.md describes the format.

    0       4         6          10      204       844     1020
    [ magic ][ version ][ sequence ][ body ][ history ][ zeros ][ CRC-32 ]

Every later version keeps the size and all but the middle three fields, so that this one can
recognise its records and leave them alone.
"""

from binascii import crc32
from struct import pack_into, unpack_from

from engine import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.saves.state import State

SIZE = const(1024)
MAGIC = b"PFCS"
VERSION = const(1)
HEADER = "<4sHI"
BODY_AT = const(10)
# Deal, moves, seconds, flags, settings, history size and done, opening, position.
BODY = "<QIIB9sHH68s68s"
STATISTICS_AT = const(176)
HISTORY_AT = const(204)
CHECKSUM_AT = const(1020)


def encode(state: "State", sequence: int, record: bytearray) -> None:
    game = state.game
    history = game.history
    pack_into("1024s", record, 0, b"")  # a string is padded with zeros
    pack_into(HEADER, record, 0, MAGIC, VERSION, sequence)
    pack_into(
        BODY,
        record,
        BODY_AT,
        game.deal or 0,
        game.moves,
        state.seconds,
        state.helped | state.play_counted << 1 | state.win_counted << 2,
        state.settings[:9],
        history.size,
        history.done,
        game.opening,
        game.position,
    )
    pack_into("<7I", record, STATISTICS_AT, *state.statistics[:7])
    entry = history.entry
    for index in range(history.size):
        pack_into("<H", record, HISTORY_AT + 2 * index, entry(index))
    pack_into("<I", record, CHECKSUM_AT, checksum(record))


def checksum(record: bytearray) -> int:
    return crc32(memoryview(record)[:CHECKSUM_AT])


def is_intact(record: bytearray, expected: int) -> bool:
    """Whether the record both has this checksum and ends with it."""
    return bool(checksum(record) == expected == unpack_from("<I", record, CHECKSUM_AT)[0])
