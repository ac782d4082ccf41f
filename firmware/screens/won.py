"""The win: the cards cascade across the table, and then come the figures and what to play next."""

from engine import const
from engine.deals import LAST_DEAL
from engine.position import HOME, empty
from firmware import events, sound
from firmware.play import tally
from firmware.play.words import clock, counted
from firmware.saves import state as saved
from firmware.screens import Panel, begin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screen import Stage

_CARD_MS = const(60)  # A card flies for this long, and stays where the next takes over.
_SUIT_MS = const(13 * _CARD_MS)
_CASCADE_MS = const(4 * _SUIT_MS)
_DEAF_MS = const(500)  # to one A too many from the winning move


class Won(Panel):
    _ms = _index = 0

    @property
    def tools(self) -> int:
        return int(self.stage.table.tools) & ~(1 << events.HINT)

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
            view.front(_card(self._index))
            self._index += 1
        self._put(self._index - 1, min(ms, _CASCADE_MS - 1))
        if ms >= _CASCADE_MS:
            self.busy = self.group.hidden = False
            if self._ms < _CASCADE_MS:
                self.stage.redraw()

    def _put(self, index: int, ms: int) -> None:
        """Each suit falls from its foundation, and bounces away to the left."""
        layout, card = self.layout, _card(index)
        sprite, ms = self.stage.table.view.sprites[card], ms % _SUIT_MS
        start = layout.left(HOME + (card & 3))
        sprite.x = start - (start - (card & 3) * layout.width // 16) * ms // _SUIT_MS
        floor = layout.height - 2 * layout.tile_height
        # In hundredths of the first fall's time: it lands at 100, and peaks again at 195.
        time = ms * (230 + 12 * (card & 3)) // _SUIT_MS
        if time < 100:
            sprite.y = floor * time * time // 10_000
        else:
            sprite.y = floor - floor * (95 * 95 - (time - 195) ** 2) // 10_000


def _card(index: int) -> int:
    """Spades first, and each suit from its king down."""
    return 4 * (12 - index % 13) + 3 - index // 13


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
    following: tuple[object, ...] = ("Deal again", begin, stage, 0)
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
            following = ("Next deal", begin, stage, game.deal + 1, game.cells)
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
        panel.busy = panel.group.hidden = True
        if not play.settings[saved.SPEED]:
            panel.handle(events.A)
    else:
        panel.update(_DEAF_MS)
    return panel
