"""One game: checked moves, automatic moves, undo and redo. None of these allocates."""

from engine.history import AUTOMATIC, History, apply, decode, encode, revert
from engine.position import FLOOR, HOME, SIZE, cell_count, set_cell_count, shift
from engine.rules import check, is_stuck, is_won, next_home, settled


class Game:
    """Starts from a deal number or a position. `position` is changed in place, never replaced."""

    def __init__(
        self, start: int | bytearray = 1, autoplay: bool = True, cells: int | None = None
    ) -> None:
        self.autoplay = autoplay
        self.history = History()
        self.position = bytearray(SIZE)
        self.begin(start, cells)

    def begin(self, start: int | bytearray, cells: int | None = None) -> None:
        """Start another game in the same buffers. A position keeps its cells unless told."""
        if isinstance(start, int):
            from engine.deals import deal  # A resumed game never needs it in RAM.

            opening = deal(start)
        else:
            opening = bytearray(start)
        if cells is not None:
            set_cell_count(opening, cells)
        self.opening = bytes(opening)
        self.deal = start if isinstance(start, int) else None
        self.restart()

    def restart(self) -> None:
        self.position[:] = self.opening
        self.history.clear()
        self.moves = 0

    @property
    def cells(self) -> int:
        return cell_count(self.position)

    def position_at(self, done: int) -> bytearray:
        """A copy of the position after the first `done` entries of the history."""
        history, position = self.history, bytearray(self.position)
        for index in range(history.done - 1, done - 1, -1):
            revert(position, history.entry(index))
        for index in range(history.done, done):
            apply(position, history.entry(index))
        return position

    def is_free(self, end: int) -> bool:
        """Whether the step that ends at this entry did only what autoplay would have done."""
        start = self.history.step_start(end)
        if decode(self.history.entry(start))[1] < HOME:
            return False
        return settled(self.position_at(start)) == settled(self.position_at(end))

    def count_free(self) -> int:
        """How many of the moves that can be undone were free."""
        end, count = self.history.done, 0
        while end:
            count += self.is_free(end)
            end = self.history.step_start(end)
        return count

    @property
    def status(self) -> str:
        """One of "playing", "won" and "stuck"."""
        if is_won(self.position):
            return "won"
        return "stuck" if is_stuck(self.position) else "playing"

    def move(self, source: int, target: int, count: int = 0) -> bool:
        """Make a move if it is legal. `rules.check` explains the arguments, and any refusal."""
        position = self.position
        count = check(position, source, target, count)
        if count < 0:
            return False
        if target >= HOME:
            target = HOME + (position[FLOOR + source] & 3)
        shift(position, source, target, count)
        self.history.record(encode(source, target, count))
        self.moves += 1
        if self.autoplay:
            self._send_home(True)
        return True

    def finish(self) -> bool:
        """Send home every card that can go, safe or not, as one move."""
        source = next_home(self.position, False)
        if source < 0:
            return False
        self.move(source, HOME)
        self._send_home(False)
        return True

    def undo(self) -> bool:
        """Take back a move, with the automatic moves that it caused."""
        history = self.history
        done = history.done
        if not done:
            return False
        entry = AUTOMATIC
        while entry & AUTOMATIC:
            done -= 1
            entry = history.entry(done)
            revert(self.position, entry)
        history.done = done
        self.moves -= 1
        return True

    def redo(self) -> bool:
        """Repeat the step that was last undone, exactly as it was played."""
        history = self.history
        first = history.done
        while history.done < history.size:
            entry = history.entry(history.done)
            if history.done > first and not entry & AUTOMATIC:
                break
            apply(self.position, entry)
            history.done += 1
        if history.done == first:
            return False
        self.moves += 1
        return True

    def _send_home(self, safe_only: bool) -> None:
        position = self.position
        source = next_home(position, safe_only)
        while source >= 0:
            target = HOME + (position[FLOOR + source] & 3)
            shift(position, source, target, 1)
            self.history.record(encode(source, target, 1) | AUTOMATIC)
            source = next_home(position, safe_only)
