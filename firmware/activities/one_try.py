"""One try: the saved game with something at stake. It has no mark, coach, undo or restart."""

from engine import const
from firmware.paging import FOR_MOVES
from firmware.play.activity import SavedGame
from firmware.saves import state as saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.game import Game
    from firmware.play.play import Play
    from firmware.stage import Stage

# The series strides through the winnable classic deals, and meets each once before any comes again.
_WINNABLE = const(31999)
_STRIDE = const(12347)
_IMPOSSIBLE = const(11982)


def deal_of(place: int) -> int:
    deal = place % _WINNABLE * _STRIDE % _WINNABLE + 1
    return deal + (deal >= _IMPOSSIBLE)


class OneTry(SavedGame):
    gives_hints = can_undo = False
    needs = FOR_MOVES

    def __init__(self, play: "Play", game: "Game") -> None:
        super().__init__(play, game)
        self.title = "One try %d" % self.state.statistics[saved.TRIES_DEALT]
        self.coached = self.state.win_counted  # The review waits for the end.

    def allows(self, source: int, target: int, count: int) -> bool:
        return not self.state.win_counted

    def moved(self) -> None:
        super().moved()
        if self.game.status == "stuck":
            self.give_up()

    def give_up(self) -> None:
        from firmware.play import tally

        tally.lose(self.state, self.grade)
        self.play.save_soon(True)

    def end(self, stage: "Stage", is_news: bool, *deal: object) -> bool:
        """A player who left it for another `deal` goes on to that with the first item."""
        if not self.state.win_counted:
            return False
        self.coached = True
        self.play.take_up(self)
        if self.game.status == "won":
            stage.open("won")
            return True
        if not is_news:
            return False
        stage.table.told_of_end = True
        stage.open("one_try", deal)
        return True
