"""A list of moves, with what it says about its game; and files that hold several lists."""

from engine.notation import fc_solve
from engine.notation.moves import move_named, not_a_move
from engine.notation.piles import card_named, is_foundation, may_be_a_card
from engine.notation.positions import position_in
from engine.notation.sorting import DATA, PROSE, Sorted, stated
from engine.notation.text import Line, NotationError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.notation.moves import Move

_FEWEST_CARDS = 8  # that are no moves, in a position
_MOST_DOUBTFUL_LINES = 12


class MoveList:
    """`deal`, `position`, `cells` and `autoplay` are None unless the text gives them."""

    position: bytearray | None = None
    cells: int | None = None
    autoplay: bool | None = None
    is_solved = False  # by fc-solve, whose moves play only without autoplay

    def __init__(self, rows: list[Sorted]) -> None:
        self.rows = rows
        self.moves: list[Move] = []
        deals = [row.deal for row in rows if row.deal is not None]
        self.deal = deals[0] if deals else None

    def read(self, cells: int | None = None) -> "MoveList":
        """Only now, so that a fault in one list spoils no other. `cells` overrules a position's."""
        rows = self.rows
        solved = [at for at, row in enumerate(rows) if fc_solve.begins(row.line)]
        first = solved[0] if solved else _end_of_board(rows, cells)
        if solved and not any(row.words for row in rows[:first]):
            lines = [row.line for row in rows[first:] if row.line.words]
            self.position, self.moves = fc_solve.read_output(lines)
            self.is_solved, rows = True, rows[:first]
        else:
            first = 0 if solved else first
            self.position = (
                position_in([row.line for row in rows[:first]], cells) if first else None
            )
            self._read_moves(rows[first:])
        # A position has taken its own cells from the lines around it.
        cells_row, row = stated(rows if solved else rows[first:], "cells"), stated(rows, "autoplay")
        self.cells = cells_row.cells if cells_row else None
        self.autoplay = False if self.is_solved else row.autoplay if row else None
        return self

    def _read_moves(self, rows: list[Sorted]) -> None:
        for row in rows:
            for word in row.words:
                move = move_named(word)
                if not move:
                    line = row.line.number * (len(self.rows) > 1)
                    raise not_a_move(word, len(self.moves) + 1, line)
                self.moves.append(move)
        titles = [row.line for row in rows if row.line.words]
        if titles and not self.position and all(row.kind == PROSE for row in rows):
            raise not_a_move(titles[0].words[0], 1, titles[0].number * (len(rows) > 1))
        homes = {move[0][1].lower(): move[0] for move in reversed(self.moves)}
        if "f" in homes and "h" in homes:
            raise NotationError(
                "The moves have both %s and %s, so f may mean the foundations or a free cell: "
                "write h for home, and a-d for the cells." % (homes["h"], homes["f"])
            )


def lists_in(lines: list[Line], loosely: bool = False) -> list[MoveList]:
    """One for each deal that is named, not yet read. What stands above the first holds for all."""
    rows = [Sorted(line, loosely) for line in lines]
    starts: list[int] = []
    has_moves = False
    for at, row in enumerate(rows):
        fc_solve.refuse_failure(row.line)
        if row.deal is not None:
            if not starts or has_moves or row.deal != rows[starts[-1]].deal:
                starts.append(at)
            has_moves = False
        has_moves = has_moves or bool(row.words)
    if len(starts) < 2 or holds_a_board(rows):
        return [MoveList(rows)]
    above = rows[: starts[0]]
    if any(row.words for row in above):
        starts, above = [0] + starts, []
    return [MoveList(above + rows[at:end]) for at, end in zip(starts, starts[1:] + [len(rows)])]


def holds_a_board(rows: list[Sorted]) -> bool:
    words = [word for row in rows for word in row.words if not move_named(word)]
    cards = sum([card_named(word) >= 0 for word in words])
    return cards >= _FEWEST_CARDS or any(is_foundation(word) for word in words)


def _end_of_board(rows: list[Sorted], cells: int | None) -> int:
    """How many lines are a position's. Cards such as 2C look like moves, so it may take tries."""
    if not holds_a_board(rows):
        return 0
    end = len(rows)
    while all(move_named(word) for word in rows[end - 1].words):
        end -= 1
    for at in [at for at in range(end, len(rows)) if rows[at].kind == DATA][:_MOST_DOUBTFUL_LINES]:
        try:
            position_in([row.line for row in rows[:at]], cells)
            return at
        except NotationError:
            if not all(may_be_a_card(word) for word in rows[at].words):
                raise
    return len(rows)
