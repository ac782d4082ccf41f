"""Clicks and drags, turned into the moves and intents that the buttons give.

Imported at the first pointer event, so never on a board that has no pointer.
"""

from engine import const, rules
from engine.history import encode
from engine.position import FIRST_CELL, FLOOR, HOME, PILES, cards, pile_of, top
from firmware import events
from firmware.draw.art import PINK
from firmware.play import refusals, words
from firmware.saves import state as saved
from firmware.table import controls
from firmware.table.marks import light
from firmware.table.modes.find import related
from firmware.table.modes.mode import FELT, Mode
from firmware.table.motion import Motion

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screen import Screen
    from firmware.stage import Stage
    from firmware.table.screen import Table

# How far the pointer may slip, in the layout's units, for a press to still be a click.
_SLIP = const(3)


class Pointer:
    def __init__(self, stage: "Stage") -> None:
        self._stage = stage
        self._table = stage.table
        self._play = stage.play
        self._layout = stage.painter.layout
        self._pressed: tuple[int, int] | None = None
        self._pressed_on: Screen | None = None
        self._card = FELT  # or a card, or an empty place
        self._carrying = False
        # The last click's card, its pile and run length, and where further clicks take it.
        self._cycle: tuple[int, int, int, list[int]] | None = None

    def handle(self, event: int) -> None:
        stage, table = self._stage, self._table
        code, (x, y) = events.code(event), events.point(event)
        at_table = stage.screen is table
        if code == events.POINTER_DOWN:
            stage.pointing = True
            self._put_back()
            if not (at_table and controls.catch_up(table, True)):
                self._pressed, self._pressed_on = (x, y), stage.screen
                self._card = self._card_at(x, y) if at_table else FELT
        elif self._pressed and stage.screen is not self._pressed_on:
            self.interrupt()
        elif self._pressed:
            self._move(x - self._pressed[0], y - self._pressed[1])
            if code == events.POINTER_MOVE:
                return
            self._pressed = self._pressed_on = None
            if not at_table:
                self._cycle = None
                self._click_screen(stage.screen, x, y)
            elif self._carrying:
                self._drop()
            # A hint may have played its move while the pointer was down.
            elif not controls.catch_up(table, True):
                self._click()

    def interrupt(self) -> bool:
        """Something other than the pointer acts. True if that ended a drag."""
        self._cycle = self._pressed = self._pressed_on = None
        return self._put_back()

    def _card_at(self, x: int, y: int) -> int:
        view, layout = self._table.view, self._layout
        for pile in range(PILES):
            if 0 <= x - layout.left(pile) < 2 * layout.tile_width and y < view.floors[pile]:
                for card in reversed(cards(view.shown, pile)):
                    if y >= view.tops[card]:
                        return card
                if pile >= HOME:
                    return FLOOR + pile
        return FELT

    def _locate(self) -> tuple[int, int, str]:
        """The pressed card's pile and depth, and why it cannot be lifted, if it cannot."""
        position, card = self._play.game.position, self._card
        source = pile_of(position, card)
        if source >= HOME:
            return source, 1, "A card leaves a foundation only by Undo." if card < FLOOR else " "
        pile = cards(position, source)
        count = len(pile) - pile.index(card)
        buried = count > rules.run_length(position, source)
        return source, count, words.card_name(card) + " is buried." if buried else ""

    def _move(self, across: int, down: int) -> None:
        slipped = max(abs(across), abs(down)) > _SLIP * self._layout.scale
        if slipped and self._card != FELT and not self._carrying:
            self._lift()
        if self._carrying:
            self._table.view.carry(across, down)

    def _lift(self) -> None:
        table, view = self._table, self._table.view
        if self._locate()[2] or controls.catch_up(table, True):
            return
        table.update(0)
        source, count, why = self._locate()
        if why or table.busy:
            return
        self._cycle = None
        table.cursor.go_to(source)
        table.use()
        table.marks.clear()
        view.lift(source, count)
        self._carrying = True
        targets = self._legal_targets(source, count)
        table.marks.light([light(view.shown[FLOOR + pile], PINK) for pile in targets])

    def _legal_targets(self, source: int, count: int) -> list[int]:
        position = self._play.game.position
        piles = list(range(HOME)) + [HOME + (self._card & 3)]
        return [pile for pile in piles if rules.check(position, source, pile, count) > 0]

    def _put_back(self) -> bool:
        """Let any carried cards glide back to their pile."""
        if not self._carrying:
            return False
        table, speed = self._table, self._play.settings[saved.SPEED]
        source, count, _ = self._locate()
        self._carrying = False
        table.marks.clear()
        table.motion = Motion(table.view, [encode(source, source, count)], speed or 1)
        if not speed:
            table.land(self._play.game.position)
        table.busy = True
        return True

    def _drop(self) -> None:
        table, position = self._table, self._play.game.position
        source, count, _ = self._locate()
        aimed = min(range(PILES), key=self._distance)
        legal = self._legal_targets(source, count)
        target = HOME + (self._card & 3) if aimed >= HOME else aimed
        if target not in legal and legal and aimed != source:
            # A near miss lands: the card still touches a pile that takes it.
            nearest = min(legal, key=self._distance)
            if self._distance(nearest) < 2 * self._layout.tile_width - 2:
                target = nearest
        if target in legal and controls.move(table, source, target, count, True):
            self._carrying = False
            return
        if target not in legal and target != source:
            controls.refuse(table, _why_not(position, source, target, count))
        self._put_back()

    def _distance(self, pile: int) -> int:
        """From the first carried card to a pile. A column reaches down to the screen's edge."""
        layout, (x, y) = self._layout, self._table.view.corner(self._card)
        down = max(0, layout.top - y if pile < FIRST_CELL else y - layout.scale)
        across = abs(x - layout.left(pile))
        return max(across, down) + min(across, down) // 4

    def _click(self) -> None:
        table, position = self._table, self._play.game.position
        suggested, guided = table.mode.suggestion, self._play.activity.guided
        cycle, self._cycle = self._cycle, None
        if table.mode.click(self._card):
            return
        table.use()
        if self._card == FELT:
            return
        source, count, why = self._locate()
        if why and not guided:
            # A card that cannot move still answers the question of what goes with it.
            lights, text = related(position, self._card if source < HOME else FLOOR)
            table.use(Shown(table, lights))
            table.say((why + " " + text).strip())
            return
        if cycle and cycle[0] == self._card and not guided:
            self._go_round(cycle)
            return
        targets = [] if why else rules.destinations(position, source, count)
        if not targets:
            controls.refuse(table, why or refusals.nowhere(position, source, count))
            return
        if suggested[1] in targets and suggested == (source, suggested[1], count):
            first = targets.index(suggested[1])
            targets = targets[first:] + targets[:first]
        if controls.move(table, source, targets[0], count) and not guided:
            self._cycle = (self._card, source, count, targets)

    def _go_round(self, cycle: tuple[int, int, int, list[int]]) -> None:
        """Swap the last move for the one to the card's next destination."""
        card, source, count, targets = cycle
        table, view, game = self._table, self._table.view, self._play.game
        self._cycle = (card, source, count, targets[1:] + targets[:1])
        if len(targets) == 1:
            controls.refuse(table, words.card_name(card) + " has no other place to go.")
            return
        if not self._play.undo():
            controls.refuse(table, "There is no undo here, so drag it to its place.")
            return
        left, upper = view.corner(card)
        view.show(game.position)
        # The cards fly on from where they were, not from where they started.
        x, y = view.corner(card)
        view.lift(source, count)
        view.carry(left - x, upper - y)
        controls.move(table, source, targets[1], count, True)

    def _click_screen(self, screen: "Screen", x: int, y: int) -> None:
        intent = screen.elsewhere
        if screen.footer and y >= self._layout.height - self._layout.row:
            intent = events.A if x < self._layout.width // 2 else events.B
        for index in range(0 if screen.busy else len(screen.items)):
            left, upper, width, height = screen.place(index)
            if 0 <= x - left < width and 0 <= y - upper < height:
                screen.select(index)
                intent = (
                    events.LEFT if self._on_left_arrow(screen.items[index], x) else screen.click
                )
                break
        if intent != events.NONE:
            screen.handle(intent)

    def _on_left_arrow(self, item: object, x: int) -> bool:
        """Whether this is the left half of a value that ends its row between arrows: < 4 >."""
        value = item[0].split("\t")[-1] if isinstance(item, tuple) else ""
        width = self._stage.painter.font.measure(value)
        room = self._layout.width - 2 * self._layout.scale - x
        return value.startswith("<") and width // 2 < room <= width + self._layout.row


class Shown(Mode):
    """Keeps some cards lit until the next input."""

    def __init__(self, table: "Table", lights: list[int]) -> None:
        super().__init__(table)
        self._lights = lights

    def handle(self, intent: int) -> bool:
        self.table.use()
        return False

    def lights(self) -> list[int]:
        return self._lights


def _why_not(position: bytearray, source: int, target: int, count: int) -> str:
    refusal = rules.check(position, source, target, count)
    card = top(position, source, count)
    if refusal == rules.TOO_LONG:
        return refusals.too_long(position, source, target, count)
    if refusal == rules.ONE_AT_A_TIME:
        return "Cards go home one at a time." if target >= HOME else "A cell holds only one card."
    if refusal == rules.CELL_FULL:
        return "That cell is full."
    if refusal == rules.CELL_CLOSED:
        return "That cell is closed."
    if refusal == rules.NOT_NEXT:
        home = top(position, target)
        return words.card_name(home + 4 if home >= 0 else card & 3) + " must go home first."
    return refusals.needs(card) + "."
