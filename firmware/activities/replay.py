"""What the review leads to, on a copy: finding a better move, or watching the best win."""

from engine import const
from engine.game import Game
from engine.history import LOST, UNJUDGED, WINNABLE, decode
from firmware.paging import CONTROLS, FOR_HINTS, FOR_MOVES, SOLVER
from firmware.play.activity import Activity
from firmware.table.modes.mode import Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from firmware.stage import Stage

LEADS_TO = ("firmware.table.modes.show_me", "firmware.play.reasons")

_REVIEW = const(("firmware.screens.review",))


class Replay(Activity):
    """`done` entries of the reviewed game's history lead to its start."""

    way_out = "Back to game"

    def __init__(self, stage: "Stage", done: int) -> None:
        self.source = source = stage.play.activity
        game = source.game
        super().__init__(stage.play, Game(game.position_at(done), game.autoplay))
        self.done = done

    def end(self, stage: "Stage", is_news: bool) -> bool:
        if self.mode or self.game.status != "won":
            return False
        if is_news:
            text = "It takes %d counted moves." % self.source.best
            stage.open(
                "panel", "replay", "That is the best known", text, self.ways_back(stage), _REVIEW
            )
        return is_news

    def ways_back(self, stage: "Stage", move: int = 0) -> tuple[object, ...]:
        return (
            move and self.source.can_undo and ("Play on from it", self._return, stage, move),
            ("Review", self._return, stage, -1),
            (self.way_out, self._return, stage, 0),
        )

    def _return(self, stage: "Stage", move: int) -> None:
        """With a move, play that in the reviewed game; with -1, go back to the review."""
        play = self.play
        play.take_up(self.source)
        if move > 0:
            play.go_to(self.done)
            play.move(*decode(move))
        if move < 0:
            stage.home(stage.open, "review")
        else:
            stage.home(stage.table.reset)


class Quiz(Mode):
    """Any move that keeps the win is right."""

    remark = ""
    better: "Sequence[int]"

    def update(self, elapsed: int) -> None:
        play, table = self.play, self.table
        if not play.game.moves and not play.advisor.line():
            play.advisor.follow(self.better)  # The solver may not find it again.
        replay: Replay = play.activity  # type: ignore[assignment]
        self.waiting = play.advisor.asked = play.game.moves > 0
        verdict = play.advisor.verdict
        if not play.game.moves or verdict == UNJUDGED:
            return
        if verdict == WINNABLE:
            move = play.game.history.entry(0)
            items = replay.ways_back(table.stage, move)
            table.stage.open(
                "panel", "replay", "Right!", "That move keeps the win.", items, _REVIEW
            )
            play.undo()  # The picture keeps the move, and the table asks again if it comes back.
        else:
            self.remark = "That loses too. " if verdict == LOST else "No win was found after that. "
            table.part(CONTROLS).retrace(table, False)

    def point(self) -> None:
        text = "Find a move that keeps the win.{ [Select] tells.| Hint tells.}"
        self.table.say("Thinking..." if self.play.game.moves else self.remark + text, True)


def start(stage: "Stage", done: int, line: "Sequence[int]", asks: bool) -> None:
    """Ask for a move from there, where this line wins; or show the book's line, if known yet."""
    play, table = stage.play, stage.table
    replay = Replay(stage, done)
    if asks:
        replay.mode = quiz = Quiz(table)
        replay.title, quiz.better = "Review", line
        replay.needs = FOR_MOVES + (SOLVER,)
        play.take_up(replay)
        stage.home(table.reset)
    else:
        from firmware.table.modes.show_me import ShowMe

        source, advisor = replay.source, play.advisor
        replay.game.begin(bytearray(source.game.opening))
        replay.game.deal = source.game.deal
        replay.title, known = "Best line", (advisor.plan, advisor.keys)
        replay.needs = FOR_MOVES + FOR_HINTS
        play.take_up(replay)
        advisor.plan, advisor.keys = known  # To read the book again would take 200 ms.
        if line:
            advisor.follow(line)
        stage.home(table.reset, "", ShowMe(table))
