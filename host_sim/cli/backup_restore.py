"""The `backup` and `restore` commands."""

import os
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from filelock import Timeout

from engine.notation.text import counted
from firmware.saves.state import FORMAT, WON, State, is_secret
from firmware.saves.stores import RING_NAME, RING_SIZE, SMALL_RING_SIZE
from host_sim.cli.input_files import read_file
from host_sim.errors import FAILED, CommandError, cause, describe
from host_sim.flash import drives, steps
from host_sim.flash.contents import Contents
from host_sim.saves.folder_store import folder_lock
from host_sim.saves.locations import FAULTS, NVM_ADVICE, Place, choose_place
from host_sim.saves.records import Condition, backup_bytes, read_backup, write_folder


def back_up(file: str, data_dir: str | None, drive: str | None) -> int:
    place = choose_place(data_dir, drive)
    state, condition = place.require_state(Condition.INTACT, Condition.GAME_DAMAGED)
    try:
        _write_whole(_backup_path(file), backup_bytes(state))
    except OSError as error:
        raise CommandError(f"Cannot write the backup {describe(file)}: {cause(error)}.") from None
    print(f"Backed up {place} to {describe(file)}: {_summary(state)}.")
    if condition is Condition.GAME_DAMAGED:
        print("The saved game was damaged, so the backup has it at its start.")
    if place.is_drive:
        print(f"That may not be the latest save: {NVM_ADVICE}. Then back up again.")
    return 0


def restore(file: str, data_dir: str | None, drive: str | None, yes: bool) -> int:
    backup = read_backup(read_file(_not_a_stream(file)))
    if backup.state is None or backup.condition is not Condition.INTACT:
        raise CommandError(f"{describe(file)} {FAULTS[backup.condition]}; nothing was changed.")
    place = choose_place(data_dir, drive)
    try:
        with ExitStack() as held:
            if place.is_drive:
                drives.require_writable(drives.choose(drive))
                if (Contents(place.folder).read_format() or FORMAT) < FORMAT:
                    raise CommandError(
                        f"The game on {place} is too old to read this backup, so nothing was "
                        "changed: run flash first.",
                        FAILED,
                    )
            else:
                place.folder.mkdir(parents=True, exist_ok=True)
                held.enter_context(folder_lock(place.folder))
            if not yes:
                _ask_to_replace(place, backup.state)
            write_folder(place.folder, backup.state)
            if place.is_drive:
                steps.sync(place.folder)
    except Timeout:
        raise CommandError(f"A simulator is using {place}: close it first.", FAILED) from None
    except BrokenPipeError:
        raise _declined(place) from None
    except OSError as error:
        raise CommandError(f"Cannot write to {place}: {cause(error)}.", FAILED) from None
    print(f"Restored {describe(file)} to {place}: {_summary(backup.state)}.")
    if place.is_drive:
        print("It replaces what the handheld had. Eject the drive, then restart the handheld.")
    return 0


def _summary(state: State) -> str:
    game = state.game
    start = f"deal {game.deal}" if game.deal else "a loaded position"
    start = "One try" if is_secret(state) else start
    return f"{start}, {counted(game.moves, 'move')}, {counted(state.statistics[WON], 'game')} won"


def _not_a_stream(file: str) -> str:
    if file in ("", "-"):
        raise CommandError("A backup is a file, so give its name.")
    return file


def _backup_path(file: str) -> Path:
    """Where to write. Only an earlier backup, or an empty file, may be there."""
    path = Path(os.path.realpath(_not_a_stream(file)))
    if path.exists() and not path.is_file():
        raise CommandError(f"{describe(file)} is not a file: give the backup a file's name.")
    size = path.stat().st_size if path.exists() else 0
    if size in (RING_SIZE, SMALL_RING_SIZE) and path.name.lower() == RING_NAME:
        raise CommandError(
            f"{describe(file)} is the game's own file: give the backup another name."
        )
    if size > RING_SIZE or (size and read_backup(path.read_bytes()).condition is Condition.FOREIGN):
        raise CommandError(f"{describe(file)} exists and is not a backup: choose another name.")
    return path


def _write_whole(path: Path, contents: bytes) -> None:
    """If this fails, an earlier backup is still there."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as file:
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def _ask_to_replace(place: Place, state: State) -> None:
    saved = place.read()
    if saved.state is not None:
        there = f"the save in {place} ({_summary(saved.state)})"
    elif saved.condition is not Condition.BLANK:
        there = f"the unreadable save in {place}"
    elif place.is_drive and sys.stdin and sys.stdin.isatty():
        there = "any save in the handheld's own memory, which cannot be seen from here,"
    else:
        return
    print(f"Replace {there} with the backup ({_summary(state)})? [y/N] ", end="", flush=True)
    answer = sys.stdin.buffer.readline(80) if sys.stdin else b""
    if not (answer.endswith(b"\n") and sys.stdin.isatty()):
        print()
    if answer.strip().lower() not in (b"y", b"yes"):
        raise _declined(place)


def _declined(place: Place) -> CommandError:
    return CommandError(f"Nothing was changed: add --yes to replace the save in {place}.", FAILED)
