"""What a run has measured and seen."""

from pathlib import Path
from typing import NamedTuple

from PIL import Image


class Wait(NamedTuple):
    ms: float
    kind: str
    name: str


class Log:
    def __init__(self, folder: Path | None = None) -> None:
        """Pictures are kept in the folder, if there is one."""
        self.timed = True
        self.waits: list[Wait] = []
        self.figures: dict[str, float] = {}  # those that are not waits
        self.screens: list[str] = []  # for each picture that agreed with the simulator's
        self.faults: dict[str, str] = {}  # a sentence for the first of each kind
        self._folder = folder

    def untimed(self) -> "Log":
        """For a run that is only a check. Its pictures count here, and its waits nowhere."""
        log = Log(self._folder)
        log.timed, log.screens = False, self.screens
        return log

    def add(self, kind: str, name: str, ms: float | None) -> None:
        if ms is not None:
            self.waits.append(Wait(ms, kind, name))

    def fault(self, kind: str, sentence: str) -> None:
        """A timed run goes on after a fault, since its figures are still of use."""
        self.faults.setdefault(kind, sentence)

    def times(self, kind: str) -> list[float]:
        return [wait.ms for wait in self.waits if wait.kind == kind]

    def saw(self, screen: str, picture: Image.Image) -> None:
        self.screens.append(screen)
        if self._folder:
            self._folder.mkdir(parents=True, exist_ok=True)
            picture.save(self._folder / f"{len(self.screens):04}-{screen}.png")
