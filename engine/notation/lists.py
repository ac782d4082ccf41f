"""A list of moves, with what it says about its game; and files that hold several lists."""

from engine.deals import LAST_DEAL
from engine.notation import fc_solve, headers
from engine.notation.moves import move_named, not_a_move
from engine.notation.piles import card_named, is_foundation
from engine.notation.positions import position_in
from engine.notation.text import Line, NotationError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.notation.moves import Move

MOVES_LABEL = "Moves:"

_LONGEST_NUMBERED_LINE = 20
_FEWEST_CARDS = 8
_MOST_SETTINGS_LINES = 4


class MoveList:
    """`position`, `cells` and `autoplay` are None unless the text gives them."""

    def __init__(self, lines: list[Line]) -> None:
        self.moves: list[Move] = []
        self.position: bytearray | None = None
        self.cells: int | None = None
        self.autoplay: bool | None = None
        self.from_fc_solve = False
        label = moves_label(lines)
        if label:
            self.position = position_in(lines[:label])
            first = lines[label]
            lines = [Line(first.number, " ".join(first.words[1:]), 0)] + lines[label + 1 :]
        self._read([line for line in lines if line.words], bool(label))
        homes = {move[0][1].lower(): move[0] for move in reversed(self.moves)}
        if "f" in homes and "h" in homes:
            raise NotationError(
                "The moves have both %s and %s, so f may mean the foundations or a free cell: "
                "write h for home, and a-d for the cells." % (homes["h"], homes["f"])
            )

    def _read(self, lines: list[Line], labelled: bool) -> None:
        title = None
        for index, line in enumerate(lines):
            fc_solve.refuse_failure(line)
            words = line.words
            if not self.moves:
                if line.text.startswith(fc_solve.OPENING) or fc_solve.is_move_in_words(line):
                    self.position, self.moves = fc_solve.read_output(lines[index:])
                    self.from_fc_solve = True
                    return
                words = _without_deal(line)
                labelled |= len(words) < len(line.words)
                if labelled and self._read_settings(words, lines, index):
                    return
                if self._read_cell_count(line):
                    continue
                if words and _is_title(line):
                    title = title or line
                    continue
            for at, word in enumerate(words):
                move = move_named(word)
                if move:
                    self.moves.append(move)
                elif self.moves and self._read_settings(words[at:], lines, index):
                    return
                else:
                    raise not_a_move(word, len(self.moves) + 1, line.number * (len(lines) > 1))
        if title and not self.moves:
            raise not_a_move(title.words[0], 1, title.number * (len(lines) > 1))

    def _read_cell_count(self, line: Line) -> bool:
        """Take the number of cells from a line above the moves, if it says nothing else."""
        cells, plainly = headers.cells_stated(line.text + " " + line.comment)
        if plainly:
            headers.require_possible(cells, line.number)
            self.cells = cells
        return plainly

    def _read_settings(self, words: list[str], lines: list[Line], index: int) -> bool:
        """Take "(2 cells, autoplay off)", if that is all that is left from these words on."""
        if len(lines) - index > _MOST_SETTINGS_LINES:
            return False
        settings = headers.read_settings(" ".join(words + [n.text for n in lines[index + 1 :]]))
        if settings:
            headers.require_possible(settings[0] or 0, lines[index].number)
            self.cells = self.cells if settings[0] is None else settings[0]
            self.autoplay = settings[1]
        return bool(settings)


def moves_label(lines: list[Line]) -> int:
    """The index of a "Moves:" line that follows a position, or 0."""
    for index, line in enumerate(lines):
        if line.words and line.words[0].lower() == MOVES_LABEL.lower():
            return index if holds_a_board(lines[:index]) else 0
    return 0


def holds_a_board(lines: list[Line]) -> bool:
    cards = 0
    for line in lines:
        cards += sum([card_named(word) >= 0 and not move_named(word) for word in line.words])
        if cards >= _FEWEST_CARDS or any(is_foundation(word) for word in line.words):
            return True
    return False


def entries_in(lines: list[Line]) -> list[tuple[int, list[Line], int]]:
    """Each deal that has moves here, with its lines and the number of its moves.

    There are none if moves come before any deal is named, or if the numbers only count moves.
    """
    entries = []
    section: list[Line] = []
    deal = size = 0
    named_loosely = False
    for line in lines:
        named = headers.deal_named(line)
        # "# 30" among the moves is only a remark, unless the deals are named in that way too.
        loose = not line.words and line.comment[:1] == " " and line.comment.lstrip()[:1].isdigit()
        remark = loose and size and (not named_loosely or size <= named <= size + 1)
        if 0 < named <= LAST_DEAL and not remark:
            named_loosely = loose
            if size:
                entries.append((deal, section, size))
                section, size = [], 0
            deal = named
        section.append(line)
        if (size and named < 0) or not _is_title(line):
            size += sum([bool(move_named(word)) for word in _without_deal(line)])
        if size and not deal:
            return []
    if size:
        entries.append((deal, section, size))
    deals = [entry[0] for entry in entries]
    sizes = [entry[2] for entry in entries]
    if len(deals) > 1 and deals == sorted(set(deals)) and deals[-1] <= sum(sizes) + 1:
        return [] if max(sizes) <= _LONGEST_NUMBERED_LINE else entries
    return entries


def _without_deal(line: Line) -> list[str]:
    """Catalogues put the deal's number before its solution."""
    words = line.words
    if words and words[0].endswith(":") and words[0][:-1].isdigit():
        return words[1:]
    return line.text.partition(":")[2].split() if headers.deal_label(line) >= 0 else words


def _is_title(line: Line) -> bool:
    """Prose above the moves. A line with anything like a move in it is never dropped."""
    if not any(len(word) > 2 and word[:3].isalpha() for word in line.words):
        return False
    # Neither "cf" in a sentence nor the 12 of "Game 12" is a move.
    moves = [word for word in line.words if move_named(word) and word[1] not in "fF"]
    if headers.deal_label(line) >= 0:
        return not moves
    return not moves or moves == [str(headers.deal_named(line))]
