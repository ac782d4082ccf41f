"""Positions in the format of fc-solve, and in the ways that people type it."""

from engine.cards import RANKS, SUITS, fits, name
from engine.notation import columns
from engine.notation.columns import split_label
from engine.notation.piles import CLOSED_CELL, Piles, close_cells, is_foundation, may_be_a_card
from engine.notation.sorting import DATA, Sorted, stated
from engine.notation.tables import Table, is_table_furniture
from engine.notation.text import Line, NotationError, read_lines
from engine.position import FIRST_CELL, HOME, cards, cell_count, height, is_free, top

_MOST_TABLE_LINES = 40


def write_position(position: bytearray) -> str:
    """Ten lines that `read_position` and fc-solve read, with no line end after the last."""
    home = [s + "-" + ("0" + RANKS)[height(position, HOME + SUITS.index(s))] for s in "HCDS"]
    held = [top(position, FIRST_CELL + cell) for cell in range(cell_count(position))]
    cells = ["-" if card < 0 else name(card) for card in held] + [CLOSED_CELL] * (4 - len(held))
    lines = ["Foundations: " + " ".join(home), "Freecells: " + " ".join(cells)]
    for pile in range(FIRST_CELL):
        lines.append(" ".join([":"] + [name(card) for card in cards(position, pile)]))
    return "\n".join(lines)


def read_position(text: str | bytes) -> bytearray:
    """The position that a text or a file's bytes describe. Raises NotationError otherwise."""
    return position_in(read_lines(text))


def position_in(lines: list[Line], cells: int | None = None) -> bytearray:
    """`cells` overrules whatever the lines say of the number of cells."""
    rows = [Sorted(line) for line in columns.without_column_labels(lines)]
    titles: list[Line] = []
    board: list[Line] = []
    for row in rows:
        line = row.line
        if row.kind == DATA and (board or _holds_piles(line)):
            blanks = board[-1].blanks_below if board else line.blanks_above
            board.append(Line(line.number, line.spaced, blanks))
        elif line.words and not board:
            titles.append(line)
        if board:  # Blank lines may stand for empty columns, whatever prose lies between them.
            board[-1].blanks_below += line.blanks_below
    if not board:
        raise NotationError("The input holds no cards.")
    position = _one_reading(titles, board)
    close_cells(position, _cell_count(rows, position) if cells is None else cells)
    return position


def _one_reading(titles: list[Line], board: list[Line]) -> bytearray:
    """The lines as columns or as the rows of a table, whichever makes a position."""
    labels = [split_label(line)[0] for line in board]
    if "" in labels or len(board) > _MOST_TABLE_LINES:
        return columns.read_columns(board, bool(titles))
    bare = [line for line in board if ":" not in line.text]
    rows = [line for line in titles if is_table_furniture(line)] + bare
    table, by_rows = _read_table(rows, [line for line in board if line not in bare])
    if isinstance(by_rows, Exception):
        if not any("\t\t" in line.spaced.strip() for line in bare):  # No column has such a gap.
            try:
                return columns.read_columns(board, bool(titles))
            except NotationError:
                if not (table.labelled or table.has_gaps or table.full_rows > 3):
                    raise
        raise by_rows
    try:
        by_columns = columns.read_columns(board, bool(titles))
    except NotationError:
        if table.shows_its_columns():
            return by_rows
        if table.full_rows:
            raise table.unnumbered() from None
        raise
    dealt = [len(line.words) for line in bare] == columns.DEALT_ROWS
    if by_rows == by_columns or (dealt and not _can_follow_a_deal(by_rows)):
        return by_columns
    if table.has_gaps and table.labelled:
        return by_rows
    if dealt or len(bare) == FIRST_CELL:
        # These two forms need no spacing, so only a gap casts doubt on them.
        if not table.has_gaps:
            return by_columns
    elif table.has_gaps or table.labelled:
        return by_rows
    elif not table.full_rows or any(line.blanks_above for line in bare[1:]):
        return by_columns
    raise NotationError(
        'The lines from %d on may be %s, or a table in mid-game: %s, or put "1 2 3 4 5 6 7 8" '
        "above the table."
        % (
            bare[0].number,
            "a fresh deal" if dealt else "columns",
            "close the gaps in the last row" if dealt else 'start each column with ":"',
        )
    )


def _can_follow_a_deal(position: bytearray) -> bool:
    """The last four columns are dealt six cards, so a seventh must have been played there."""
    tall = [pile for pile in range(4, FIRST_CELL) if height(position, pile) > 6]
    return all(fits(top(position, pile), top(position, pile, 2)) for pile in tall)


def _read_table(rows: list[Line], labelled: list[Line]) -> "tuple[Table, bytearray | Exception]":
    """The table and its position or its fault, with or without the cells as its first row."""
    margin = min([len(line.spaced) - len(line.spaced.lstrip()) for line in labelled] or [0])
    readings: list[tuple[Table, bytearray | Exception]] = []
    for top_row in (False, True):
        table, piles = Table(rows, top_row), Piles()
        try:
            for line in labelled:
                columns.read_labelled(line, piles)
            table.read(piles, margin)
            readings.append((table, piles.position()))
        except NotationError as fault:
            readings.append((table, fault))
    valid = [reading for reading in readings if isinstance(reading[1], bytearray)]
    if len(valid) == 1:
        return valid[0]
    plain, topped = readings
    if topped[0].has_top_row_apart():
        return topped
    if valid and valid[0][1] != valid[1][1]:
        return plain[0], NotationError(
            "Line %d may be the cells and foundations, or the first row of the columns: give the "
            'cells a line that starts with "Freecells:".' % plain[0].rows[0].number
        )
    return plain


def _holds_piles(line: Line) -> bool:
    """Above the board, numbers and rules are titles. Other short words are mistyped cards."""
    if ":" in line.text or any(may_be_a_card(word) or is_foundation(word) for word in line.words):
        return True
    return max(map(len, line.words)) <= 2 and not "".join(line.words).isdigit()


def _cell_count(rows: list[Sorted], position: bytearray) -> int:
    row, count = stated(rows, "cells"), cell_count(position)
    if not row or row.cells is None or row.cells == count:
        return count
    text = (row.line.text + row.line.comment).lower()
    if "free cell" in text and row.cells == sum(
        [is_free(position, n) for n in range(FIRST_CELL, HOME)]
    ):
        return count  # It only says how many are free just now.
    if count < 4:
        raise NotationError("Line %d disagrees with the closed cells." % row.line.number)
    return row.cells
