"""Cards and piles as they were written, and the checks that make a position of them."""

from engine.cards import RANKS, SUITS, fits, name
from engine.notation.text import NotationError, counted, listed, quote
from engine.position import FIRST_CELL, HOME, empty, put, set_cell_count, top

CLOSED_CELL = "x"
NO_CARD = ("-", "*", "--", "---", ".", "..", "_", "__")

_MOST_DEALT = 7

_RANK_OF = {"10": 10}
_SUIT_OF = {}
for _index, _letter in enumerate(RANKS):
    _RANK_OF[_letter] = _RANK_OF[_letter.lower()] = _index + 1
for _index, _spellings in enumerate(("Cc♣♧", "Dd♦♢", "Hh♥♡", "Ss♠♤")):
    for _letter in _spellings:
        _SUIT_OF[_letter] = _index


def card_named(word: str) -> int:
    """The card that a word names, rank first or suit first, or -1."""
    for rank, suit in ((word[:-1], word[-1:]), (word[1:], word[:1])):
        if rank in _RANK_OF and suit in _SUIT_OF:
            return (_RANK_OF[rank] - 1) << 2 | _SUIT_OF[suit]
    return -1


def may_be_a_card(word: str) -> bool:
    return card_named(word) >= 0 or card_named(word.replace("1", "A")) >= 0


def is_foundation(word: str) -> bool:
    """Whether a word has the form of H-7."""
    return word[1:2] == "-" and word[0] in _SUIT_OF and (word[2:] in _RANK_OF or word[2:] == "0")


class Piles:
    """Takes each pile's words with the number of their line, which messages give."""

    def __init__(self) -> None:
        self.home: list[int] | None = None
        self.cells: list[int] | None = None
        self.cell_count = 4
        self.columns: list[list[int]] = []
        self._lines_of_card: list[list[int]] = [[] for _ in range(52)]
        self._aces_as_one: list[tuple[int, int, str]] = []

    def read_card(self, number: int, word: str) -> int:
        card = card_named(word)
        if card < 0 and len(word) == 2:
            card = card_named(word.replace("1", "A"))
            self._aces_as_one.append((card, number, word))
        if card < 0:
            raise _not_a_card(number, word)
        self._lines_of_card[card].append(number)
        return card

    def read_column(self, number: int, words: list[str]) -> None:
        column = [self.read_card(number, word) for word in words]
        if len(self.columns) == FIRST_CELL:
            raise NotationError("Line %d makes 9 columns, but there are 8." % number)
        self.columns.append(column)

    def read_cells(self, number: int, words: list[str]) -> None:
        if self.cells is not None:
            raise NotationError("Line %d gives the cells a second time." % number)
        count = len(words)
        while count and words[count - 1].lower() == CLOSED_CELL:
            count -= 1
        self.cells = [-1 if w in NO_CARD else self.read_card(number, w) for w in words[:count]]
        if len(words) > 4:
            raise NotationError("Line %d has %d cells, but there are 4." % (number, len(words)))
        if count < len(words):
            self.cell_count = count

    def read_home(self, number: int, words: list[str]) -> None:
        """From words such as H-7, S-0 or 7H."""
        if self.home is not None:
            raise NotationError("Line %d gives the foundations a second time." % number)
        self.home = []
        suits = []
        for word in words:
            suit, count = _read_foundation(number, word)
            if suit in suits:
                raise NotationError("Line %d gives foundation %s twice." % (number, SUITS[suit]))
            suits.append(suit)
            self.home.extend(range(suit, 4 * count, 4))
        for card in self.home:
            self._lines_of_card[card].append(number)

    def position(self) -> bytearray:
        """Call `check_cards` first."""
        if len(self.columns) < FIRST_CELL:
            raise NotationError(
                'The position has %s, but needs 8; an empty one is a line with ":" alone.'
                % counted(len(self.columns), "column")
            )
        position = empty()
        for card in self.home or ():
            put(position, card, HOME + (card & 3))
        for index, card in enumerate(self.cells or ()):
            if card >= 0:
                put(position, card, FIRST_CELL + index)
        for pile, column in enumerate(self.columns):
            for depth, card in enumerate(column):
                if depth >= _MOST_DEALT and not fits(card, column[depth - 1]):
                    raise NotationError(
                        "Line %d: %s cannot lie on %s, because every card after the seventh of a "
                        "column must fit the one beneath it."
                        % (self._lines_of_card[card][0], name(card), name(column[depth - 1]))
                    )
                put(position, card, pile)
        close_cells(position, self.cell_count)
        return position

    def check_cards(self) -> None:
        # Where the ace is there already, 1D is more likely a slip for 10D than a second ace.
        for card, number, word in self._aces_as_one:
            if len(self._lines_of_card[card]) > 1:
                raise _not_a_card(number, word)
        doubled = []
        missing = []
        for card, lines in enumerate(self._lines_of_card):
            if not lines:
                missing.append(name(card))
            elif len(lines) > 1:
                times = "twice" if len(lines) == 2 else "%d times" % len(lines)
                places = [str(line) for line in sorted(set(lines))]
                where = ("lines " if len(places) > 1 else "line ") + listed(places)
                doubled.append("%s appears %s (%s)" % (name(card), times, where))
        faults = [listed(doubled)] if doubled else []
        if missing:
            faults.append(listed(missing) + (" is" if len(missing) == 1 else " are") + " missing")
        if faults:
            raise NotationError(", and ".join(faults) + ".")


def close_cells(position: bytearray, count: int) -> None:
    """Leave the first `count` cells open, or refuse if another holds a card."""
    for cell in range(count, 4):
        card = top(position, FIRST_CELL + cell)
        if card >= 0:
            raise NotationError(
                "Cell %s holds %s, but is closed in a game with %s."
                % ("abcd"[cell], name(card), counted(count, "cell"))
            )
    set_cell_count(position, count)


def _read_foundation(number: int, word: str) -> tuple[int, int]:
    """The suit, and how many of its cards are home."""
    plain = word.replace("-", "", 1)
    for suit, rank in ((plain[:1], plain[1:]), (plain[1:], plain[:1])):
        if suit in _SUIT_OF and rank in ("0", "1"):
            return _SUIT_OF[suit], int(rank)
    card = card_named(plain)
    if card < 0:
        raise NotationError(
            "Line %d: %s is not a foundation, which is a suit and a rank such as H-7 or S-0."
            % (number, quote(word))
        )
    return card & 3, (card >> 2) + 1


def _not_a_card(number: int, word: str) -> NotationError:
    return NotationError(
        "Line %d: %s is not a card, which is a rank and a suit such as 9D or TS."
        % (number, quote(word))
    )
