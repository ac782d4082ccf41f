"""Gives the one solver its work: the position on the table first, and then the game's par."""

from engine.history import UNDECIDED, WINNABLE
from engine.solver import ASKED_LIMIT, BACKGROUND_LIMIT, Solver
from firmware.play.efforts import ASKED, PAR, POSITION
from firmware.saves import state as saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.play.advisor import Advisor

# In positions, by effort. Most wins are found at a glance.
LIMITS = (0, 0, 0, 700, BACKGROUND_LIMIT, ASKED_LIMIT)


class Thinker:
    def __init__(self, advisor: "Advisor") -> None:
        self.advisor = advisor
        self.solver = Solver(advisor.table)

    def search(self, position: bytearray, autoplay: bool, effort: int, rejoin: bool) -> None:
        self.solver.start(position, autoplay, LIMITS[effort], rejoin)

    def guess(self) -> int:
        """It is kept for this position, since the solver may go on to other work."""
        advisor = self.advisor
        if not advisor.guess:
            if advisor.job != POSITION:
                self._start(POSITION, ASKED)
            advisor.guess = self.solver.best_guess()
        return advisor.guess

    def work(self) -> bool:
        advisor, solver = self.advisor, self.solver
        state, game, effort = advisor.state, advisor.game, advisor.searching
        job = POSITION if effort else PAR
        effort = effort or ASKED
        if job != advisor.job:
            if job == POSITION and advisor.place_in_plan(game.position) >= 0:
                from firmware.play.plans import join

                advisor.chore = join(advisor)
            else:
                self._start(job, effort)
            return False
        solver.extend(LIMITS[effort])
        verdict = solver.step()
        if not verdict:
            return False
        history, line = game.history, solver.line[: solver.length]
        if job == POSITION:
            history.judge(history.done, effort if verdict == UNDECIDED else verdict)
            advisor.spent = effort
            if verdict == WINNABLE:
                advisor.follow(line)
        is_from_start = job == PAR or (game.autoplay and not game.moves)
        if is_from_start and game is state.game and not state.par:
            if verdict == WINNABLE:
                from firmware.play.plans import set_par

                advisor.chore = set_par(advisor, line)
                if game.position_at(0) == game.opening:
                    history.judge(0, WINNABLE)
            elif verdict != UNDECIDED or effort == ASKED:
                state.par = saved.NO_PAR
        return True

    def _start(self, job: int, effort: int) -> None:
        game = self.advisor.game
        self.advisor.job = job
        # Par is the count of a fresh search's line, so none from the start rejoins an old one.
        position = game.position if job == POSITION else bytearray(game.opening)
        rejoin = job == POSITION and game.moves > 0
        self.search(position, game.autoplay or job == PAR, effort, rejoin)
