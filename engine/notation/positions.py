"""Positions in the format of fc-solve, and in the ways that people type it."""

from engine.cards import RANKS, SUITS, fits, name
from engine.notation.text import NotationError, counted, quote, read_lines
from engine.position import (
    FIRST_CELL,
    HOME,
    cards,
    cell_count,
    empty,
    height,
    put,
    set_cell_count,
    top,
)

_MOST_DEALT = 7
_MOST_LISTED = 8
_DEALT_ROWS = [8, 8, 8, 8, 8, 8, 4]
_NO_CARD = ("-", "*")
_CELL_LABELS = ("freecells", "freecell", "free cells", "cells", "fc")
_HOME_LABELS = ("foundations", "foundation", "founds", "decks")

_RANK_OF = {"10": 10}
_SUIT_OF = {}
for _index, _letter in enumerate(RANKS):
    _RANK_OF[_letter] = _RANK_OF[_letter.lower()] = _index + 1
for _index, _spellings in enumerate(("Cc♣♧", "Dd♦♢", "Hh♥♡", "Ss♠♤")):
    for _letter in _spellings:
        _SUIT_OF[_letter] = _index


def write_position(position: bytearray) -> str:
    """Ten lines that `read_position` and fc-solve read, with no line end after the last."""
    home = [s + "-" + ("0" + RANKS)[height(position, HOME + SUITS.index(s))] for s in "HCDS"]
    cells = [top(position, FIRST_CELL + index) for index in range(cell_count(position))]
    lines = [
        "Foundations: " + " ".join(home),
        "Freecells: "
        + " ".join(["-" if card < 0 else name(card) for card in cells] + ["x"] * (4 - len(cells))),
    ]
    for pile in range(FIRST_CELL):
        lines.append(" ".join([":"] + [name(card) for card in cards(position, pile)]))
    return "\n".join(lines)


def read_position(text: str | bytes) -> bytearray:
    """The position that a text or a file's bytes describe. Raises NotationError otherwise."""
    layout = _Layout()
    lines = read_lines(text)
    titles = 0
    while titles < len(lines) and _is_title(lines, titles):
        titles += 1
    if titles == len(lines):
        raise NotationError("The input holds no cards.")
    for number, line in lines[titles:]:
        layout.read(number, line)
    return layout.position()


class _Layout:
    """The piles as they were written, before they are known to be a position."""

    def __init__(self) -> None:
        self.home: list[int] | None = None
        self.cells: list[int] | None = None
        self.columns: list[list[int]] = []
        self.marked_as_columns = False
        self.open = 4
        self.lines_of_card: list[list[int]] = [[] for _ in range(52)]

    def read(self, number: int, line: str) -> None:
        label, words = _split(line)
        if label in _HOME_LABELS:
            if self.home is not None:
                raise NotationError("Line %d gives the foundations a second time." % number)
            found = self.home = _read_home(number, words)
        elif label in _CELL_LABELS:
            if self.cells is not None:
                raise NotationError("Line %d gives the cells a second time." % number)
            while words and words[-1] == "x" and self.open:
                self.open -= 1
                words.pop()
            found = self.cells = [-1 if w in _NO_CARD else _read_card(number, w) for w in words]
            if len(found) > 4:
                raise NotationError("Line %d has %d cells, but there are 4." % (number, len(found)))
        elif label:
            raise NotationError(
                'Line %d: %s is neither "Foundations:" nor "Freecells:".'
                % (number, quote(line.split(":", 1)[0] + ":"))
            )
        else:
            found = [_read_card(number, word) for word in words]
            if len(self.columns) == FIRST_CELL:
                raise NotationError("Line %d makes 9 columns, but there are 8." % number)
            self.columns.append(found)
            self.marked_as_columns |= label is not None
        for card in found:
            if card >= 0:
                self.lines_of_card[card].append(number)

    def position(self) -> bytearray:
        columns = self.columns
        lengths = [len(column) for column in columns]
        as_dealt = lengths == _DEALT_ROWS and not self.marked_as_columns
        self._check_cards()
        if as_dealt:
            columns = [[row[pile] for row in columns if pile < len(row)] for pile in range(8)]
        if len(columns) < FIRST_CELL:
            raise NotationError(
                'The position has %s, but needs 8; an empty one is a line with ":" alone.'
                % counted(len(columns), "column")
            )
        position = empty()
        for card in self.home or ():
            put(position, card, HOME + (card & 3))
        for index, card in enumerate(self.cells or ()):
            if card >= 0:
                put(position, card, FIRST_CELL + index)
        for pile, column in enumerate(columns):
            for depth, card in enumerate(column):
                if depth >= _MOST_DEALT and not fits(card, column[depth - 1]):
                    raise NotationError(
                        "Line %d: %s cannot lie on %s, because every card after the seventh of a "
                        "column must fit the one beneath it."
                        % (self.lines_of_card[card][0], name(card), name(column[depth - 1]))
                    )
                put(position, card, pile)
        set_cell_count(position, self.open)
        return position

    def _check_cards(self) -> None:
        doubled = []
        missing = []
        for card, lines in enumerate(self.lines_of_card):
            if not lines:
                missing.append(name(card))
            elif len(lines) > 1:
                times = "twice" if len(lines) == 2 else "%d times" % len(lines)
                places = [str(line) for line in sorted(set(lines))]
                where = ("lines " if len(places) > 1 else "line ") + _listed(places)
                doubled.append("%s appears %s (%s)" % (name(card), times, where))
        faults = [_listed(doubled)] if doubled else []
        if missing:
            faults.append(_listed(missing) + (" is" if len(missing) == 1 else " are") + " missing")
        if faults:
            raise NotationError(", and ".join(faults) + ".")


def _split(line: str) -> tuple[str | None, list[str]]:
    """The label before a line's colon, None if it has no colon, and the words after it."""
    if ":" not in line:
        return None, line.split()
    label, rest = line.split(":", 1)
    return label.strip().lower(), rest.split()


def _is_title(lines: list[tuple[int, str]], index: int) -> bool:
    """Whether a line above the board is prose.

    Dropping a title can never change the position: the other lines must still hold every card.
    The guess only decides which message a faulty file gets.
    """
    line = lines[index][1]
    label, words = _split(line)
    # "FreeCell: deal 617" is a title, though fc-solve takes that label for the cells.
    if label == "" or label in _HOME_LABELS or (label in _CELL_LABELS and label != "freecell"):
        return False
    others = [word for word in words if card_named(word) < 0 and word not in _NO_CARD]
    if 2 * len(others) < len(words):
        return False
    if label == "freecell":
        return any(len(word) > 2 for word in others)
    if label or any(len(word) > 2 for word in others):
        return True
    # Short words, such as column numbers, are mistyped cards unless eight other columns follow.
    below = [_split(line)[0] for _, line in lines[index + 1 : index + 11]]
    return all(word.isdigit() for word in others) and sum([not label for label in below]) >= 8


def card_named(word: str) -> int:
    """The card that a word names, rank first or suit first, or -1."""
    for rank, suit in ((word[:-1], word[-1:]), (word[1:], word[:1])):
        if rank in _RANK_OF and suit in _SUIT_OF:
            return (_RANK_OF[rank] - 1) << 2 | _SUIT_OF[suit]
    return -1


def _read_card(number: int, word: str) -> int:
    card = card_named(word)
    if card < 0:
        raise NotationError(
            "Line %d: %s is not a card, which is a rank and a suit such as 9D or TS."
            % (number, quote(word))
        )
    return card


def _read_home(number: int, words: list[str]) -> list[int]:
    """Every card that is home, lowest first, from words such as H-7, S-0 or 7H."""
    home: list[int] = []
    suits = []
    for word in words:
        plain = word.replace("-", "", 1)
        if plain[:1] in _SUIT_OF and plain[1:] in ("0", "1"):
            suit, count = _SUIT_OF[plain[:1]], int(plain[1:])
        elif card_named(plain) >= 0:
            suit, count = card_named(plain) & 3, (card_named(plain) >> 2) + 1
        else:
            raise NotationError(
                "Line %d: %s is not a foundation, which is a suit and a rank such as H-7 or S-0."
                % (number, quote(word))
            )
        if suit in suits:
            raise NotationError("Line %d gives foundation %s twice." % (number, SUITS[suit]))
        suits.append(suit)
        home.extend(range(suit, 4 * count, 4))
    return home


def _listed(items: list[str]) -> str:
    if len(items) > _MOST_LISTED:
        items = items[: _MOST_LISTED - 1] + ["%d more" % (len(items) - _MOST_LISTED + 1)]
    return items[0] if len(items) == 1 else ", ".join(items[:-1]) + " and " + items[-1]
