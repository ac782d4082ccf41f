"""A puzzle: reach a goal in so many moves. The saved game waits meanwhile."""

from engine import const
from engine.game import Game
from engine.history import AUTOMATIC, decode
from engine.position import CARDS, top
from firmware import events
from firmware.draw.art import GOLDEN, GREEN
from firmware.paging import FOR_MOVES
from firmware.play import puzzles
from firmware.play.activity import Activity
from firmware.play.words import card_name, counted, move_name
from firmware.saves import state as saved
from firmware.table import controls
from firmware.table.marks import light
from firmware.table.modes.mode import Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.play.play import Play
    from firmware.stage import Stage
    from firmware.table.screen import Table

_LEVEL = const(10)  # in State.puzzles, from 0
_ANSWER_MS = const(1500)  # for each move


class Puzzle(Activity):
    way_out = "Leave puzzles"
    coached = False
    needs = FOR_MOVES
    mode: "Goal"
    is_first_try = True  # with no undo and no hint
    has_failed = is_spent = False  # Spent: it has been counted, or its answer has been shown.

    def __init__(self, stage: "Stage", number: int) -> None:
        position, self.goal, self.moves = puzzles.read(number)
        super().__init__(stage.play, Game(position))
        self.number, self.level = number, (number - 1) % puzzles.LEVELS
        self.title = "Puzzle %d" % number
        self.mode = Goal(stage.table, self)

    @property
    def status(self) -> str:
        if puzzles.is_reached(self.game.position, self.goal):
            return "failed" if self.mode.answers else "solved"
        is_out = self.game.moves == len(self.moves) or self.game.status == "stuck"
        return "failed" if is_out else "open"

    @property
    def score(self) -> str:
        return counted(len(self.moves) - self.game.moves, "move") + " left"

    def allows(self, source: int, target: int, count: int) -> bool:
        return self.status == "open"

    def moved(self) -> None:
        self.mode.hints = 0
        status = self.status
        if status == "solved" and not self.is_spent:
            self.is_spent = True
            self.state.statistics[saved.PUZZLES_SOLVED] += 1
            self._change_level(self.is_first_try)
        elif status == "failed" and not self.has_failed and not self.is_spent:
            self.has_failed, self.is_first_try = True, False
            self._change_level(-1)

    def went_back(self, was_free: bool) -> None:
        self.is_first_try, self.mode.hints = False, 0

    def end(self, stage: "Stage", is_news: bool) -> bool:
        status = self.status
        if status == "open" or not is_news:
            return False
        following = ("Next puzzle", stage.start, "puzzle")
        leave = (self.way_out, stage.start, "saved_game")
        if status == "solved":
            stage.open("solved", self.standing(), (following, leave))
            return True
        again = ("Try again", self.restart, stage)
        items: tuple[object, ...] = (
            again,
            ("Watch the answer", self._answer, stage),
            following,
            leave,
        )
        title = "That was the answer" if self.mode.answers else "Out of moves"
        if self.mode.answers:
            items = (following,) + items[:2] + (leave,)
        stage.open("panel", "puzzle_failed", title, self.standing(), items)
        return True

    def standing(self) -> str:
        solved = self.state.statistics[saved.PUZZLES_SOLVED]
        return "Level %d, %d solved." % (self.state.puzzles[_LEVEL] + 1, solved)

    def _answer(self, stage: "Stage") -> None:
        self.play.go_to(0)
        self.is_spent = self.mode.answers = True
        stage.home(self.mode.update, 0)  # The table then opens with the first move held.

    def restart(self, stage: "Stage") -> None:
        self.mode.answers = False
        super().restart(stage)

    def _change_level(self, change: int) -> None:
        """A puzzle opened by its number may be too easy to raise it, or too hard to lower it."""
        levels = self.state.puzzles
        if change * (self.level - levels[_LEVEL]) >= 0:
            levels[_LEVEL] = max(0, min(levels[_LEVEL] + change, puzzles.LEVELS - 1))
        save(self.play)


class Goal(Mode):
    """Shows the goal, and gives the hints. While it `answers`, it plays the solution."""

    answers = False

    def __init__(self, table: "Table", puzzle: Puzzle) -> None:
        super().__init__(table)
        self.activity = puzzle
        self._ms = self.hints = 0

    def handle(self, intent: int) -> bool:
        if self.activity.status != "open":
            self.answers = self.answers and intent != events.B and intent != events.UNDO
            if intent == events.A or intent == events.HINT:
                return self.activity.end(self.table.stage, True)
        elif self.answers:
            self._ms = _ANSWER_MS  # Any button hurries it.
            return True
        if intent != events.HINT:
            return False
        table, puzzle = self.table, self.activity
        puzzle.is_first_try = False
        done = self._followed()
        if done < puzzle.game.history.done:
            self.play.go_to(done)
            table.reset()
        self.hints += 1
        if self.hints > 1:
            table.hold_move(puzzle.moves[puzzle.game.moves])
        return True

    def click(self, card: int) -> bool:
        return self.answers and self.activity.status == "open"

    def settled(self) -> None:
        self._ms = 0

    def update(self, elapsed: int) -> None:
        table, puzzle = self.table, self.activity
        self._ms += elapsed
        if self.answers and puzzle.status == "open":
            if not table.cursor.targets:
                table.hold_move(puzzle.moves[puzzle.game.moves])
            elif self._ms >= _ANSWER_MS:
                controls.move(table, *decode(puzzle.moves[puzzle.game.moves]))

    def lights(self) -> list[int]:
        puzzle, position = self.activity, self.activity.game.position
        lights = super().lights() if self.table.cursor.targets else []
        if self.hints == 1:
            source, _, count = decode(puzzle.moves[puzzle.game.moves])
            lights.append(light(top(position, source, count), GOLDEN))
        tinted = [lit & 255 for lit in lights]
        if puzzle.goal < CARDS and puzzle.goal not in tinted:
            lights.append(light(puzzle.goal, GREEN))
        return lights

    def point(self) -> None:
        puzzle, game = self.activity, self.activity.game
        goals = "Empty a column|Empty the cells|Win".split("|")
        goal = (
            goals[puzzle.goal - CARDS]
            if puzzle.goal >= CARDS
            else "Get %s home" % card_name(puzzle.goal)
        )
        text = "%s in %d. " % (goal, len(puzzle.moves))
        if puzzle.status != "open":
            text += "Press [A] to go on."
        elif self.hints > 1 or self.answers:
            text += move_name(game.position, *decode(puzzle.moves[game.moves])) + "."
        elif self.hints:
            text += "Move the yellow card."
        elif not game.moves:
            text += "Level %d." % (puzzle.level + 1)
        self.table.say(text.strip(), True)

    def _followed(self) -> int:
        """How many entries of the history follow the solution."""
        history, done = self.activity.game.history, 0
        for move in self.activity.moves:
            if done == history.done or history.entry(done) != move:
                break
            done += 1
            while done < history.done and history.entry(done) >= AUTOMATIC:
                done += 1
        return done


def save(play: "Play") -> None:
    """At once, or a power cut would take back a hint or a failure."""
    play.saver.changed(play.device.ticks(), prompt=True)


def start(stage: "Stage", number: int = 0) -> None:
    """By default the next one of the player's level. None comes again until all have come."""
    play = stage.play
    if not number:
        levels = play.state.puzzles
        level = levels[_LEVEL] % puzzles.LEVELS
        index = levels[level] % (puzzles.count() // puzzles.LEVELS)
        levels[level], number = (index + 1) & 255, index * puzzles.LEVELS + level + 1
        save(play)
    play.take_up(Puzzle(stage, number))
    stage.home(stage.table.reset)
