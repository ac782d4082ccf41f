"""Clicks and drags, turned into the moves and intents that the buttons give.

Imported at the first pointer event, so never on a board that has no pointer.
"""

from engine import const, rules
from engine.position import FIRST_CELL, HOME, cards, pile_of, top
from firmware import events
from firmware.saves import state
from firmware.table import words
from firmware.table.layout import LETTER_HEIGHT
from firmware.table.marks import TARGET

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.app import App

_PILES = const(16)
# How far the pointer may slip, in text pixels, for a press to still be a click.
_SLIP = const(3)
_SCROLL_BAR = const(7)


class Pointer:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._pressed: tuple[int, int] | None = None
        self._card = -1
        self._carried: list[tuple[Any, int, int]] = []
        # The last click's card, its pile and run length, and where further clicks take it.
        self._cycle: tuple[int, int, int, list[int]] | None = None

    def handle(self, event: int) -> None:
        app = self._app
        code, x, y = event & 31, event >> 8 & 1023, event >> 18
        at_table = app.screen is app.table
        if code == events.POINTER_DOWN:
            self._put_back()
            if at_table and app.table.catch_up(True):
                return
            self._pressed = (x, y)
            self._card = self._card_at(x, y) if at_table else -1
        elif not self._pressed:
            return
        elif code == events.POINTER_MOVE:
            self._move(x - self._pressed[0], y - self._pressed[1])
        else:
            self._move(x - self._pressed[0], y - self._pressed[1])
            self._pressed = None
            if not at_table:
                _click_screen(app.screen, x // app.screen.scale, y // app.screen.scale)
            elif self._carried:
                self._drop()
            # A hint may have played its move while the pointer was down.
            elif not app.table.catch_up(True):
                self._click()

    def interrupt(self) -> bool:
        """Something other than the pointer acts. True if that ended a drag."""
        self._cycle = self._pressed = None
        return self._put_back()

    def _card_at(self, x: int, y: int) -> int:
        view = self._app.table.view
        for pile in range(_PILES):
            left = view.layout.pile_x(pile)
            if left <= x < left + 2 * view.layout.tile_width and y < view.span(pile)[1]:
                for card in reversed(cards(view.shown, pile)):
                    if y >= view.sprites[card].y:
                        return card
        return -1

    def _locate(self) -> tuple[int, int, str]:
        """The pressed card's pile and depth, and why it cannot be lifted, if it cannot."""
        position, card = self._app.game.position, self._card
        source = pile_of(position, card)
        pile = cards(position, source)
        count = len(pile) - pile.index(card)
        why = ""
        if source >= HOME:
            why = "A card that has gone home stays there."
        elif count > rules.run_length(position, source):
            why = f"The {words.card_name(card)} is buried. Move the cards on it first."
        return source, count, why

    def _move(self, across: int, down: int) -> None:
        slipped = max(abs(across), abs(down)) > _SLIP * self._app.art.layout.scale
        if slipped and self._card >= 0 and not self._carried:
            self._lift()
        for sprite, x, y in self._carried:
            sprite.x, sprite.y = x + across, y + down

    def _lift(self) -> None:
        table, view = self._app.table, self._app.table.view
        source, count, why = self._locate()
        if why:
            return
        self._cycle = None
        table.catch_up(False)
        table.cursor.go_to(source)
        table.end_aid(True)
        table.update(0)
        table.withdraw_finish()
        lifted = cards(view.shown, source)[-count:]
        view.lift(lifted)
        self._carried = [
            (view.sprites[card], view.sprites[card].x, view.sprites[card].y) for card in lifted
        ]
        view.marks.hide()
        table.marks_stale = False
        for pile in self._legal_targets(source, count):
            view.marks.add_guide(TARGET, pile)
            view.marks.add_guide(TARGET + 1, pile)

    def _legal_targets(self, source: int, count: int) -> list[int]:
        position = self._app.game.position
        piles = list(range(HOME))
        piles.append(HOME + (self._card & 3))
        return [pile for pile in piles if rules.check(position, source, pile, count) > 0]

    def _put_back(self) -> bool:
        """Let any carried cards glide back to their pile."""
        if not self._carried:
            return False
        app = self._app
        source, count, _ = self._locate()
        self._carried = []
        app.table.view.motion.start(
            bytes((source, source, count)), app.state.settings[state.SPEED] or 1
        )
        if not app.state.settings[state.SPEED]:
            app.table.view.motion.finish(app.game.position)
        app.table.view.marks.hide()
        app.table.unsettled = True
        app.table.marks_stale = False
        return True

    def _drop(self) -> None:
        table, position = self._app.table, self._app.game.position
        source, count, _ = self._locate()
        aimed = min(range(_PILES), key=self._distance)
        legal = self._legal_targets(source, count)
        target = HOME + (self._card & 3) if aimed >= HOME else aimed
        if target not in legal and legal and aimed != source:
            # A near miss lands: the card still touches a pile that takes it.
            nearest = min(legal, key=self._distance)
            if self._distance(nearest) < 2 * self._app.table.view.layout.tile_width - 2:
                target = nearest
        if target in legal and table.play(source, target, count, True):
            self._carried = []
            return
        if target not in legal and target != source:
            table.refuse_move(source, _why_not(position, source, target, count))
        self._put_back()

    def _distance(self, pile: int) -> int:
        """From the first carried card to a pile. A column reaches down to the screen's edge."""
        layout = self._app.table.view.layout
        sprite = self._carried[0][0]
        if pile < FIRST_CELL:
            down = max(0, layout.column_top - sprite.y)
        else:
            down = max(0, sprite.y - layout.scale)
        return int(
            max(abs(sprite.x - layout.pile_x(pile)), down)
            + min(abs(sprite.x - layout.pile_x(pile)), down) // 4
        )

    def _click(self) -> None:
        table = self._app.table
        position, cursor = table.game.position, table.cursor
        suggested = (cursor.pile, cursor.target, cursor.count) if table.aid else table.suggestion
        showing = table.aid and table.aid.plays_itself
        finishing = table.withdraw_finish()
        table.end_aid(True)
        if showing:
            return
        if self._card < 0:
            if finishing:
                table.finish()
            return
        source, count, why = self._locate()
        cycle, self._cycle = self._cycle, None
        if not why and cycle and cycle[0] == self._card and not table.guided:
            self._go_round(cycle)
            return
        targets = [] if why else rules.destinations(position, source, count)
        if not targets:
            table.refuse_move(source, why or words.nowhere(position, source, count))
            return
        if suggested[1] in targets and suggested == (source, suggested[1], count):
            first = targets.index(suggested[1])
            targets = targets[first:] + targets[:first]
        was_guided = table.guided
        if table.play(source, targets[0], count) and not was_guided:
            self._cycle = (self._card, source, count, targets)

    def _go_round(self, cycle: tuple[int, int, int, list[int]]) -> None:
        """Swap the last move for the one to the card's next destination."""
        card, source, count, targets = cycle
        table, view = self._app.table, self._app.table.view
        self._cycle = (card, source, count, targets[1:] + targets[:1])
        if len(targets) == 1:
            table.refuse(f"The {words.card_name(card)} has no other place to go.")
            return
        table.game.undo()
        sprites = [view.sprites[moved] for moved in cards(table.game.position, source)[-count:]]
        places = [(sprite, sprite.x, sprite.y) for sprite in sprites]
        self._app.advisor.undone()
        view.draw(table.game.position)
        # The cards fly on from where they were, not from where they started.
        for sprite, x, y in places:
            sprite.x, sprite.y = x, y
        table.play(source, targets[1], count, True)


def _why_not(position: bytearray, source: int, target: int, count: int) -> str:
    refusal = rules.check(position, source, target, count)
    card = top(position, source, count)
    if refusal == rules.TOO_LONG:
        return words.too_long(position, count, target)
    if refusal == rules.ONE_AT_A_TIME:
        return "Cards go home one at a time." if target >= HOME else "A cell holds only one card."
    if refusal == rules.CELL_FULL:
        return "That cell is full."
    if refusal == rules.NOT_NEXT:
        home = top(position, target)
        return f"The {words.card_name(home + 4 if home >= 0 else card & 3)} must go home first."
    return f"The {words.card_name(card)} needs {words.base_for(card)}."


def _click_screen(screen: "Any", x: int, y: int) -> None:
    """Menus take a click on a row, and every screen on the two halves of its footer."""
    if y >= screen.bottom:
        screen.handle(events.A if x < screen.width // 2 else events.B)
    elif hasattr(screen, "items"):
        row = (y - screen.rows_top) // LETTER_HEIGHT
        if not 0 <= row < screen.row_count:
            return
        if x >= screen.width - _SCROLL_BAR and screen.row_count < len(screen.items):
            screen.focus_on(0 if screen.first else len(screen.items) - 1)
        else:
            screen.focus_on(screen.first + row)
            screen.handle(events.A)
    elif screen.name == "deal_number":
        digits = screen.sprites
        if abs(y - digits[0].y - LETTER_HEIGHT // 2) < 2 * LETTER_HEIGHT:
            screen.place = min(range(len(digits)), key=lambda place: abs(digits[place].x + 3 - x))
            screen.handle(events.DOWN if y > digits[0].y + LETTER_HEIGHT else events.UP)
    elif screen.name != "statistics":
        screen.handle(events.A)
