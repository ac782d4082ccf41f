"""Finds the moves of a win that were not needed, or that could have been one."""

from engine.history import apply
from engine.position import FIRST_CELL, FLOOR, HOME, pile_of
from engine.rules import is_won, settled
from firmware.play.plans import move_of, play_out, step_of
from firmware.play.words import card_name, counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator, Sequence

    from engine.game import Game


class Savings:
    """Each of `found` has the numbers of some moves, and what to say of them.

    Once `search` has ended, `plan` is the same win without them, as firmware.play.plans has it.
    """

    def __init__(self, game: "Game", steps: "Sequence[int]") -> None:
        """`steps` are as a Study has them."""
        self.game, self.steps = game, steps
        self.found: list[tuple[list[int], str]] = []
        self.plan: list[int] = []
        self.saved = 0  # moves
        self.best: Sequence[int] = ()  # the book's line, as moves

    def work(self, book_plan: "Sequence[int]") -> "Iterator[None]":
        """A chore: search, and then work out `best`, so that it can be shown at once."""
        yield from self.search()
        moves = []
        for move in play_out(bytearray(self.game.opening), book_plan, self.game.autoplay):
            moves.append(move)
            yield
        self.best = moves

    def search(self) -> "Iterator[None]":
        game, steps, plan = self.game, self.steps, self.plan
        numbers, position = [], game.position_at(0)
        self.finished = self._ends_with_finish()
        for index in range(len(steps) - 1 - self.finished):
            step, before = step_of(position, game.history.entry(steps[index])), settled(position)
            for done in range(steps[index], steps[index + 1]):
                apply(position, game.history.entry(done))
            if step >> 8 != FLOOR + HOME or settled(position) != before:  # or else it was free
                plan.append(step)
                numbers.append(game.moves - len(steps) + 2 + index)
            yield
        position, index = settled(game.position_at(0)), 0
        while index < len(plan):
            card, later = plan[index] & 255, index + 1
            while later < len(plan) and plan[later] & 255 != card:
                later += 1
            # Leave the move out; or else make the card's next move now, in its place.
            rest, dropped = plan[index + 1 :], index
            idle = yield from self._idle_steps(position, rest)
            if idle is None and later < len(plan):
                rest, dropped = [plan[later]] + plan[index + 1 : later] + plan[later + 1 :], later
                idle = yield from self._idle_steps(position, rest)
            if idle is None:
                apply(position, move_of(position, plan[index]))
                position, index = settled(position), index + 1
                continue
            is_join = later < len(plan) and rest.index(plan[later]) not in idle
            pair = [numbers[index], numbers[later]] if is_join else []
            text = _straight(plan[later]) if pair else ""
            gone = [numbers.pop(dropped)]
            for place in reversed(idle):
                rest.pop(place)
                gone.append(numbers.pop(index + place))
            gone.sort()
            self.saved += len(gone)
            if pair:
                text = "Moves %d and %d could be one: %s." % (pair[0], pair[1], text)
            else:
                names = " and ".join([str(number) for number in gone])
                text = (
                    "Moves %s were" if len(gone) > 1 else "Move %s was"
                ) % names + " not needed."
            self.found.append((pair + [number for number in gone if number not in pair], text))
            plan[index:] = rest

    def wasted(self) -> list[int]:
        """The positions from which a move was made that the win did not need."""
        first = self.game.moves - len(self.steps) + 2
        return [number - first for numbers, _ in self.found for number in numbers]

    def words(self, number: int, is_brief: object) -> str:
        """What to say of a move; or else, unless it `is_brief`, of the whole win."""
        for numbers, text in self.found:
            if number in numbers:
                return text
        if is_brief:
            return ""
        if not self.saved:
            return "No move was wasted."
        return "%s could be saved. Down goes there." % counted(self.saved, "move")

    def _idle_steps(
        self, position: bytearray, plan: list[int]
    ) -> "Generator[None, None, list[int] | None]":
        """Which steps of a plan find their card already there, or home. None unless it wins."""
        position, idle = bytearray(position), []
        for index, step in enumerate(plan):
            card, base = step & 255, step >> 8
            lies_on = position[card]
            if lies_on >= FLOOR:
                lies_on = FLOOR + (FIRST_CELL if lies_on >= FLOOR + FIRST_CELL else 0)
            if lies_on == base or pile_of(position, card) >= HOME:
                idle.append(index)
                continue
            move = move_of(position, step)
            if not move:
                return None
            apply(position, move)
            position = settled(position)
            yield
        return idle if is_won(settled(position, not self.finished)) else None

    def _ends_with_finish(self) -> bool:
        """Finish is one step, though it sends home cards that are not safe."""
        history, start = self.game.history, self.steps[-2]
        position = self.game.position_at(start)
        apply(position, history.entry(start))
        return not is_won(settled(position))


def _straight(step: int) -> str:
    base = step >> 8
    places = {FLOOR: "to an empty column", FLOOR + FIRST_CELL: "to a cell", FLOOR + HOME: "home"}
    return card_name(step & 255) + " straight " + (places.get(base) or "onto " + card_name(base))
