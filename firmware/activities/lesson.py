"""Learn by playing: a practice deal, with a teacher for its first moves."""

from engine import const
from engine.game import Game
from engine.position import empty, put
from firmware.loader import section
from firmware.paging import FOR_MOVES, SOLVER
from firmware.play.activity import Activity
from firmware.play.words import card_named

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.stage import Stage
    from firmware.table.modes.teacher import Teacher

LEADS_TO = ("firmware.table.modes.teacher",)
_SCRIPT = const("table/modes/lesson.txt")


class Lesson(Activity):
    title = "Practice"
    way_out = "Leave practice"
    mode: "Teacher | None"

    @property
    def guided(self) -> bool:  # type: ignore[override]
        return self.mode is not None

    @property
    def gives_hints(self) -> bool:  # type: ignore[override]
        return not self.guided

    @property
    def needs(self) -> tuple[str, ...]:  # type: ignore[override]
        """The teacher's code takes the room of the hint's."""
        return FOR_MOVES + (SOLVER,) if self.guided else Activity.needs

    def restart(self, stage: "Stage") -> None:
        stage.start("lesson")

    def allows(self, source: int, target: int, count: int) -> bool:
        return not self.mode or self.mode.accepts(source, target, count)

    def end(self, stage: "Stage", is_news: bool) -> bool:
        if self.game.status != "won":
            return super().end(stage, is_news)
        items = (
            ("Play for real", stage.start, "saved_game", 0, None, 1),  # the journey's first step
            ("New game", stage.open, "new_game"),
            ("Review", stage.open, "review"),
            ("Statistics", stage.open, "statistics"),
        )
        stage.open("victory", "won", "\tYou win!\t", (self.score, "You know FreeCell now."), items)
        return True


def deal() -> bytearray:
    position = empty()
    for pile, column in enumerate(list(section(_SCRIPT, 1))[1:]):
        for name in column.encode().split():
            put(position, card_named(name), pile)
    return position


_DEAL = deal()  # This module is loaded ahead of the press.


def start(stage: "Stage") -> None:
    from firmware.table.modes.teacher import Teacher

    lesson = Lesson(stage.play, Game(_DEAL, False))
    lesson.mode = Teacher(stage.table)
    lesson.mode.file = _SCRIPT
    lesson.mode.advance()
    stage.play.take_up(lesson)
    stage.home(stage.table.reset)
