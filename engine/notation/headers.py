"""What the words around a board or a list of moves say: the deal, the cells and autoplay."""

from engine.notation.text import Line, NotationError, whole_number

_NUMBERS = {"no": 0, "zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_MOST_CELLS_ELSEWHERE = 10
_CELLS = ("cells", "freecells")
_DEAL = ("deal", "game")
_FILLERS = ("freecell", "free", "number", "num", "of", "only", "play", "played", "using", "with")
# With one of these, a title counts the cells that are empty or full just now.
_STATES = ("empty", "filled", "full", "left", "occupied", "remain", "remaining", "still", "used")
_LONGEST_HEADER = 200


def deal_named(line: Line) -> int:
    """The deal that a line such as "617: 83 53", "#617" or "Game 11,982" begins, or -1."""
    label = deal_label(line)
    if label >= 0:
        return label
    words = _header_words(line.spaced + " " + line.comment)
    if words and words[0] in _DEAL:
        del words[0]
    elif line.words:
        return -1
    if not words or words[1:2] in (["moves"], ["move"], ["cells"], ["cards"]):
        return -1
    return _deal_number(words[0])


def deal_label(line: Line) -> int:
    """The deal's number before the colon of "617: 83 53" or "Deal 617:", or -1."""
    label, colon, _ = line.spaced.partition(":")
    words = _header_words(label) if colon else []
    if len(words) == 1 or (len(words) == 2 and words[0] in _DEAL):
        return _deal_number(words[-1])
    return -1


def cells_stated(text: str) -> tuple[int, bool]:
    """The number of cells that a header mentions, or -1; and whether it says nothing else."""
    words = _plain_words(text) if "cell" in text[:_LONGEST_HEADER].lower() else []
    if not words or any(word in _STATES for word in words):
        return -1, False
    for index in range(len(words) - 1, 0, -1):
        if words[index - 1] in _DEAL and whole_number(words[index]) >= 0:
            del words[index]
    words = [word for word in words if word not in _DEAL]
    kept = [word for word in words if word not in _FILLERS]
    if len(kept) == 2 and kept[0] in _CELLS and kept[1] != "no" and _count(kept[1]) >= 0:
        return _count(kept[1]), True
    if words[-2:] in (["1", "freecell"], ["one", "freecell"]) and len(kept) == 1:
        return 1, True
    for index in range(1, len(kept)):
        if (kept[index] in _CELLS or kept[index] == "cell") and _count(kept[index - 1]) >= 0:
            return _count(kept[index - 1]), len(kept) == 2
    return -1, False


def require_possible(cells: int, number: int) -> None:
    if cells > 4:
        raise NotationError("Line %d says %d cells, but a game has 0 to 4." % (number, cells))


def write_settings(cells: int, autoplay: bool) -> str:
    """Such as "(2 cells, autoplay off)". The usual settings go without saying."""
    parts = [] if cells == 4 else ["%d cell%s" % (cells, "" if cells == 1 else "s")]
    if not autoplay:
        parts.append("autoplay off")
    return "(%s)" % ", ".join(parts) if parts else ""


def read_settings(text: str) -> tuple[int | None, bool | None] | None:
    """The cells and autoplay that `write_settings` wrote, or None for any other text."""
    cells = autoplay = None
    words = _plain_words(text)
    if not words or len(words) % 2 or len(text) > _LONGEST_HEADER:
        return None
    for index in range(0, len(words), 2):
        first, second = words[index : index + 2]
        if first == "autoplay" and second in ("safe", "off") and autoplay is None:
            autoplay = second == "safe"
        elif second in ("cell", "cells") and _count(first) >= 0 and cells is None:
            cells = _count(first)
        else:
            return None
    return cells, autoplay


def _header_words(text: str) -> list[str]:
    words = [word.strip("#:.,;()") for word in text[:_LONGEST_HEADER].lower().split()]
    return [word for word in words if word and word not in ("freecell", "no", "number")]


def _deal_number(word: str) -> int:
    """A number that may have commas between its thousands, or -1."""
    groups = word.split(",")
    if len(groups) > 1 and not (0 < len(groups[0]) < 4 and all(len(g) == 3 for g in groups[1:])):
        return -1
    return whole_number("".join(groups))


def _plain_words(text: str) -> list[str]:
    text = text[:_LONGEST_HEADER].lower()
    for mark in "#()[]:=-.,;":
        text = text.replace(mark, " ")
    return text.split()


def _count(word: str) -> int:
    count = _NUMBERS.get(word, whole_number(word))
    return count if count <= _MOST_CELLS_ELSEWHERE else -1
