"""A board written with a line for each column, and the labelled lines of any board."""

from engine.notation.piles import NO_CARD, Piles
from engine.notation.sorting import CELL_LABELS, HOME_LABELS
from engine.notation.tables import fields, spans_of
from engine.notation.text import Line, NotationError, listed, quote

DEALT_ROWS = [8, 8, 8, 8, 8, 8, 4]

_COLUMNS = 8
_CELLS = 4
_CELL_WIDTH = 4  # in the output of fc-solve
_COLUMN_WORDS = ("column", "col", "cascade", "pile", "stack")


def split_label(line: Line) -> tuple[str | None, list[str]]:
    """The label before a line's colon, None if it has no colon, and the words after it."""
    label, colon, rest = line.text.partition(":")
    return (label.strip().lower(), rest.split()) if colon else (None, line.words)


def without_column_labels(lines: list[Line]) -> list[Line]:
    """The lines with ":" for labels such as "1:" or "Column 1:", if eight count up in order."""
    numbers = ""
    plain = []
    holds_cards = False
    for line in lines:
        label, words = split_label(line)
        if (
            label
            and label[-1].isdigit()
            and (len(label) == 1 or label[:-1].strip() in _COLUMN_WORDS)
        ):
            numbers += label[-1]
            holds_cards |= bool(words)
            line = Line(line.number, ": " + " ".join(words), 0)
        plain.append(line)
    return plain if holds_cards and numbers in ("12345678", "01234567") else lines


def read_columns(board: list[Line], below_title: bool) -> bytearray:
    piles = Piles()
    lines = [line for line in board if not split_label(line)[0]]
    bare = all(split_label(line)[0] is None for line in lines)
    lengths = [len(line.words) for line in lines]
    # patsolve's form: the cells on a ninth line, and perhaps the foundations on a tenth.
    extra = lines[_COLUMNS:] if bare and len(lines) <= 10 else []
    if any(len(line.words) > _CELLS for line in extra):
        extra = []
    for line in board:
        label, words = split_label(line)
        if label:
            read_labelled(line, piles)
        elif line not in extra:
            piles.read_column(line.number, words)
        elif line is extra[0] and piles.cells is None:
            piles.read_cells(line.number, words)
        elif line is not extra[0] and piles.home is None:
            piles.read_home(line.number, words)
        else:
            piles.read_column(line.number, words)
    piles.check_cards()
    if extra and lengths[0] <= _CELLS:
        raise NotationError(
            'The cells may be on line %d or on line %d: start their line with "Freecells:".'
            % (lines[0].number, extra[0].number)
        )
    if bare and lengths in (DEALT_ROWS, [52]):
        deck = [card for row in piles.columns for card in row]
        piles.columns = [[deck[i] for i in range(pile, 52, _COLUMNS)] for pile in range(_COLUMNS)]
    elif 0 < len(lines) < _COLUMNS:
        above = lines[0].blanks_above - (below_title and lines[0] is board[0])
        gaps = [max(above, 0)] + [line.blanks_above for line in lines[1:]]
        for index in _empty_columns(gaps + [lines[-1].blanks_below]):
            piles.columns.insert(index, [])
    return piles.position()


def read_labelled(line: Line, piles: Piles) -> None:
    label, words = split_label(line)
    if label in HOME_LABELS:
        piles.read_home(line.number, words)
    elif label in CELL_LABELS:
        piles.read_cells(line.number, _with_gaps(line, words))
    else:
        raise NotationError(
            'Line %d: %s is neither "Foundations:" nor "Freecells:".'
            % (line.number, quote(line.text.split(":", 1)[0] + ":"))
        )


def _with_gaps(line: Line, words: list[str]) -> list[str]:
    """The cells, with "-" for one that fc-solve or a spreadsheet has left blank."""
    if not 0 < len(words) < _CELLS or any(word in NO_CARD or word in "xX" for word in words):
        return words
    label, _, rest = line.spaced.partition(":")
    cells = fields(rest.rstrip(" ,;"), ",;")
    if len(cells) > 1:
        # The label has a field of its own, unless the first card shares it.
        cells = cells if cells[0] else cells[1:]
    else:
        ends = [end for _, end, _ in spans_of(Line(line.number, rest, 0))]
        lined_up = label.strip().lower() == "freecells" or len(words) > 1
        if not lined_up or "\t" in rest or any(end % _CELL_WIDTH for end in ends):
            return words
        cells = [""] * (ends[-1] // _CELL_WIDTH)
        for end, word in zip(ends, words):
            cells[end // _CELL_WIDTH - 1] = word
    return [cell or "-" for cell in cells] if len(cells) <= _CELLS else words


def _empty_columns(gaps: list[int]) -> list[int]:
    """The columns that blank lines stand for, given how many lie around each written column."""
    wanted = _COLUMNS + 1 - len(gaps)
    inner = sum(gaps[1:-1])
    if sum(gaps) < wanted:
        return []
    # Blank lines around the board are usually only margins, so those within it come first.
    spare = max(wanted - inner, 0)
    first = _take([min(gaps[0], spare)] + gaps[1:], wanted)
    mirrored = _take([min(gaps[-1], spare)] + list(reversed(gaps[:-1])), wanted)
    last = sorted([_COLUMNS - 1 - index for index in mirrored])
    if first != last:
        raise NotationError(
            'The blank lines may leave column %s empty, or column %s: write ":" for an empty one.'
            % (listed([str(i + 1) for i in first]), listed([str(i + 1) for i in last]))
        )
    return first if inner <= wanted else []


def _take(gaps: list[int], wanted: int) -> list[int]:
    """The columns that the first blank lines stand for."""
    found: list[int] = []
    for written, blanks in enumerate(gaps):
        for _ in range(min(blanks, wanted - len(found))):
            found.append(written + len(found))
    return found
