"""Watches the board's screen while it answers one press."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageChops

from tools.emulate import pictures
from tools.emulate.board import Board
from tools.emulate.pictures import Box

_POLL_MS = 4


@dataclass
class Answer:
    """Times are the board's."""

    last_pixel: float | None  # of the picture that came closest to the goal; None if none changed
    frame_ends: list[float]
    flickered: int  # pixels that changed more than once
    strays: int  # the most pixels, at any moment, that were of neither the old picture nor the new


def watch(
    board: Board,
    goal: Image.Image,
    longest: float,
    unsteady: Sequence[Box],
    button: str = "",
    held: int = 0,
) -> Answer:
    """Press the button, and run until the board shows the goal, apart from the unsteady boxes."""
    before, start = board.picture(), board.now
    first = seen = len(board.patches)
    fewest = pictures.count(pictures.differing(before, goal), unsteady)
    answer = Answer(None, [], 0, 0)
    board.take_changes()
    if button:
        board.key(button, True)
    while button or (fewest and board.now < start + longest):
        board.run(min(_POLL_MS, start + held - board.now) if button else _POLL_MS)
        if button and board.now >= start + held - 0.01:
            board.key(button, False)
            button = ""
        if changed := pictures.changes(board.patches[seen:], unsteady):
            shown = board.picture()
            wrong = pictures.differing(shown, goal)
            stray = ImageChops.darker(wrong, pictures.differing(shown, before))
            answer.strays = max(answer.strays, pictures.count(stray, unsteady))
            left = pictures.count(wrong, unsteady)
            if left < fewest or answer.last_pixel is None:
                fewest, answer.last_pixel = left, changed[-1].changed_at
        seen = len(board.patches)
    answer.frame_ends = pictures.frame_ends(pictures.changes(board.patches[first:], unsteady))
    answer.flickered = pictures.count(board.take_changes(), unsteady, least=2)
    return answer
