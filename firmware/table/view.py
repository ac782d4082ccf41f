"""The cards on the screen. It remembers where each lies, and notes as damage only what differs."""

from engine import const
from engine.position import CARDS, FIRST_CELL, FLOOR, HOME, PILES, SIZE, empty, height, shift, top
from firmware.draw.art import COMPACT, STUB

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.draw.canvas import Canvas
    from firmware.draw.painter import Painter
    from firmware.table.damage import Damage

_TALLEST = const(19)


class View:
    """`shown` is the position drawn, which lags behind the game's during an animation.

    `piles`, `tops` and `tints` have the 52 cards and then the 16 empty places.
    """

    def __init__(self, painter: "Painter", damage: "Damage") -> None:
        self.layout = layout = painter.layout
        self.art = painter.art
        self.damage = damage
        self.shown = empty()
        self.lefts = [layout.left(pile) for pile in range(PILES)]
        self.ceilings = bytearray(PILES)  # where each pile begins
        self.floors = bytearray(PILES)  # and where it ends
        self.tops = bytearray(SIZE)
        self.tints = bytearray(SIZE)
        self.piles = bytearray([HOME] * CARDS + list(range(PILES)))
        self._faces = bytearray(PILES)  # the last card of each pile, when it was laid
        self._looks = bytearray(PILES)
        self.order = bytearray(_TALLEST + 1)
        self._lane = layout.width // FIRST_CELL
        self._crowded = 0  # a bit for each column that needs some of the top row's height
        self._held_pile = self.held = 0  # how many of its cards are pulled out
        self._lifted_pile = self.lifted = self._across = self.down = 0
        for pile in range(PILES):
            self.tops[FLOOR + pile] = layout.top if pile < FIRST_CELL else layout.scale
            self.lay(pile)

    def show(self, position: bytearray) -> None:
        """Come to a position at once."""
        self.drop()
        if self.shown != position:
            self.shown[:] = position
            for pile in range(PILES):
                self.lay(pile)

    def move(self, source: int, target: int, count: int) -> None:
        """Show one move as made."""
        self.drop()
        shift(self.shown, source, target, count)
        self.lay(source)
        self.lay(target)

    def hold(self, pile: int, count: int) -> None:
        """Draw a pile's last cards pulled out from it; with a count of 0, none."""
        old, was_held = self._held_pile, self.held
        self._held_pile, self.held = pile, count
        if was_held and old != pile:
            self.lay(old)
        if count != was_held or (count and old != pile):
            self.lay(pile)

    def corner(self, card: int) -> tuple[int, int]:
        """The left and top of a card or a place. A lifted card is wherever it is carried."""
        pile = self.piles[card]
        x, y = self.lefts[pile], self.tops[card]
        if self.lifted and pile == self._lifted_pile:
            if y >= self.tops[top(self.shown, pile, self.lifted)]:
                return x + self._across, y + self.down
        return x, y

    def lift(self, pile: int, count: int) -> None:
        """Bring a pile's last cards in front of all others, to be carried."""
        self.drop()
        self._lifted_pile, self.lifted = pile, count

    def carry(self, across: int, down: int) -> None:
        """Show the lifted cards so far from their place."""
        if across != self._across or down != self.down:
            self._touch_lifted()
            self._across, self.down = across, down
            self._touch_lifted()

    def drop(self) -> None:
        self.carry(0, 0)
        self.lifted = 0

    def touch(self, card: int) -> None:
        """Note that a card or a place has a new tint or mark."""
        pile, y = self.piles[card], self.tops[card]
        # A covered card may show as far as the corners of one that is pulled out.
        showing = self.layout.pitch + 2 * self.layout.scale + 1
        self._touch(pile, y, self.floors[pile] if card == self._faces[pile] else y + showing)

    def lay(self, pile: int) -> None:
        """Work out where a pile's cards lie."""
        layout, shown, tops = self.layout, self.shown, self.tops
        size = height(shown, pile)
        was_crowded = self._crowded >> pile & 1
        y, pitch, last = self._spacing(pile, size)
        self.ceilings[pile] = y
        # All of a column's cards become stubs together, or a covered one would stick out.
        look = STUB if last < layout.card_height else 0
        if 0 < pitch < layout.pitch - layout.scale:
            look |= COMPACT
        y += pitch * max(0, size - 1)
        has_room = y + last < layout.height - layout.row
        held = self.held if pile == self._held_pile and has_room else 0
        pull = layout.scale + 1 if pile < FIRST_CELL else layout.scale
        floor = y + last + (pull if held else 0)
        card = shown[FLOOR + pile]
        restyled = look != self._looks[pile]
        changed = card != self._faces[pile] or floor != self.floors[pile] or restyled
        changed_from = y if changed else layout.height
        self._faces[pile], self._looks[pile] = card, look
        while card < FLOOR:
            place = y + pull if held > 0 else y
            if self.piles[card] != pile:
                changed_from = y
            elif tops[card] != place or restyled:
                changed_from = min(y, tops[card])
            self.piles[card], tops[card] = pile, place
            y -= pitch
            held -= 1
            card = shown[card]
        if changed_from < layout.height and self.damage.drawn_until:
            if was_crowded:
                changed_from = 0  # The column that was here started higher.
            self._touch(pile, changed_from, max(floor, self.floors[pile]))
        self.floors[pile] = floor

    def paint(self, canvas: "Canvas", is_bare: bool) -> None:
        """`is_bare` says that the canvas has only felt on it."""
        lefts, floors, lane, first = self.lefts, self.floors, self._lane, canvas.top
        left, right = canvas.left - self.layout.card_width, canvas.right
        is_quick = is_bare and canvas.is_tall and not self._crowded
        # From the right, since a strip covers the whole canvas.
        for pile in range((right - 3) // lane, canvas.left // lane - 1, -1):
            if first < floors[pile] and self.ceilings[pile] < canvas.bottom and left < lefts[pile]:
                self._paint_pile(canvas, pile, is_quick and canvas.left < lefts[pile])
        if first < self.layout.top and self.layout.scale < canvas.bottom:
            for pile in range(FIRST_CELL, PILES):
                if left < lefts[pile] < right and first < floors[pile]:
                    self._paint_pile(canvas, pile, False)
        pile = self._lifted_pile
        if self.lifted and left < lefts[pile] + self._across < right:
            card = self.shown[FLOOR + pile]
            self._paint_cards(canvas, pile, card, self.lifted, self._across, self.down)

    def _paint_pile(self, canvas: "Canvas", pile: int, is_quick: bool) -> None:
        card = self.shown[FLOOR + pile]
        if pile == self._lifted_pile:
            for _ in range(self.lifted):
                card = self.shown[card]
        look = self._looks[pile]
        held = self.held if pile == self._held_pile else 0
        # Under a large stub, more than paper shows at the corners.
        is_odd = look == STUB and self.layout.scale > 1
        if is_quick and self.art.strips and card < FLOOR and not (is_odd or (held and look)):
            under = card
            for _ in range(held):
                under = self.shown[under]
            if under >= FLOOR:
                held = _TALLEST + 1  # The place shows too.
            self.art.strips.column(canvas, self, pile, under, look)
            if held:
                self._paint_cards(canvas, pile, card, held, 0, 0)
        elif pile >= FIRST_CELL and not (is_odd or held):  # Only its last card shows.
            index, layout = card if card < FLOOR else FLOOR + pile, self.layout
            x, y = self.lefts[pile], self.tops[index]
            self.art.card(canvas, card, x, y, self.tints[index], look, layout.card_height)
        else:
            self._paint_cards(canvas, pile, card, _TALLEST + 1, 0, 0)

    def _paint_cards(
        self, canvas: "Canvas", pile: int, card: int, most: int, across: int, down: int
    ) -> None:
        """Paint up to `most` cards, from this one towards the floor, and the place if it shows."""
        art, tops, order = self.art, self.tops, self.order
        shown, corner, whole = self.shown, self.layout.scale, self.layout.card_height
        # A card hides all beneath it if it starts above the canvas, or in the top row is not held.
        hiding = canvas.top - down - corner if pile < FIRST_CELL else corner
        order[0], count = card, 1
        while count < most and card < FLOOR and tops[card] > hiding:
            y, card = tops[card], shown[card]
            if card >= FLOOR and y <= tops[card]:
                break  # The place is covered.
            order[count] = card
            count += 1
        x, look, bottom = self.lefts[pile] + across, self._looks[pile], canvas.bottom - down
        while count:
            count -= 1
            card = order[count]
            index = card if card < FLOOR else FLOOR + pile  # A closed cell has none of its own.
            y = tops[index]
            if y >= bottom:
                break
            # A covered card shows through the next one's corners too.
            rows = tops[order[count - 1]] - y + corner if count else whole
            art.card(canvas, card, x, y + down, self.tints[index], look, rows)

    def _spacing(self, pile: int, size: int) -> tuple[int, int, int]:
        """As Layout.column. The top row is cut to stubs while any column reaches up into it."""
        layout = self.layout
        if pile >= FIRST_CELL:
            return layout.scale, 0, layout.stub_height if self._crowded else layout.card_height
        spacing = layout.column(size)
        crowded = self._crowded & ~(1 << pile)
        if spacing[0] < layout.scale + layout.card_height:
            crowded |= 1 << pile
        if crowded != self._crowded:
            self._crowded = crowded
            for other in range(FIRST_CELL, PILES):
                self.lay(other)
        return spacing

    def _touch_lifted(self) -> None:
        pile = self._lifted_pile
        x, y = self.lefts[pile] + self._across, self.tops[top(self.shown, pile, self.lifted)]
        bottom = self.floors[pile] + self.down
        self.damage.add(x, y + self.down, x + self.layout.card_width, bottom)

    def _touch(self, pile: int, first: int, end: int) -> None:
        """With room for a pointer beside the cards."""
        layout, x = self.layout, self.lefts[pile]
        self.damage.add(x - layout.mark_left, first - layout.scale, x + layout.card_width, end)
