"""Where things lie on a screen of a given size, in pixels."""

from engine import const
from engine.position import FIRST_CELL, HOME

# Not a pile, but placed like one: the winnable mark and the run limit, in the top row's middle.
PLATE = const(16)


class Layout:
    """firmware/art/README.md has the measures that the art was drawn for."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        large = height >= 240
        self.scale = 2 if large else 1  # of the small gaps around things
        self.tile_width = (18 if width >= 320 else 13) if large else 9
        self.tile_height = 17 if large else 9
        self.row = 16 if large else 10  # of text
        self.top = 40 if large else 21  # of the columns
        self.pitch = 16 if large else 9  # from card to card in a short column
        self.card_width = 2 * self.tile_width - 1
        self.card_height = 2 * self.tile_height
        self.stub_height = self.tile_height + self.scale + 1
        self.mark_left = self.scale + 1  # how far a mark begins before its card
        self.mark_width = self.card_width + 2 * self.mark_left
        self.mark_height = 4 + 3 * self.scale
        # The rows and columns of a card's upper corners, through which what is beneath shows.
        last = self.card_width - 1
        self.corners: tuple[tuple[int, int], ...] = (0, 0), (0, last)
        if large:
            self.corners += (0, 1), (0, last - 1), (1, 0), (1, last)
        self.strip_bytes = 1536 if large else 512  # Whole sectors are quicker to read.
        self.slot_bytes = 3072 if width >= 320 else 2560

    def lower_cap(self, floor: int) -> int:
        """The top of the mark that closes a frame, below cards that end at this row."""
        return floor + self.mark_left - self.mark_height

    def left(self, pile: int) -> int:
        slot = 2 * self.tile_width
        if pile < FIRST_CELL:
            return pile * self.width // 8 + (self.width // 8 - slot) // 2 + 1
        if pile < HOME:
            return self.scale + (pile - FIRST_CELL) * slot
        if pile == PLATE:
            return (self.width - slot) // 2 + 1
        return self.width - (HOME + 4 - pile) * slot - self.scale + 1

    def column(self, count: int) -> tuple[int, int, int]:
        """For a column of `count` cards: its top, its pitch, and the height of its last card.

        A column squeezes, and cuts its last card to a stub, to keep two rows of text free. Only
        the very tallest reach into those.
        """
        room = self.height - 2 * self.row - self.scale - 1 - self.top
        stub, whole = self.stub_height, self.card_height
        pitch = max(2 + 4 * self.scale, min(self.pitch, (room - stub) // max(1, count - 1)))
        last = stub if (count - 1) * pitch + whole > room else whole
        return min(self.top, self.height - count * pitch), pitch, last
