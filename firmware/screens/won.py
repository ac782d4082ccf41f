"""The win: the figures, and the kings and queens dancing."""

import displayio

from engine import const
from firmware import events
from firmware.saves import state
from firmware.screens.page import Page, game_title
from firmware.table.layout import LETTER_HEIGHT, LETTER_WIDTH, LINE_HEIGHT
from firmware.table.marks import SPARKLE
from firmware.table.words import clock, counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.app import App

_HOP_MS = const(900)
_FRAME_MS = const(40)
_DEAF_MS = const(500)
_DANCERS = b"\x33\x2e\x30\x2d\x31\x2c\x32\x2f"  # KS QH KC QD KD QC KH QS


def _remark(app: "App") -> str:
    totals, now = app.state.statistics, app.state
    if app.table.practice:
        return "You know FreeCell."
    if now.helped:
        return "Won with help"
    if app.game.deal and totals[state.WON_WITHOUT_HELP] > 1:
        if totals[state.BEST_SECONDS] == now.seconds:
            return "Your best time!"
        if totals[state.FEWEST_MOVES] == app.game.moves:
            return "Your fewest moves!"
        if totals[state.STREAK] > 1:
            return f"{totals[state.STREAK]} wins in a row"
    return "Won without help"


class _Won(Page):
    def __init__(self, app: "App") -> None:
        game, art = app.game, app.art
        practice = app.table.practice
        super().__init__(app, "won", game_title(app), "play" if practice else "next", "undo")
        cheer = "You win!"
        banner = displayio.Group(scale=2, x=self.width // 2 - len(cheer) * LETTER_WIDTH, y=self.y)
        self.line(cheer, 0, 0, self.gold)
        banner.append(self.canvas.pop())
        self.canvas.append(banner)
        self.text = cheer
        self.y += 2 * LETTER_HEIGHT
        figures = counted(game.moves, "move") + (
            "" if practice else " in " + clock(app.state.seconds)
        )
        for text in (figures, _remark(app)):
            self.centre(text, self.y, self.white)
            self.text += "\n" + text
            self.y += LINE_HEIGHT

        self._sparkles = [art.mark(SPARKLE) for _ in range(4)]
        for index, sparkle in enumerate(self._sparkles):
            inset = (banner.x + (index & 2)) * self.scale // 2
            sparkle.x = (art.layout.width - inset if index & 1 else inset) - sparkle.tile_width // 2
            sparkle.y = (banner.y + 2 + 6 * (index & 2)) * self.scale
            self.group.append(sparkle)
        self._floor = (self.bottom - 1) * self.scale - 2 * art.layout.tile_height
        self._leap = self._floor - (self.y + 3) * self.scale
        self._dancers = [art.card(card) for card in _DANCERS]
        for column, dancer in enumerate(self._dancers):
            dancer.x = art.layout.pile_x(column)
            self.group.append(dancer)
        self._time = 0
        self.update(0)

    def handle(self, intent: int) -> None:
        app = self.app
        if intent in (events.B, events.UNDO):
            self.at_table(events.UNDO)
        elif intent == events.MENU:
            app.open("start_menu")
        elif intent == events.A and self._time < _DEAF_MS:
            pass  # one A too many from the winning move
        elif intent == events.A and app.table.practice:
            app.open("leave_practice")
        elif intent in (events.A, events.NEW_GAME):
            app.open("new_game")

    def update(self, elapsed: int) -> None:
        self._time += elapsed
        time = (self._time - self._time % _FRAME_MS) % _HOP_MS
        for column, dancer in enumerate(self._dancers):
            phase = (time - column * _HOP_MS // 8) % _HOP_MS
            dancer.y = self._floor - 4 * self._leap * phase * (_HOP_MS - phase) // (
                _HOP_MS * _HOP_MS
            )
        for index, sparkle in enumerate(self._sparkles):
            hidden = time * 4 // _HOP_MS == index
            if sparkle.hidden != hidden:
                sparkle.hidden = hidden


def create(app: "App") -> Page:
    return _Won(app)
