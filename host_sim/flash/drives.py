"""Finds the handheld's drive, and refuses one that cannot take the game."""

import glob
import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

import psutil

from host_sim.boards import BOARDS
from host_sim.errors import FAILED, CommandError

# The releases that read the bytecode which the pinned mpy-cross writes.
_OLDEST = (9, 2)
_NEWEST_MAJOR = 10

_MOUNT_FOLDERS = ("/media/*", "/media/*/*", "/run/media/*/*", "/Volumes/*")
_BOOTLOADERS = {"PYBADGEBOOT", "BADGEBOOT", "BADGELCBOOT", "PYGAMERBOOT", "RPI-RP2"}
_RESETS = {
    "pimoroni_picosystem": "press its power button to switch it off and again to switch it on",
    "seeeduino_wio_terminal": "slide its power switch past ON once and let go",
}


@dataclass(frozen=True)
class Handheld:
    root: Path
    board: str
    version: str


def choose(drive: str | None) -> Handheld:
    """The handheld at `drive`, or the only one that is plugged in."""
    root = _only_drive() if drive is None else Path(drive)
    if drive == "" or not root.is_dir():
        raise _refusal(f"There is no drive at {drive!r}: give --drive the CIRCUITPY drive's path.")
    if _is_bootloader(root):
        raise _refusal(
            f"{root} is a bootloader drive, which takes CircuitPython and not the game: copy "
            "the board's UF2 file from circuitpython.org/downloads onto it (or restart the "
            "handheld if it has CircuitPython), wait for CIRCUITPY, and run flash again."
        )
    return _identify(root)


def require_writable(handheld: Handheld) -> None:
    root = handheld.root
    mounted_read_only = any(
        Path(mount.mountpoint) == root and {"ro", "readonly"} & set(mount.opts.split(","))
        for mount in psutil.disk_partitions()
    )
    if mounted_read_only or not os.access(root, os.W_OK) or not root.stat().st_mode & 0o222:
        raise read_only(handheld)


def read_only(handheld: Handheld) -> CommandError:
    reset = _RESETS.get(handheld.board, "press its Reset button once")
    return _refusal(
        f"The drive {handheld.root} is read-only, as it is after the game has saved on battery: "
        f"leave the handheld plugged in, {reset}, wait for the drive to come back, "
        "and run flash again."
    )


def require_space(handheld: Handheld, needed: int) -> None:
    free = shutil.disk_usage(handheld.root).free
    if needed > free:
        raise _refusal(
            f"The drive {handheld.root} is too full, with {free // 1024} KB free: delete "
            f"{-((free - needed) // 1024)} KB of files, empty the trash, and run flash again."
        )


def cluster_size(root: Path) -> int:
    """The unit in which files take up space. Where it is unknown, the largest that is likely."""
    return os.statvfs(root).f_frsize if hasattr(os, "statvfs") else 4096


def mount_points() -> list[Path]:
    """Every place where a USB drive may be, whatever it is called."""
    places = [path for pattern in _MOUNT_FOLDERS for path in glob.glob(pattern)]
    for mount in psutil.disk_partitions():
        if "fat" in mount.fstype.lower() or mount.fstype == "msdos":
            places.append(mount.mountpoint)
    return sorted({Path(os.path.realpath(place)) for place in places})


def _only_drive() -> Path:
    places = mount_points()
    found = [
        place
        for place in places
        if place.name.startswith("CIRCUITPY") or os.path.isfile(place / "boot_out.txt")
    ]
    if len(found) > 1:
        names = ", ".join(str(place) for place in found)
        raise _refusal(f"There are several CircuitPython drives ({names}): pick one with --drive.")
    found = found or [place for place in places if _is_bootloader(place)]
    if not found:
        raise _refusal(
            "No CIRCUITPY drive was found: switch the handheld on, connect it with a cable that "
            "carries data, and run flash again, or name its drive with --drive."
        )
    return found[0]


def _is_bootloader(root: Path) -> bool:
    if os.path.isfile(root / "boot_out.txt"):
        return False
    return root.name in _BOOTLOADERS or os.path.isfile(root / "INFO_UF2.TXT")


def _identify(root: Path) -> Handheld:
    boot_out = root / "boot_out.txt"
    text = boot_out.read_text("utf-8", "replace") if boot_out.is_file() else ""
    release = re.search(r"Adafruit CircuitPython ((\d{1,4})\.(\d{1,4})\S*) on ", text)
    board = re.search(r"^Board ID:[ \t]*(\S+)", text, re.MULTILINE)
    if release:
        version, number = release[1], (int(release[2]), int(release[3]))
        # The bytecode format changed after the alphas of 9.2.0.
        if number < _OLDEST or version.startswith("9.2.0-alpha"):
            raise _refusal(
                f"CircuitPython {version} is too old, as the game needs 9.2 or later: install "
                f"{_NEWEST_MAJOR}.x from circuitpython.org/downloads and run flash again."
            )
        if number[0] > _NEWEST_MAJOR:
            raise _refusal(
                f"CircuitPython {version} is newer than the .mpy format that this release writes: "
                f"update pocket-freecell, or install CircuitPython {_NEWEST_MAJOR}.x."
            )
    if not (release and board):
        raise _refusal(
            f"{root} has no boot_out.txt that names a board and its CircuitPython version: if it "
            "is the handheld's drive, restart the handheld to write one and run flash again."
        )
    if board[1] not in BOARDS:
        raise _refusal(
            f"The board {board[1]} is not supported: use one of {', '.join(BOARDS)}, "
            "or add it as docs/adding-a-board.md describes."
        )
    return Handheld(root, board[1], version)


def _refusal(sentence: str) -> CommandError:
    return CommandError(sentence, FAILED)
