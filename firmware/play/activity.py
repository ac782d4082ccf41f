"""What is being played. docs/architecture.md shows how to add another activity."""

from engine import const
from engine.rules import is_won
from firmware.paging import FOR_HINTS, FOR_MOVES, FOR_SOLVING
from firmware.play import words
from firmware.saves import state as saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from firmware.play.play import Play
    from firmware.stage import Stage
    from firmware.table.modes.mode import Mode

# A longer turn of the loop means that the computer was suspended.
_LONGEST_TURN_MS = const(3000)


class Activity:
    """By itself, a game on the side: it is neither counted nor saved."""

    title = ""
    way_out = ""  # the menu's item that leads back to the saved game
    guided = False  # whether it dictates each move
    coached = True  # whether the solver may help
    gives_hints = True
    can_undo = True
    can_restart = False
    needs = FOR_MOVES + FOR_SOLVING + FOR_HINTS
    mode: "Mode | None" = None  # what the table returns to, in place of plain play
    seconds = -1  # on the table's clock, if it has one
    rest = 1000  # milliseconds until that next ticks
    grade = -1

    def __init__(self, play: "Play", game: "Game") -> None:
        self.play = play
        self.state = play.state
        self.game = game

    @property
    def score(self) -> str:
        return words.counted(self.game.moves, "move")

    def allows(self, source: int, target: int, count: int) -> bool:
        """Whether the player may make this legal move."""
        return True

    def moved(self) -> None:
        """A move was made, or made again."""

    def went_back(self) -> None:
        """A move was undone, or all of them."""

    def helped(self) -> None:
        """The player was shown something that the solver knows."""

    def update(self, elapsed: int) -> None:
        """Time has passed at the table."""

    def end(self, stage: "Stage", is_news: bool) -> bool:
        """The cards have come to rest. If that ends it, open what follows and return True.

        Unless it `is_news`, the player has been told, and has come back to look at the table.
        """
        status = self.game.status
        if status == "won":
            stage.open("won")
        elif status == "stuck" and is_news:
            stage.open("dead_end")
        else:
            return False
        return True


class SavedGame(Activity):
    """The game that counts in the statistics, and outlives a power cut."""

    can_restart = True
    _ms = 0

    @property
    def score(self) -> str:
        moves, par = self.game.moves, self.state.par
        return (
            "%d / par %d" % (moves, par) if 0 < par < saved.NO_PAR else words.counted(moves, "move")
        )

    def moved(self) -> None:
        state = self.state
        if self.game.deal and not state.play_counted:
            state.play_counted = True
            state.statistics[saved.PLAYED] += 1
        has_won = is_won(self.game.position)
        if has_won:
            from firmware.play import tally

            tally.count(state, self.grade)
        self.play.save_soon(has_won)

    def went_back(self) -> None:
        self.play.save_soon()

    def helped(self) -> None:
        if not self.state.helped:
            self.state.helped = True
            self.play.save_soon()

    def update(self, elapsed: int) -> None:
        """The clock runs from the first move to the win."""
        state, game = self.state, self.game
        has_begun = game.history.size or state.seconds or self._ms
        if has_begun and elapsed < _LONGEST_TURN_MS and not is_won(game.position):
            self._ms += elapsed
            state.seconds += self._ms // 1000
            self._ms %= 1000
        self.seconds = state.seconds if state.settings[saved.CLOCK] else -1
        self.rest = 1000 - self._ms
