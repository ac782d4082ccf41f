"""Back to winnable: goes to the latest position known to be winnable, after a short look ahead."""

from bitmaptools import fill_region

from engine import const
from firmware.loader import release
from firmware.play.study import Study
from firmware.play.words import counted
from firmware.screens.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.screens import Stage

# A slice and the way to the table must still fit into five seconds.
_PATIENCE_MS = const(4700)


class WayBack(Panel):
    waiting = True

    def __init__(self, stage: "Stage", study: Study) -> None:
        items = (("Go now", _land, stage, study), ("Cancel", stage.home))
        super().__init__(stage, "rescue", "Looking back...", ("", ""), items)
        self.play.advisor.study = self._study = study
        self._ms = self._drawn = 0
        self._index = -2
        self.update(0)

    def update(self, elapsed: int) -> None:
        study, layout = self._study, self.layout
        self._ms += elapsed
        if not study.busy or self._ms >= _PATIENCE_MS:
            _land(self.stage, study)
            return
        if study.won != self._index:
            self._index = study.won
            text = "Winnable so far: %s back." % counted(study.last - study.won, "move")
            text = text if study.won >= 0 else "No winnable position is known yet."
            self.words[1:] = [text]
            self.painter.rewrite(self.lines[0], text)
        margin = 2 * layout.scale
        done = (layout.width - 2 * margin) * self._ms // _PATIENCE_MS
        if done > self._drawn:
            bitmap = self.lines[1]
            fill_region(bitmap, margin + self._drawn, margin, margin + done, 3 * margin, 1)
            self._drawn = done

    def close(self) -> None:
        self.play.advisor.study = None


def _land(stage: "Stage", study: Study) -> None:
    if study.won < 0:
        stage.home(stage.table.say, "No earlier position was found to be winnable.")
    elif study.won == study.last:
        stage.home(stage.table.say, "This position can be won.")
    else:
        stage.play.help()
        stage.play.go_to(study.steps[study.won])
        text = counted(study.last - study.won, "move") + " back: this can be won."
        stage.home(stage.table.reset, text)


def create(stage: "Stage") -> Panel | None:
    study = Study(stage.play.advisor, False)
    release("firmware.play.study")  # It then leaves RAM with this module.
    if study.busy:
        return WayBack(stage, study)
    _land(stage, study)
    return None
