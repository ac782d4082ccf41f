"""Works out the steps that put the game onto a drive, or take it off.

The order lets the next run complete one that was cut off anywhere. First go the game's old
files, code.py leading so that half a game never starts. Then the owner's files move aside, or
back. Only then comes the new list, followed by the files that it names, code.py last.
"""

from firmware.saves.stores import RING_NAME, RING_SIZE
from host_sim.build.payload import PACKAGES
from host_sim.flash.contents import (
    FILE_LISTS,
    SHARED_LIBRARIES,
    Contents,
    file_list,
    folders_of,
    is_within,
)
from host_sim.flash.owners_files import BACKUPS, back_up, put_back
from host_sim.flash.steps import Remove, Shrink, Step, Write
from host_sim.saves.folder_store import resized_ring
from host_sim.saves.records import shortened_ring

_START = "code.py"
_FILE_MANAGERS_NOTES = (".ds_store", "thumbs.db")


def plan_install(
    drive: Contents, payload: dict[str, bytes], ring_size: int = RING_SIZE
) -> list[Step]:
    """No steps at all if the drive is up to date."""
    wanted = dict.fromkeys(FILE_LISTS, file_list(payload)) | payload
    current = {name for name in wanted if drive.read(name) == wanted[name]}
    ring = drive.read(RING_NAME) or b""
    if RING_NAME in drive.files and len(ring) <= RING_SIZE:
        current.add(RING_NAME)
    outdated = drive.ours(payload) - current
    rivals = _rivals([*wanted, RING_NAME])
    folders = folders_of([*wanted, f"{BACKUPS}/*"])
    in_the_way = {
        name
        for name in drive.files.keys() - current - outdated
        if name in folders or is_within(name, rivals)
    }
    staying = drive.files.keys() - outdated - in_the_way
    returning = put_back(drive, staying, libraries_only=True)

    moves: list[Step] = [back_up(drive, name) for name in sorted(in_the_way)]
    moves += returning.values()
    # An empty folder would hide a module of its name, or pass for an installed library.
    tidied = {*rivals, *PACKAGES, *SHARED_LIBRARIES, BACKUPS}
    remaining = {*(staying - returning.keys()), *wanted, *_destinations(drive, moves)}
    moves += _remove_empty_folders(drive, tidied, remaining)

    missing = [name for name in wanted if name not in current]
    if not (outdated or moves or missing or len(ring) != ring_size):
        return []
    if _START in current:
        outdated.add(_START)
        missing.append(_START)
    plan = _remove(drive, outdated - set(FILE_LISTS)) + moves
    if RING_NAME in current and len(ring) > ring_size:
        plan.append(Shrink(drive.path(RING_NAME), shortened_ring(ring)))
    elif len(ring) != ring_size:
        # Before the small files, for the best chance of lying in one piece.
        kept = len(ring) if RING_NAME in current else 0
        plan.append(Write(drive.path(RING_NAME), resized_ring(ring)[:ring_size], kept))
    missing.sort(key=lambda name: name == _START)
    return plan + [Write(drive.path(name), wanted[name]) for name in missing]


def plan_uninstall(drive: Contents, plain_files: dict[str, bytes]) -> list[Step]:
    """No steps at all if nothing of the game is there but its saves."""
    ours = drive.ours(plain_files)
    staying = drive.files.keys() - ours
    tidied = {*PACKAGES, *SHARED_LIBRARIES, BACKUPS}
    notes = {
        name
        for name in staying
        if ours and name.endswith(_FILE_MANAGERS_NOTES) and is_within(name, PACKAGES)
    }
    if not any(is_within(name, PACKAGES) for name in staying - notes):
        ours, staying = ours | notes, staying - notes
    returning = put_back(drive, staying, libraries_only=False)
    moves: list[Step] = list(returning.values())
    remaining = (staying - returning.keys()) | _destinations(drive, moves)
    # The game's folders go before the moves, since a file of the owner's may have such a name.
    return [
        *_remove(drive, ours),
        *_remove_empty_folders(drive, tidied - {BACKUPS}, remaining),
        *sorted(moves, key=lambda step: step.path.name.lower().startswith("code.")),
        *_remove_empty_folders(drive, {BACKUPS}, remaining),
    ]


def _remove(drive: Contents, names: set[str]) -> list[Step]:
    order = sorted(names, key=lambda name: (name != _START, name in FILE_LISTS, name))
    return [Remove(drive.files[name]) for name in order]


def _remove_empty_folders(drive: Contents, places: set[str], remaining: set[str]) -> list[Step]:
    empty = drive.folders.keys() - folders_of(remaining)
    return [
        Remove(drive.folders[name])
        for name in sorted(empty, reverse=True)
        if is_within(name, places)
    ]


def _destinations(drive: Contents, moves: list[Step]) -> set[str]:
    return {step.target.relative_to(drive.root).as_posix().lower() for step in moves}


def _rivals(names: list[str]) -> set[str]:
    """The paths of these files, and all that CircuitPython could run or import in their place."""
    rivals = {"code.txt", *names}
    for name in names:
        module = name.removesuffix(".mpy")
        if module != name:
            rivals |= {module, f"{module}.py"}
    for package in folders_of(names):
        rivals |= {f"{package}.py", f"{package}.mpy"}
    return rivals
