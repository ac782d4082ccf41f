"""The journey's map: a chapter at a time, with a card for each of its ten deals."""

from engine import const
from engine.position import CLOSED
from firmware import events
from firmware.draw.art import GOLDEN
from firmware.draw.cards import Cards
from firmware.draw.label import Label
from firmware.draw.tones import FOCUS, GOLD, PANEL, WHITE
from firmware.loader import section
from firmware.play import book, tally
from firmware.play.words import GRADES, counted
from firmware.screens.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.saves.state import State
    from firmware.screens.menu import Item
    from firmware.stage import Stage

CHAPTERS = "screens/chapters.txt"  # as help.txt. Its first section has each name and its advice.
_CHAPTERS = list(section(CHAPTERS, 1))  # This module is loaded ahead of the press.
_STARS = const(("\t___\t", "\t*__\t", "\t**_\t", "\t***\t"))
_AHEAD = const(4)  # deals that are open and not yet won
_DEALS = const(10)  # in a chapter
_ACROSS = const(5)
_ITEMS = const(11)  # of a chapter: its deals, and then its advice
_NO_HELP = const(2)  # of the stars


def wins_to_open(state: "State", index: int, wins: int) -> int:
    """How many more deals must be won before this one, from 0, is open; or 0 or less."""
    first = index - index % _DEALS
    wanted = index + 1 - _AHEAD - wins
    has_shortcut = first and tally.stars(state, first) & _NO_HELP
    if tally.stars(state, index + 1):
        return 0
    if index == first + _DEALS - 1:  # The last is open as soon as the first is.
        return 0 if has_shortcut else wanted - _DEALS + 1
    if has_shortcut:
        own = sum([tally.stars(state, first + 1 + step) > 0 for step in range(_DEALS)])
        return min(wanted, index - first + 1 - _AHEAD - own)
    return wanted


class Journey(Page):
    items = range(_ITEMS * tally.STEPS // _DEALS)  # type: ignore[assignment]

    def __init__(self, stage: "Stage") -> None:
        state = stage.play.state
        self.stars = stars = tally.star_counts(state)
        title = "The journey\t* %d of %d" % (sum(stars), 3 * tally.STEPS)
        super().__init__(stage, "journey", title, "[A]: choose\t[B]: back")
        layout = self.layout
        self.won = tally.STEPS - stars.count(b"\0")
        # The step in hand; or else the next one to win after it.
        index = state.stage - 1
        if not state.stage or state.win_counted:
            index = stars.find(b"\0", state.stage)
            if index < 0 or wins_to_open(state, index, self.won) > 0:
                index = max(0, stars.find(b"\0"))
        self.focus = index + index // _DEALS
        self.chapter = -1
        self.title = self.row("", GOLD)
        height = layout.card_height + 2 * layout.scale + 1
        self.cards, self.marks = [], []
        for _ in range(2):
            self.cards.append(Cards(self.painter, WHITE, self.y, height))
            self.add(self.cards[-1])
            self.marks.append(self.add(Label(self.painter, GOLD, self.y, layout.row - 1)))
        self.advice = self.row("", PANEL)
        self.skip(1)
        self.lines = self.row("", GOLD), self.row("", WHITE)

    @property
    def action(self) -> "Item":  # type: ignore[override]
        stage, state = self.stage, self.play.state
        chapter, place = divmod(self.focus, _ITEMS)
        index = chapter * _DEALS + place
        if place == _DEALS:
            return stage.open, "reader", chapter + 2, CHAPTERS
        if wins_to_open(state, index, self.won) > 0:
            return ()
        if index + 1 == state.stage and tally.under_way(state):
            return stage.start, "saved_game"
        return stage.start, "saved_game", 0, None, index + 1

    def place(self, index: int) -> tuple[int, int, int, int]:
        chapter, place = divmod(index, _ITEMS)
        if chapter != self.chapter:
            return 0, 0, 0, 0
        if place == _DEALS:
            return 0, self.advice.top, self.layout.width, self.layout.row
        width, row = self.layout.width // _ACROSS, self.cards[place // _ACROSS]
        return place % _ACROSS * width, row.top, width, row.bottom - row.top

    def select(self, index: int) -> None:
        self.focus = index
        chapter, place = divmod(index, _ITEMS)
        if chapter != self.chapter:
            self._open(chapter)
        for row, cards in enumerate(self.cards):
            cards.change(cards.cards, place % _ACROSS if place // _ACROSS == row else -1)
        self.advice.set_tone(FOCUS if place == _DEALS else PANEL)
        texts = ("", "Advice for this chapter.")
        if place < _DEALS:
            texts = self.describe(chapter * _DEALS + place)
        self.words[1:] = (self.title.text or "",) + texts
        for label, text in zip(self.lines, texts):
            label.show(text)

    def handle(self, intent: int) -> None:
        chapter, place = divmod(self.focus, _ITEMS)
        index = chapter * _DEALS + place
        if events.is_sideways(intent):  # along the deals, or from advice to advice
            index = (index + events.step(intent)) % tally.STEPS
            step = _ITEMS * events.step(intent)
            self.select(
                index + index // _DEALS if place < _DEALS else (self.focus + step) % len(self.items)
            )
        elif intent == events.DOWN:
            below = min(place + _ACROSS, _DEALS) if place < _DEALS else _ITEMS
            self.select((chapter * _ITEMS + below) % len(self.items))
        elif intent == events.UP:
            above = place - _ACROSS if place >= _ACROSS else -1
            self.select((chapter * _ITEMS + above) % len(self.items))
        else:
            super().handle(intent)

    def _open(self, chapter: int) -> None:
        self.chapter, layout = chapter, self.layout
        name, advice = _CHAPTERS[chapter + 1].split("|")
        self.title.show("<\t%d. %s\t>" % (chapter + 1, name))
        self.advice.show("\tTip: %s\t" % advice)
        for row in range(2):
            cards, marks = [], self.marks[row]
            shown, was_stale, marks.parts = marks.parts, marks.stale, ()
            for place in range(row * _ACROSS, (row + 1) * _ACROSS):
                index = chapter * _DEALS + place
                x, y, width, _ = self.place(chapter * _ITEMS + place)
                count, card = self.stars[index], CLOSED
                if wins_to_open(self.play.state, index, self.won) <= 0:
                    card = 4 * place + chapter % 4
                    marks.write(_STARS[count], x, x + width)
                left = x + (width - layout.card_width) // 2
                cards.append((card, left, y + layout.scale, GOLDEN if count else 0))
            marks.stale = was_stale or marks.parts != shown
            self.cards[row].change(cards, self.cards[row].framed)

    def describe(self, index: int) -> tuple[str, str]:
        deal, cells = book.journey(index + 1)
        kind = GRADES[book.grade(deal)] if cells == 4 else counted(cells, "cell")
        first = "%d. Deal %d\t%s" % (index + 1, deal, kind)
        wins = wins_to_open(self.play.state, index, self.won)
        if wins > 0:
            return first, "Win %s to open it." % counted(wins, "more deal")
        stars = tally.stars(self.play.state, index + 1)
        marks = tuple(["_*"[stars >> bit & 1] for bit in range(3)])
        return first, "%s Win\t%s No help\t%s Par " % marks + str(book.par(book.best(deal, cells)))


def create(stage: "Stage") -> Page:
    return Journey(stage)
