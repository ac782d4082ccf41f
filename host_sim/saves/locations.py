"""Where `export`, `backup` and `restore` find the saves: a data folder, or a handheld's drive."""

from dataclasses import dataclass
from pathlib import Path

from firmware.saves.state import State
from firmware.saves.stores import RING_NAME
from host_sim.errors import CommandError, cause, describe
from host_sim.saves.folder_store import data_folder
from host_sim.saves.records import Condition, Saved, read_folder

NVM_ADVICE = (
    "a handheld on USB saves only to its own memory (nvm), so to bring that onto the drive, "
    "unplug it, restart it on its battery or a charger, wait five seconds at the table, then "
    "plug it in and restart it"
)
FAULTS = {
    Condition.GAME_DAMAGED: "holds a damaged game",
    Condition.DAMAGED: "is damaged",
    Condition.FOREIGN: "is not a save of Pocket FreeCell",
    Condition.NEWER: "was saved by a newer Pocket FreeCell, so update this one",
    Condition.BLANK: "holds no save",
}


@dataclass(frozen=True)
class Place:
    folder: Path
    is_drive: bool

    def __str__(self) -> str:
        return f"the {'drive' if self.is_drive else 'data folder'} {describe(str(self.folder))}"

    def read(self) -> Saved:
        try:
            return read_folder(self.folder)
        except OSError as error:
            raise CommandError(f"Cannot read the saves in {self}: {cause(error)}.") from None

    def require_state(self, *usable: Condition) -> tuple[State, Condition]:
        saved = self.read()
        if saved.condition is Condition.BLANK:
            advice = NVM_ADVICE if self.is_drive else "name another with --data-dir or --drive"
            raise CommandError(f"Nothing has been saved in {self}: {advice}.")
        if saved.state is None or saved.condition not in usable:
            path = describe(str(self.folder / RING_NAME))
            raise CommandError(f"{path} {FAULTS[saved.condition]}.")
        return saved.state, saved.condition


def choose_place(data_dir: str | None, drive: str | None) -> Place:
    if drive is None:
        return Place(data_folder(data_dir), False)
    root = Path(drive)
    if not drive or not any((root / name).is_file() for name in ("boot_out.txt", RING_NAME)):
        raise CommandError(
            f"There is no handheld's drive at {describe(drive)}: give --drive the path of "
            "CIRCUITPY."
        )
    return Place(root, True)
