"""Positions and moves as text. Never loaded during play."""

from engine.notation.moves import IllegalMove, write_move
from engine.notation.playing import replay
from engine.notation.positions import read_position, write_position
from engine.notation.text import SIZE_LIMIT, NotationError

__all__ = [
    "SIZE_LIMIT",
    "IllegalMove",
    "NotationError",
    "read_position",
    "replay",
    "write_move",
    "write_position",
]
