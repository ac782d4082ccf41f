"""The win: the cards cascade across the table, and then come the figures and what to play next."""

from engine import const
from engine.deals import LAST_DEAL
from engine.position import HOME, empty, set_cell_count
from firmware import events, sound
from firmware.play import tally
from firmware.play.words import clock, counted
from firmware.saves import state as saved
from firmware.screen import FOR_DEALING
from firmware.screens.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screens import Stage

_CARD_MS = const(60)  # A card flies for this long, and stays where the next takes over.
_CASCADE_MS = const(52 * _CARD_MS)
_DEAF_MS = const(500)  # to one A too many from the winning move


class Won(Panel):
    needs = FOR_DEALING + ("firmware.play.study",)
    _ms = _index = 0

    @property
    def tools(self) -> int:
        return self.stage.table.tools & ~(1 << events.HINT)

    def handle(self, intent: int) -> None:
        if self.busy:
            self._fly(_CASCADE_MS)
        elif intent == events.MENU:
            self.stage.open("menu")
        elif intent != events.CANCEL and (intent != events.A or self._ms >= _DEAF_MS):
            super().handle(events.UNDO if intent == events.B else intent)

    def update(self, elapsed: int) -> None:
        self._ms = min(self._ms + elapsed, _CASCADE_MS)
        if self.busy:
            self._fly(self._ms)

    def _fly(self, ms: int) -> None:
        """Bring the cascade to this time. Only one card moves, so that every frame is quick."""
        view = self.stage.table.view
        while self._index < 52 and self._index * _CARD_MS <= ms:
            if self._index:
                self._put(self._index - 1, self._index * _CARD_MS - 1)
            view.front(51 - self._index)
            self._index += 1
        self._put(self._index - 1, min(ms, _CASCADE_MS - 1))
        if ms >= _CASCADE_MS:
            self.busy = self.group.hidden = False
            if self._ms < _CASCADE_MS:
                self.stage.redraw()

    def _put(self, index: int, ms: int) -> None:
        """The cards fall from the foundations, and bounce away to the left."""
        layout = self.layout
        sprite = self.stage.table.view.sprites[51 - index]
        sprite.x = layout.left(HOME + 3) * (_CASCADE_MS - ms) // _CASCADE_MS
        # In hundredths of a fall: it lands at 100 and 290, and rises a little less each time.
        time = ms * 380 // _CASCADE_MS
        peak, rise = (0, 100) if time < 100 else (195, 95) if time < 290 else (380, 90)
        floor = layout.height - 2 * layout.tile_height
        sprite.y = floor - floor * (rise * rise - (time - peak) ** 2) // 10_000


def _remark(stage: "Stage") -> str:
    state = stage.play.state
    totals = state.statistics
    streak = totals[saved.UNAIDED_STREAK]
    if stage.play.practice:
        return "You know FreeCell now."
    if state.helped:
        return "Won with help"
    text = "%d in a row without help" % streak if streak > 1 else "Won without help"
    if state.game.deal and state.game.cells == 4 and totals[saved.WON_WITHOUT_HELP] > 1:
        if totals[saved.BEST_SECONDS] == state.seconds:
            return "Your best time! Streak %d" % streak
        if totals[saved.FEWEST_MOVES] == state.game.moves:
            return "Your fewest moves! Streak %d" % streak
    return text


def create(stage: "Stage", fresh: list[bool]) -> Panel:
    """`fresh` is emptied here, so that coming back from the menu is no second celebration."""
    play, table, go = stage.play, stage.table, stage.open
    state, game = play.state, play.game
    title, figures = "\tYou win!\t", counted(game.moves, "move")
    following: tuple[object, ...] = ("Deal again", go, "begin", 0)
    if play.practice:
        following = ("Play for real", go, "lesson", False)
    else:
        stars = tally.earned(state)
        title = "You win!\t" + "".join(["_*"[stars >> bit & 1] for bit in range(3)])
        if 0 < state.par < saved.NO_PAR:
            figures += " ` par %d" % state.par
        figures += " ` " + clock(state.seconds)
        if state.stage:
            following = ("Journey", go, "journey")
        elif state.numbered and game.deal and game.deal < LAST_DEAL:
            following = ("Next deal", go, "begin", game.deal + 1, game.cells)
    items = (
        following,
        ("New game", go, "new_game"),
        game.history.done and ("Review", go, "review"),
        ("Statistics", go, "statistics"),
    )
    panel = Won(stage, "won", title, (figures, _remark(stage)), items, 2)
    table.marks.clear()
    if fresh and fresh.pop():
        stage.sound.play(sound.WON)
        table.view.shown[:] = empty()  # so that the view lays every card again
        set_cell_count(table.view.shown, game.cells)
        panel.busy = panel.group.hidden = True
        if not play.settings[saved.SPEED]:
            panel.handle(events.A)
    else:
        panel.update(_DEAF_MS)
    return panel
