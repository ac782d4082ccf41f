"""Moves the owner's files out of the game's way, and back."""

from itertools import count

from host_sim.build.payload import PACKAGES, ROOT_FILES
from host_sim.flash.contents import (
    FILE_LISTS,
    SHARED_LIBRARIES,
    Contents,
    folders_of,
    is_within,
)
from host_sim.flash.steps import BackUp, PutBack

BACKUPS = "freecell-backup"
# Release 1 shared sys.path with the owner's files, so these were in its way too.
_LIBRARIES = (*SHARED_LIBRARIES, "lib/array", "lib/binascii")
_LIBRARY_PLACES = {
    name + suffix
    for library in _LIBRARIES
    for name in (library, library.removeprefix("lib/"))
    for suffix in ("", ".py", ".mpy")
}
_GAME_PLACES = {
    *(*ROOT_FILES, "code.txt", *FILE_LISTS),
    *(package + suffix for package in PACKAGES for suffix in ("", ".py", ".mpy")),
}


def back_up(drive: Contents, name: str) -> BackUp:
    """To the file's own path under the backup folder, or under a numbered one if that is taken."""
    for number in count(1):
        backup = "/".join((BACKUPS, *[str(number)] * (number > 1), drive.spelled(name)))
        key = backup.lower()
        if not (key in drive.folders or is_within(key, drive.files.keys() - {BACKUPS})):
            break
    return BackUp(drive.files[name], drive.path(backup))


def put_back(drive: Contents, staying: set[str], libraries_only: bool) -> dict[str, PutBack]:
    """The steps, by the backup that each moves. None replaces or hides one of `staying`."""
    found = []
    for backup in drive.files:
        if backup.startswith(BACKUPS + "/"):
            first, _, rest = drive.spelled(backup).partition("/")[2].partition("/")
            number, spelled = (int(first), rest) if first.isdecimal() else (1, f"{first}/{rest}")
            found.append((number, spelled.rstrip("/"), backup))
    steps = {}
    # Of a library, the newest backup is the one that matches the files around it. In the game's
    # own places the first is what was there before the game, and later ones are edits of it.
    for level in sorted({number for number, _, _ in found}, reverse=True):
        taken = staying | folders_of(staying)
        modules = {_module(name) for name in staying if is_within(name, _LIBRARY_PLACES)}
        for number, spelled, backup in sorted(found):
            name = spelled.lower()
            if is_within(name, _LIBRARY_PLACES):
                is_due = _module(name) not in modules
            else:
                is_due = not libraries_only and number == 1 and is_within(name, _GAME_PLACES)
            if number == level and is_due and name not in taken and not is_within(name, staying):
                steps[backup] = PutBack(drive.files[backup], drive.path(spelled))
                staying = staying | {name}
    return steps


def _module(name: str) -> str:
    return name.removesuffix(".py").removesuffix(".mpy")
