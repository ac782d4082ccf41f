"""Back to winnable: goes to the latest position known to be winnable, after a short look ahead."""

from engine import const
from firmware.paging import SOLVER
from firmware.play.study import Study
from firmware.play.words import counted
from firmware.screens.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.stage import Stage

LEADS_TO = (SOLVER,)

# A slice and the way to the table must still fit into five seconds.
_PATIENCE_MS = const(4700)
_STEP_MS = const(200)  # of the bar, whose drawing takes time from the search


class WayBack(Panel):
    needs = LEADS_TO
    waiting = True

    def __init__(self, stage: "Stage", study: Study) -> None:
        items = (("Go now", land, stage, study), ("Cancel", stage.home))
        super().__init__(stage, "rescue", "Looking back...", ("", ""), items)
        self.play.advisor.study = self.study = study
        self._ms = 0
        self.index = -2
        self.update(0)

    def update(self, elapsed: int) -> None:
        study, layout = self.study, self.layout
        self._ms += elapsed
        if not study.busy or self._ms >= _PATIENCE_MS:
            land(self.stage, study)
            return
        if study.won != self.index:
            self.index = study.won
            text = "Winnable so far: %s back." % counted(study.last - study.won, "move")
            text = text if study.won >= 0 else "No winnable position is known yet."
            self.words[1:] = [text]
            self.lines[0].show(text)
        margin = 2 * layout.scale
        done = (layout.width - 2 * margin) * (self._ms // _STEP_MS * _STEP_MS) // _PATIENCE_MS
        bar = self.lines[1]
        boxes = ((1, margin, bar.top + margin, margin + done, bar.top + 3 * margin),)
        if boxes != bar.boxes:
            bar.boxes, bar.stale = boxes, True

    def close(self) -> None:
        self.play.advisor.study = None


def land(stage: "Stage", study: Study) -> None:
    if study.won < 0:
        stage.home(stage.table.say, "No earlier position was found to be winnable.")
    elif study.won == study.last:
        stage.home(stage.table.say, "This position can be won.")
    else:
        stage.play.activity.helped()
        stage.play.go_to(study.steps[study.won])
        text = counted(study.last - study.won, "move") + " back: this can be won."
        stage.home(stage.table.reset, text)


def create(stage: "Stage") -> Panel:
    return WayBack(stage, Study(stage.play.advisor, False))
