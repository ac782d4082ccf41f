"""What is being played. docs/architecture.md shows how to add another activity."""

from engine import const
from engine.rules import is_won
from firmware.paging import FOR_HINTS, FOR_MOVES, SOLVER
from firmware.play import words
from firmware.saves import state as saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from firmware.play.play import Play
    from firmware.stage import Stage
    from firmware.table.modes.mode import Mode

ONE_TRY = const(-1)  # for a new saved game, in place of a step of the journey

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
    needs: tuple[str, ...] = FOR_MOVES + FOR_HINTS + (SOLVER,)
    mode: "Mode | None" = None  # what the table returns to, in place of plain play
    seconds = -1  # on the table's clock, if it has one
    rest = 1000  # milliseconds until that next ticks
    grade = -1
    best = 0  # the count of the book's line for its game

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

    def went_back(self, was_free: bool) -> None:
        """A move was undone, which may have been one that did not count."""

    def helped(self) -> None:
        """The player was shown something that the solver knows."""

    def restart(self, stage: "Stage") -> None:
        """The menu's item of that name."""
        self.play.go_to(0)
        stage.home(stage.table.reset)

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

    _ms = 0

    @property
    def score(self) -> str:
        state = self.state
        count = self.game.moves - state.free_moves
        if state.helped:
            return "%d ` helped" % count
        has_par = 0 < state.par < saved.NO_PAR
        return "%d / par %d" % (count, state.par) if has_par else words.counted(count, "move")

    def moved(self) -> None:
        state, game = self.state, self.game
        state.free_moves += game.is_free(game.history.done)
        if game.deal and not (state.play_counted or state.win_counted or state.from_file):
            state.play_counted = True
            state.statistics[saved.PLAYED] += 1
        is_news = not state.win_counted and is_won(game.position)
        if is_news:
            from firmware.play import tally

            tally.win(state, self.grade)
        self.play.save_soon(is_news)

    def went_back(self, was_free: bool) -> None:
        self.state.free_moves -= was_free
        self.play.save_soon()

    def helped(self) -> None:
        if not self.state.helped and not self.state.win_counted:
            self.state.helped = True
            self.play.save_soon(True)

    def restart(self, stage: "Stage") -> None:
        stage.open("questions", "restart")

    def update(self, elapsed: int) -> None:
        """The clock runs from the first move until the game is scored."""
        state = self.state
        has_begun = self.game.history.size or state.seconds or self._ms
        self.rest = 1000
        if has_begun and elapsed < _LONGEST_TURN_MS and not state.win_counted:
            self._ms += elapsed
            state.seconds += self._ms // 1000
            self._ms %= 1000
            self.rest -= self._ms
        self.seconds = state.seconds if state.settings[saved.CLOCK] else -1
