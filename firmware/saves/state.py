"""All that outlives a power cut, and the record that holds it. docs/saves.md gives the format.

[ header ][ deal, cells, opening ][ fields ][ CRC ][ moves, position ][ history ][ CRC ]

The first CRC covers all before it, so the statistics outlive damage to the game.
"""

from array import array
from binascii import crc32
from struct import pack_into

from engine import const
from engine.game import Game
from engine.history import AUTOMATIC
from engine.packing import pack

# Indexes into State.settings.
AUTOPLAY = const(0)
GUIDE = const(1)
WINNABLE_MARK = const(2)
WINNABLE_DEALS = const(3)
FOUR_COLOURS = const(4)
SPEED = const(5)  # 0 no animation, 1 slow, 2 normal, 3 fast
CLOCK = const(6)
BRIGHTNESS = const(7)  # 0 to 4
SOUND = const(8)
DIM = const(9)  # 0 to 3: after 1, 2, 5 or 10 minutes
GRADE = const(10)  # of new games: 0 easy to 3 expert
CELLS = const(11)  # of new games

DEFAULT_SETTINGS = b"\1\0\1\1\0\2\1\3\0\0\0\4"
SETTING_CHOICES = b"\2\2\2\2\2\4\2\5\2\4\4\5"

# Indexes into State.statistics. The best time and fewest moves are 0 until there is one.
PLAYED = const(0)
WON = const(1)
WON_WITHOUT_HELP = const(2)
STREAK = const(3)
BEST_STREAK = const(4)
BEST_SECONDS = const(5)
FEWEST_MOVES = const(6)
UNAIDED_STREAK = const(7)
BEST_UNAIDED_STREAK = const(8)
ENDED_BY_GRADE = const(9)  # four counts of games won or left
WON_BY_GRADE = const(13)  # four counts
PUZZLES_SOLVED = const(17)
TRY_STREAK = const(18)
BEST_TRY_STREAK = const(19)
TRIES_DEALT = const(20)  # how far the series of One try has got. A reset leaves this last one
STATISTICS = const(21)

UNCOUNTED = const(0x3FFFFFFF)  # in place of the free moves: the reader then counts them
NO_PAR = const(255)  # The solver found no line from the start.

RECORD_SIZE = const(1024)
FORMAT = const(3)
# The magic, format, sequence number, stamp, offset of PLAY, deal, cells and packed opening.
HEAD = "<4sHIIHQB39s"
FIELDS_AT = const(64)
# The moves, the history's size and `done`, the oldest verdict and the packed position.
PLAY = "<IHHB39s"
PLAY_SIZE = const(48)
CHECKSUM_AT = const(1020)
# The CRC-32 of any bytes followed by their own CRC-32.
WHOLE = const(0x2144DF1C)

# Why a record was not written, besides the positive numbers of errno.
WRITE_FAILED = const(-1)
NEWER = const(-2)
BUSY = const(-3)
UNPLUGGED = const(-4)
WRONG_SIZE = const(-5)

# Dealing takes long integers, which are slow at power-on.
_DEAL_1 = const(
    b"\x03\x11\x32\x2c\x00\x35\x1d\x31\x0a\x04\x12\x0c\x07\x02\x2b\x27\x33"
    b"\x38\x3b\x28\x1e\x0b\x2f\x15\x3a\x1b\x39\x08\x2a\x0f\x0e\x25\x1f\x23"
    b"\x36\x22\x19\x10\x2e\x21\x37\x34\x0d\x01\x1a\x13\x2d\x26\x05\x29\x18"
    b"\x30\x17\x20\x06\x16\x14\x09\x1c\x24\x3c\x3d\x3e\x3f\x40\x41\x42\x43"
)


class State:
    """Each attribute is saved: a bool, an int from 0 to 2**30 - 1, a bytearray or an array.

    A record knows a field by its name, so to rename one is to lose what players have saved in it.
    """

    def __init__(self) -> None:
        self.game = Game(bytearray(_DEAL_1))
        self.game.deal = 1
        self.settings = bytearray(DEFAULT_SETTINGS)
        self.statistics = array("I", bytearray(4 * STATISTICS))
        self.stars = bytearray(50)  # four bits for each deal of the journey
        self.recent = bytearray(90)  # the last ten games, as firmware.play.tally writes them
        self.puzzles = bytearray(11)  # for each level, the next of its puzzles; then the level
        self.seconds = 0
        self.free_moves = 0  # those of the game's moves that do not count
        self.final_moves = 0  # its counted moves when it was won
        self.one_try = False  # whether it is the latest of that series
        self.par = 0  # 0 until it is known
        self.stage = 0  # the game's step of the journey, from 1; or 0
        self.numbered = False  # whether the player asked for this deal by its number
        self.from_file = False  # whether it was opened with its moves, and so does not count
        self.helped = False
        self.play_counted = False
        self.win_counted = False  # whether it has been scored. One try is, when it is lost too


# Each field's tag in a record. A test makes sure that no two are the same.
FIELDS = {name: crc32(name.encode()) >> 24 for name in State().__dict__ if name != "game"}


def is_secret(state: State) -> bool:
    """One try tells its deal's number only at the end."""
    return state.one_try and not state.win_counted


def encode(state: State, sequence: int, stamp: int, record: bytearray) -> None:
    pack_into("1024s", record, 0, b"")  # A string is padded with zeros.
    at = FIELDS_AT
    for name in FIELDS:
        value = getattr(state, name)
        start = end = at + 2
        if isinstance(value, int) or isinstance(value, bool):  # These differ on the device.
            while value:
                record[end] = value & 255
                value >>= 8
                end += 1
        elif isinstance(value, bytearray):
            end += len(value)
            record[start:end] = value
        else:
            for count in value:  # Seven bits a byte, and the eighth says that more follow.
                while count > 127:
                    record[end] = count & 127 | 128
                    count >>= 7
                    end += 1
                record[end] = count
                end += 1
        if end > start:
            record[at] = FIELDS[name]
            record[at + 1] = end - start
            at = end
    game = state.game
    play_at = at + 4
    deal, opening = game.deal or 0, pack(game.opening)
    pack_into(HEAD, record, 0, b"PFCS", FORMAT, sequence, stamp, play_at, deal, game.cells, opening)
    view = memoryview(record)
    pack_into("<I", record, at, crc32(view[:at]))

    # The history gets the room that the fields leave, and gives up whole steps if it must.
    history = game.history
    at = play_at + PLAY_SIZE
    first, last = 0, history.size
    while at + 2 * (last - first) > CHECKSUM_AT:
        if first < history.done:
            first += 1
            while first < history.done and history.entry(first) & AUTOMATIC:
                first += 1
        else:
            last = history.step_start(last)
    size, done, verdict = last - first, history.done - first, history.verdict(first)
    pack_into(PLAY, record, play_at, game.moves, size, done, verdict, pack(game.position))
    history.write(record, at, first, last)
    pack_into("<I", record, CHECKSUM_AT, crc32(view[:CHECKSUM_AT]))
