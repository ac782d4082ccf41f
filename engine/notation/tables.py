"""A board typed as it looks: a line for each row of cards, with gaps where columns have ended."""

from engine.cards import fits
from engine.notation.piles import NO_CARD, Piles, card_named, is_foundation
from engine.notation.text import SEPARATORS, Line, NotationError, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    # Where a word starts and ends in its line, and the word.
    Span = tuple[int, int, str]

_COLUMNS = 8
_CELLS = 4
_PITCHES = (3, 4, 5)  # characters from one column to the next
_NUMBERS = "1 2 3 4 5 6 7 8".split()
_LETTERS = "a b c d".split()


def is_table_furniture(line: Line) -> bool:
    """Whether a line is the labels, a ruler or the foundations of a table, and so no title."""
    return _names_columns(line) or _names_cells(line) or _has_foundations(line) or _is_ruler(line)


class Table:
    """The lines of a table, sorted into its labels, the row of the cells, and the other rows."""

    def __init__(self, lines: list[Line], top_row: bool) -> None:
        """With `top_row`, the first row is the cells and the foundations."""
        self._labels = [line for line in lines if _names_columns(line)]
        self._letters = [line for line in lines if _names_cells(line)]
        self._rulers = [line for line in lines if _is_ruler(line) and len(line.words) <= _CELLS]
        self.rows = [
            line
            for line in lines
            if not (_names_columns(line) or _names_cells(line) or _is_rule(line))
        ]
        self._top = self.rows.pop(0) if top_row and self.rows else None
        self.labelled = bool(self._labels)
        self.full_rows = sum([len(row.words) == _COLUMNS for row in self.rows])
        self.has_gaps = False  # whether `read` found one before a card in its row

    def read(self, piles: Piles, margin: int) -> None:
        """`margin` is the indentation of the whole board."""
        if self._top:
            self._read_top_row(self._top, piles, margin)
        card_of = {
            word: piles.read_card(row.number, word)
            for row in self.rows
            for word in row.words
            if word not in NO_CARD
        }
        piles.check_cards()
        piles.columns = [[] for _ in range(_COLUMNS)]
        for depth, words in enumerate(self._by_fields() or self._by_spacing(margin)):
            number = self.rows[depth].number
            for pile, word in enumerate(words):
                if word not in card_of:
                    continue
                if pile >= _COLUMNS:
                    raise NotationError("Line %d has a card beyond column 8." % number)
                if len(piles.columns[pile]) < depth:
                    raise NotationError("Line %d: %s has no card above it." % (number, quote(word)))
                if pile and len(piles.columns[pile - 1]) <= depth:
                    self.has_gaps = True
                piles.columns[pile].append(card_of[word])

    def shows_its_columns(self) -> bool:
        """Whether the rows are surely rows, and the short ones still have their spacing.

        A web page squeezes the spaces out of any table, and what is left looks like one too.
        """
        if self.labelled or self.has_gaps or self.full_rows == len(self.rows):
            return True
        lines = [row.spaced for row in self.rows]
        spaced = any(line[0] == " " or "  " in line or line[-1] in SEPARATORS for line in lines)
        marked = any(word in NO_CARD for row in self.rows for word in row.words)
        # Unlike a row of eight, a column of eight ends in two cards that fit.
        ends = [row.words[-2:] for row in self.rows if len(row.words) == _COLUMNS]
        in_rows = any(not fits(card_named(last), card_named(base)) for base, last in ends)
        return (spaced or marked) and in_rows

    def unnumbered(self) -> NotationError:
        return _unnumbered([row for row in self.rows if len(row.words) != _COLUMNS][0])

    def has_top_row_apart(self) -> bool:
        """Whether the top row stands out from the others, and so was surely meant as one."""
        top = self._top
        if not top or _has_foundations(top) or not self.rows:
            return bool(top)
        below = self.rows[0]
        return below.number > top.number + 1 or len(below.words) > len(top.words) + 1

    def _read_top_row(self, line: Line, piles: Piles, margin: int) -> None:
        spans = spans_of(line)
        cells = fields(line.spaced, SEPARATORS)
        if _has_foundations(line):
            home = [word for word in line.words if is_foundation(word)]
            spans = [span for span in spans if not is_foundation(span[2])]
            cells = _beneath(self._cell_places(line, piles, margin, len(spans)), spans, line)
        elif len(cells) > 1:
            cells, home = cells[:_CELLS], cells[_CELLS:]
        elif len(spans) == _COLUMNS:
            cells, home = line.words[:_CELLS], line.words[_CELLS:]
        else:
            places = self._cell_places(line, piles, margin, -1)
            home = [word for start, _, word in spans if start > places[-1][1]]
            cells = _beneath(places, spans[: len(spans) - len(home)], line)
        home = [word for word in home if word and word not in NO_CARD]
        if home:
            piles.read_home(line.number, home)
        piles.read_cells(line.number, [word or "-" for word in cells])

    def _cell_places(self, line: Line, piles: Piles, margin: int, count: int) -> "list[Span]":
        """Where the cells are drawn: at their ruler or letters, or above the first columns."""
        if self._letters:
            return spans_of(self._letters[0])
        if self._rulers and self._rulers[0].number == line.number + 1 and count >= 0:
            # fc-solve underlines each cell that the game has.
            piles.cell_count = len(self._rulers[0].words)
            return spans_of(self._rulers[0])
        if count in (0, _CELLS):
            return spans_of(line)[:count]
        return self._column_places(margin)[:_CELLS]

    def _column_places(self, margin: int) -> "list[Span]":
        """Where the columns are drawn, for the rows that have no card above them to go by."""
        first = spans_of(self.rows[0]) if self.rows else []
        if len(first) == _COLUMNS:
            return first
        if self._labels:
            return spans_of(self._labels[0])
        lines = self.rows[:1] + ([self._top] if self._top else [])
        both = [span for line in lines for span in spans_of(line)]
        places = _even_places(both, margin) or _even_places(first, margin)
        if not places:
            raise _unnumbered(lines[0])
        return places

    def _by_fields(self) -> list[list[str]] | None:
        """The rows of a spreadsheet, where an empty field is a gap."""
        grid = [fields(row.spaced, SEPARATORS) for row in self.rows]
        if not all(grid) or not any(len(row) > 1 for row in grid):
            return None
        while any(any(row[_COLUMNS:]) for row in grid) and not any(any(row[:1]) for row in grid):
            grid = [row[1:] for row in grid]
        return grid

    def _by_spacing(self, margin: int) -> list[list[str]]:
        marked = any(word in NO_CARD for row in self.rows for word in row.words)
        whole = [len(row.words) == _COLUMNS for row in self.rows]
        squeezed = [" ".join(row.words) == row.spaced.rstrip() for row in self.rows]
        if all(whole) or (marked and all(a or b for a, b in zip(whole, squeezed))):
            return [row.words for row in self.rows]
        grid = []
        above: "list[Span]" = []
        for row in self.rows:
            spans = spans_of(row)
            if len(spans) > _COLUMNS:
                raise NotationError("Line %d has a card beyond column 8." % row.number)
            if above:
                slots = [_slot_under(above, span, row) for span in spans]
            else:
                words = _beneath(self._column_places(margin), spans, row)
                slots = [slot for slot, word in enumerate(words) if word]
            above = [(-1, -1, "")] * _COLUMNS
            for slot, span in zip(slots, spans):
                if above[slot][2]:
                    raise _out_of_line(row, span[2])
                above[slot] = span
            grid.append([word for _, _, word in above])
        return grid


def fields(spaced: str, separators: str) -> list[str]:
    """The fields between separators, empty ones too. There are none if one holds several words."""
    for separator in separators:
        spaced = spaced.replace(separator, ",")
    found = [field.strip() for field in spaced.split(",")]
    return found if all(len(field.split()) < 2 for field in found) else []


def spans_of(line: Line) -> "list[Span]":
    spans = []
    end = 0
    for word in line.words[: 2 * _COLUMNS]:
        start = line.spaced.find(word, end)
        end = start + len(word)
        spans.append((start, end, word))
    return spans


def _slot_under(above: "list[Span]", span: "Span", row: Line) -> int:
    for slot, (start, end, _) in enumerate(above):
        if span[0] == start or span[1] == end:
            return slot
    raise _out_of_line(row, span[2])


def _beneath(anchors: "list[Span]", spans: "list[Span]", row: Line) -> list[str]:
    """The word that overlaps each label, or "" where none does."""
    if len(spans) == len(anchors):
        return [word for _, _, word in spans]
    words = [""] * len(anchors)
    for start, end, word in spans:
        slots = [
            slot for slot, (left, right, _) in enumerate(anchors) if left < end and start < right
        ]
        if len(slots) != 1 or words[slots[0]]:
            raise _out_of_line(row, word)
        words[slots[0]] = word
    return words


def _even_places(spans: "list[Span]", margin: int) -> "list[Span]":
    """Eight evenly spaced places at which all these words start, or all end; or none."""
    for edges, back in (([span[0] for span in spans], 0), ([span[1] for span in spans], 2)):
        left = min(edges or [0])
        pitches = [pitch for pitch in _PITCHES if not any((e - left) % pitch for e in edges)]
        if len(pitches) == 1:
            pitch = pitches[0]
            last = (max(edges) - left) // pitch
            first = 0 if last == _COLUMNS - 1 else max(left - back - margin, 0) // pitch
            starts = [left - back + (slot - first) * pitch for slot in range(_COLUMNS)]
            return [(start, start + 2, "") for start in starts]
    return []


def _unnumbered(row: Line) -> NotationError:
    return NotationError(
        'Line %d does not show which columns its cards are in: put "1 2 3 4 5 6 7 8" above the '
        "table, with each card under its number." % row.number
    )


def _out_of_line(row: Line, word: str) -> NotationError:
    return NotationError(
        'Line %d: %s is not in line with a pile, so line it up, or write "-" for each gap.'
        % (row.number, quote(word))
    )


def _names_columns(line: Line) -> bool:
    return line.words == _NUMBERS or (len(line.words) == _COLUMNS and _is_ruler(line))


def _names_cells(line: Line) -> bool:
    return line.text[:80].lower().split() == _LETTERS


def _has_foundations(line: Line) -> bool:
    return ":" not in line.text and sum([is_foundation(word) for word in line.words]) == 4


def _is_ruler(line: Line) -> bool:
    return all(word in ("--", "---") for word in line.words)


def _is_rule(line: Line) -> bool:
    return not line.text.strip("-= ")
