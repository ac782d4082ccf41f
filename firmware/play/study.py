"""Judges a game's past positions, on copies, for the review and the way back."""

from array import array

from engine.history import AUTOMATIC, LOST, UNDECIDED, WINNABLE
from firmware.play.efforts import ASKED, GLANCE, STUDY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from firmware.play.advisor import Advisor


class Study:
    """Positions are numbered from 0, the oldest kept, to `last`, the present one.

    `won` is the latest known to be winnable, or -1, and `lost` the earliest known to be lost, or
    `last` + 1. With `explain`, `better` becomes a winning line from `won`, unless that is `last`.
    """

    def __init__(self, advisor: "Advisor", explain: bool) -> None:
        self.advisor = advisor
        self.game = game = advisor.game
        history = game.history
        # How many entries of the history lead to each position.
        self.steps = array("H")
        for done in range(history.done):
            if history.entry(done) < AUTOMATIC:
                self.steps.append(done)
        self.steps.append(history.done)
        self.last = len(self.steps) - 1
        self.won, self.lost = -1, self.last + 1
        self.better: Sequence[int] = ()
        self.searches = 0
        self.explain = explain
        self._explained = -1
        self.index = self._effort = self._stride = 0
        self._started = False
        self._choose()

    def verdict(self, index: int) -> int:
        return self.game.history.verdict(self.steps[index])

    def work(self) -> bool:
        """One slice. True if it ended a search."""
        index, game, thinker = self.index, self.game, self.advisor.think()
        solver = thinker.solver
        done, history = self.steps[index], game.history
        if self._started and self.advisor.job == STUDY:
            verdict = solver.step()
            if not verdict:
                return False
            line: Sequence[int] = solver.line[: solver.length]
        else:
            position = game.position_at(done)
            place = self.advisor.place_in_plan(position)
            if place < 0:
                self._started, self.advisor.job = True, STUDY
                thinker.search(position, game.autoplay, self._effort, True)
                return False
            from firmware.play.plans import play_out

            verdict = WINNABLE
            line = list(play_out(position, self.advisor.plan[place:], game.autoplay))
        history.judge(done, self._effort if verdict == UNDECIDED else verdict)
        if index == self.won or verdict == WINNABLE:
            self._explained, self.better = index, line
            if index < self.last and line and line[0] == history.entry(done):
                history.judge(self.steps[index + 1], WINNABLE)
        self._stride = 2 * self._stride + 1 if verdict == WINNABLE else 0
        self.searches += 1
        self._choose()
        return True

    def _choose(self) -> None:
        """Go on from `won` in strides that grow with each win, since a win is found quickly.

        All positions get a short search before any gets a longer one.
        """
        while self.won < self.last and self.verdict(self.won + 1) == WINNABLE:
            self.won += 1
        while self.lost and self.verdict(self.lost - 1) == LOST:
            self.lost -= 1
        if self._explained != self.won or self.won == self.last:
            self.better = ()
        self.busy, self._started = True, False
        for effort in range(GLANCE, ASKED + 1):
            first = self.won + 1
            while first < self.lost and self.verdict(first) >= effort:
                first += 1
            end = first
            while end < self.lost and self.verdict(end) < effort:
                end += 1
            if first < end:
                self.index, self._effort = min(first + self._stride, (first + end) // 2), effort
                return
            if self.explain and self.won < self.last and self._explained != self.won:
                self.index, self._effort = self.won, ASKED
                return
        self.busy = False
