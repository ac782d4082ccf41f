"""The cards on the screen. Each is one sprite, touched only when its place or look changes."""

import displayio

from engine import const
from engine.position import FIRST_CELL, cards, empty, height, shift
from firmware.draw.art import COMPACT, PLACE, STUB, dress
from firmware.draw.tones import WHITE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.draw import Painter

_PILES = const(16)
_SHORT = const(8)  # No screen squeezes a column of so few cards.


class View:
    """`shown` is the position drawn, which lags behind the game's during an animation.

    `sprites` has the 52 cards and then the 16 empty places, as a position numbers them.
    """

    def __init__(self, painter: "Painter") -> None:
        self.layout = layout = painter.layout
        # Text goes under the cards, so that one in flight passes over it. Marks go on top.
        self.group = displayio.Group()
        self.under = displayio.Group()
        self._cards = displayio.Group()
        self.under.append(painter.block(WHITE, 0, layout.height))
        self.group.append(self.under)
        self.group.append(self._cards)
        self.sprites = tuple(painter.art.card(card) for card in range(PLACE + _PILES))
        for card in range(PLACE):
            self._cards.append(self.sprites[card])
        for pile in range(_PILES):
            sprite = self.sprites[PLACE + pile]
            sprite.x = layout.left(pile)
            sprite.y = layout.top if pile < FIRST_CELL else layout.scale
            self.under.append(sprite)
        self.shown = empty()
        self.floors = bytearray(_PILES)  # where each pile ends
        self._looks = bytearray(PLACE)
        self._sizes = bytearray(FIRST_CELL)  # A column is spaced for at least so many cards.
        self._crowded = 0  # a bit for each column that needs some of the top row's height
        self._pile = self.held = 0  # how many of its cards are pulled out

    def draw(self, position: bytearray) -> None:
        """Bring the screen to a position at once."""
        shown = self.shown
        changed = []
        for pile in range(_PILES):
            # Walk down the pile, to the deepest card that lies differently.
            count = depth = 0
            index = PLACE + pile
            differs = position[index] != shown[index]
            while position[index] < PLACE:
                index = position[index]
                depth += 1
                if position[index] != shown[index]:
                    count = depth
            if differs or count or not self.floors[pile]:
                changed.append((pile, count))
        shown[:] = position
        for pile, count in changed:
            self.lift(pile, count)
            self._lay(pile)

    def reserve(self, position: bytearray | None) -> None:
        """Space each column for its height now or in this position; with None, as it is.

        Respacing a column is slow, so it is done before and after a flight, and never during one.
        """
        for pile in range(FIRST_CELL):
            size = 0
            if position and position[PLACE + pile] != self.shown[PLACE + pile]:
                size = max(height(position, pile), height(self.shown, pile))
            if size <= _SHORT:
                size = 0
            old = self._sizes[pile]
            if size != old:
                self._sizes[pile] = size
                if max(size, old) > height(self.shown, pile):
                    self._lay(pile)

    def move(self, source: int, target: int, count: int) -> None:
        """Show one move as made."""
        shift(self.shown, source, target, count)
        self._lay(source)
        self._lay(target)

    def lift(self, pile: int, count: int) -> "list[displayio.TileGrid]":
        """Bring a pile's last cards in front of all others, and return their sprites."""
        return [self.front(card) for card in cards(self.shown, pile)[-count:]] if count else []

    def front(self, card: int) -> displayio.TileGrid:
        sprite = self.sprites[card]
        self._cards.remove(sprite)
        self._cards.append(sprite)
        return sprite

    def hold(self, pile: int, count: int) -> bool:
        """Draw a pile's last cards pulled out from it; with a count of 0, none.

        If they only become more or fewer, one follows in each call. True while some have yet to.
        """
        old, was_held = self._pile, self.held
        self._pile, self.held = pile, count
        if count and was_held and old == pile:
            self.held = max(was_held - 1, min(was_held + 1, count))
            if self.held != was_held:
                self._lay(pile, 1)
        else:
            if was_held:
                self._lay(old)
            if count:
                self._lay(pile)
        return self.held != count

    def _lay(self, pile: int, depth: int = PLACE) -> None:
        """Place a pile's held cards, and up to `depth` of the cards beneath them."""
        layout, shown, sprites = self.layout, self.shown, self.sprites
        size = height(shown, pile)
        if pile < FIRST_CELL:
            y, pitch, last = layout.column(max(size, self._sizes[pile]))
            crowded = self._crowded & ~(1 << pile)
            if y < layout.scale + 2 * layout.tile_height:
                crowded |= 1 << pile
            if crowded != self._crowded:
                self._crowded = crowded
                for other in range(FIRST_CELL, _PILES):
                    self._lay(other)
        else:
            y, pitch = layout.scale, 0
            last = layout.column(19)[2] if self._crowded else 2 * layout.tile_height
        # All of a column's cards become stubs together, or a covered one would stick out.
        look = STUB if last < 2 * layout.tile_height else 0
        if 0 < pitch < layout.pitch - layout.scale:
            look |= COMPACT
        card = shown[PLACE + pile]
        if pile >= FIRST_CELL:
            dress(sprites[PLACE + pile], max(card, PLACE + pile), look)
        y += pitch * max(0, size - 1)
        held = self.held if pile == self._pile and y + last < layout.height - layout.row else 0
        pull = layout.scale + 1 if pile < FIRST_CELL else layout.scale
        self.floors[pile] = y + last + (held and pull)
        x, looks = layout.left(pile), self._looks
        while card < PLACE and held + depth:
            sprite = sprites[card]
            sprite.x = x
            sprite.y = y + pull if held > 0 else y
            if looks[card] != look:
                looks[card] = look
                dress(sprite, card, look)
            y -= pitch
            held -= 1
            card = shown[card]
