"""Sorts a line into what it is. docs/command-line.md lists the forms of a heading."""

from engine.notation.moves import move_named
from engine.notation.piles import card_named, is_foundation
from engine.notation.text import Line, NotationError, whole_number

# Kinds of line.
PROSE = 0  # It never changes a result.
HEADING = 1  # a deal's number or settings, and nothing else
DATA = 2  # cards, moves, or something that should have been

CELL_LABELS = ("freecells", "freecell", "free cells", "cells", "fc")
HOME_LABELS = ("foundations", "foundation", "founds", "decks")

_COUNTS = {"no": 0, "zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_MOST_CELLS = 10  # in any other program
_BEFORE_CELLS = ("play", "played", "using", "with", "only", "number", "num", "of")
_CELLS = ("cell", "cells", "freecell", "freecells")
_LONGEST_HEADING = 200


class Sorted:
    """`deal`, `cells` and `autoplay` are what the line states, and `words` what else it holds."""

    deal: int | None = None
    cells: int | None = None
    autoplay: bool | None = None

    def __init__(self, line: Line, loosely: bool = False) -> None:
        """With `loosely`, "# 617" names a deal as "#617" does."""
        self.line, self.kind = line, HEADING
        self.words: list[str] = []
        is_bare = loosely and len(line.comment.split()) == 1
        comment = line.comment.strip() if is_bare else line.comment
        number = -1 if line.words else _number(comment.split(" ")[0].rstrip(":,;\t"))
        if number >= 0 and _cells_in(_plain_words(comment)) < 0:
            # A catalogue's heading. A name may follow, and settings in brackets.
            self.deal = number
            self._read_settings(_plain_words(comment.partition("(")[2]))
        elif not self._read_heading(line.spaced + " " + line.comment, line):
            if not line.words:
                self.kind = PROSE
            elif not self._read_heading(line.spaced, line):
                self._read_data(line)
        if (count := self.cells or 0) > 4:
            raise NotationError("Line %d says %d cells, of at most 4." % (line.number, count))

    def _read_data(self, line: Line) -> None:
        (label, colon, rest), words = line.spaced.partition(":"), line.words
        deal, others = _deal_in(_plain_words(label + colon))
        if colon and deal is not None and not others:
            self.deal, words = deal, Line(0, rest, 0).words
        elif label.strip().lower() == "moves":
            words = words[1:]
        elif _is_prose(line):
            self.kind = PROSE
            return
        moves = 0
        while moves < len(words) and move_named(words[moves]):
            moves += 1
        has_settings = self._read_settings(_plain_words(" ".join(words[moves:])))
        self.kind, self.words = DATA, words[:moves] if has_settings else words

    def _read_heading(self, text: str, line: Line) -> bool:
        if line.text[:1] == ":" or (line.text[-1:] == ":" and text != line.spaced):
            return False  # a pile, with a comment
        deal, words = _deal_in(_plain_words(text))
        is_heading = self._read_settings(words) or (deal is not None and not words)
        self.deal = deal if is_heading else None
        return is_heading

    def _read_settings(self, words: list[str]) -> bool:
        """Take them only if the words say nothing else."""
        cells = autoplay = None
        if "autoplay" in words[:-1]:
            at = words.index("autoplay")
            if words[at + 1] not in ("safe", "on", "off"):
                return False
            autoplay, words = words[at + 1] != "off", words[:at] + words[at + 2 :]
        if words or autoplay is None:
            cells = _cells_in(words)
            if cells < 0:
                return False
        self.cells, self.autoplay = cells, autoplay
        return True


def stated(rows: list[Sorted], name: str) -> "Sorted | None":
    """The first line that states the cells or autoplay. Any other must agree with it."""
    found = [row for row in rows if getattr(row, name) is not None]
    for row in found:
        if getattr(row, name) != getattr(found[0], name):
            raise NotationError("Line %d gives another setting of %s." % (row.line.number, name))
    return found[0] if found else None


def write_settings(cells: int, autoplay: bool) -> str:
    """Such as "(2 cells, autoplay off)". The usual settings go without saying."""
    parts = [] if cells == 4 else ["%d cell%s" % (cells, "" if cells == 1 else "s")]
    if not autoplay:
        parts.append("autoplay off")
    return "(%s)" % ", ".join(parts) if parts else ""


def _is_prose(line: Line) -> bool:
    """Whether it has a real word, and any cards or moves in it are only being talked about."""
    (label, colon, rest), words = line.text.lower().partition(":"), line.words
    if line.text[:3] in ("```", "~~~"):
        return True
    if colon and (not label or label.strip() in CELL_LABELS + HOME_LABELS):
        words = rest.split() if label else []
    if not any(word.strip("(*_'")[:3].isalpha() and len(word) > 2 for word in words):
        return False
    cards = [word for word in words if card_named(word) >= 0 or is_foundation(word) or word == "-"]
    if 2 * len(cards) > len(words):
        return False
    # A number such as 12, or a word such as "ad", is a move only beside others. 6a always is.
    moves = [index for index, word in enumerate(words) if move_named(word)]
    for index in moves:
        word = words[index]
        is_bare = word.isdigit() or word.isalpha() or (word in cards and word == word.upper())
        if not is_bare or index + 1 in moves or (len(words) == 2 and colon):
            return False
    return True


def _deal_in(words: list[str]) -> tuple[int | None, list[str]]:
    """The deal that the words begin with, as in "FreeCell game no. 11 982", and the other words."""
    rest = words[words[:1] == ["freecell"] :]
    if rest[:1] in (["deal"], ["game"]):
        rest = rest[2:] if rest[1:2] in (["no"], ["number"]) else rest[1:]
    elif len(words) == 1 and words[0][:2] == "ms":
        rest = [words[0][2:]]
    elif words[1:2] != [":"]:
        rest = []
    rest = [word for word in rest if word != ":"]
    end = 1
    while end < len(rest) and _number(",".join(rest[: end + 1])) >= 0:
        end += 1
    number = _number(",".join(rest[:end]))
    return (number, rest[end:]) if number >= 0 else (None, [w for w in words if w != ":"])


def _cells_in(words: list[str]) -> int:
    """The count in such as "played with two free cells" or "cells 2", or -1."""
    while words and words[0] in _BEFORE_CELLS:
        words = words[1:]
    if len(words) == 3 and words[1:] == ["cell", "freecell"]:
        words = words[:2]
    words = " ".join(words).replace("free cell", "freecell").split()
    if len(words) == 2 and words[0] in ("cells", "freecells") and words[1] != "no":
        words = [words[1], words[0]]
    count = _COUNTS.get(words[0], whole_number(words[0])) if len(words) == 2 else -1
    is_title = count != 1 and words[1:] == ["freecell"]
    return count if 0 <= count <= _MOST_CELLS and words[1] in _CELLS and not is_title else -1


def _number(word: str) -> int:
    """A number that may have commas between its thousands, or -1."""
    groups = word.split(",")
    if len(groups) > 1 and not (0 < len(groups[0]) < 4 and all(len(g) == 3 for g in groups[1:])):
        return -1
    return whole_number("".join(groups))


def _plain_words(text: str) -> list[str]:
    """In lower case and without punctuation, but for a colon, and the commas within a number."""
    text = text[:_LONGEST_HEADING].lower().replace(":", " : ")
    for mark in "#()[]=-.;":
        text = text.replace(mark, " ")
    words = [[word] if _number(word) >= 0 else word.split(",") for word in text.split()]
    return [part for parts in words for part in parts if part]
