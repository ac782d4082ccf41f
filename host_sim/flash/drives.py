"""Finds the handheld's drive, and refuses one that cannot take the game."""

import ctypes
import glob
import os
import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

import psutil

from host_sim.boards import BOARDS, Board, identify
from host_sim.errors import FAILED, CommandError

# The releases that read the bytecode which the pinned mpy-cross writes.
_OLDEST = (9, 2)
_NEWEST_MAJOR = 10

_MOUNT_FOLDERS = ("/media/*", "/media/*/*", "/run/media/*/*", "/Volumes/*")
_BOOTLOADERS = {"PYBADGEBOOT", "BADGEBOOT", "BADGELCBOOT", "PYGAMERBOOT", "RPI-RP2"}
# Before this release, the bootloader of a SAMD51 may erase parts of the flash at power-up.
_SAFE_BOOTLOADER = (3, 9)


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
            f"{root} is a bootloader drive, which takes CircuitPython and not the game: "
            f"{_bootloader_update(root)}copy the board's UF2 file from circuitpython.org/downloads "
            "onto it (or restart the handheld if it has CircuitPython), wait for CIRCUITPY, "
            "and try again."
        )
    return _identify(root)


def require_playable(handheld: Handheld, force: bool = False) -> Board:
    """The board, as we know it or as its settings.toml describes it, if it can run the game."""
    version = handheld.version
    number = tuple(map(int, re.findall(r"\d+", version)[:2]))
    # The bytecode format changed after the alphas of 9.2.0.
    if number < _OLDEST or version.startswith("9.2.0-alpha"):
        raise _refusal(
            f"CircuitPython {version} is too old, as the game needs 9.2 or later: install "
            f"{_NEWEST_MAJOR}.x from circuitpython.org/downloads and run flash again."
        )
    if number[0] > _NEWEST_MAJOR and not force:
        raise _refusal(
            f"CircuitPython {version} is untried with this release: update pocket-freecell, "
            f"install CircuitPython {_NEWEST_MAJOR}.x, or add --force to try it."
        )
    return identify(handheld.board, _read(handheld.root, "settings.toml"))


def require_writable(handheld: Handheld) -> None:
    root = handheld.root
    mounted_read_only = any(
        Path(mount.mountpoint) == root and {"ro", "readonly"} & set(mount.opts.split(","))
        for mount in psutil.disk_partitions()
    )
    if mounted_read_only or not os.access(root, os.W_OK) or not root.stat().st_mode & 0o222:
        raise read_only(handheld)


def read_only(handheld: Handheld) -> CommandError:
    reset = BOARDS[handheld.board].restart if handheld.board in BOARDS else "restart it"
    return _refusal(
        f"The drive {handheld.root} is read-only, as it is after the game has saved on battery: "
        f"leave the handheld plugged in, {reset}, wait for the drive to come back, "
        "and try again."
    )


def require_space(handheld: Handheld, needed: int) -> None:
    free = free_space(handheld.root)
    if needed > free:
        raise _refusal(
            f"The drive {handheld.root} is too full, with {free // 1024} KB free: delete "
            f"{-((free - needed) // 1024)} KB of files, empty the trash, and run flash again."
        )


def cluster_size(root: Path) -> int:
    """The unit in which files take up space."""
    if sys.platform != "win32":
        return os.statvfs(root).f_frsize
    sectors, size, free, total = (ctypes.c_ulong() for _ in range(4))
    answers = map(ctypes.byref, (sectors, size, free, total))
    if not ctypes.windll.kernel32.GetDiskFreeSpaceW(root.resolve().anchor, *answers):
        raise ctypes.WinError()
    return sectors.value * size.value


def free_space(root: Path) -> int:
    return shutil.disk_usage(root).free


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
            "carries data, and try again, or name its drive with --drive."
        )
    return found[0]


def _is_bootloader(root: Path) -> bool:
    if os.path.isfile(root / "boot_out.txt"):
        return False
    return root.name in _BOOTLOADERS or os.path.isfile(root / "INFO_UF2.TXT")


def _bootloader_update(root: Path) -> str:
    """The start of the advice, if the bootloader needs an update. An RP2040's is in ROM."""
    text = (_read(root, "INFO_UF2.TXT") or b"").decode(errors="replace")
    found = re.search(r"Bootloader v?((\d{1,4})\.(\d{1,4})\S*)", text)
    is_samd51 = re.search("SAMD51|PyBadge|PyGamer", text, re.IGNORECASE)
    has_updater = is_samd51 and not re.search("Wio.?Terminal|Seeed", text, re.IGNORECASE)
    if found and has_updater and (int(found[2]), int(found[3])) < _SAFE_BOOTLOADER:
        return (
            f"its bootloader {found[1]} can erase the flash at power-up, so first update that to "
            "3.9.0 or later with the updater on the board's page at circuitpython.org; then "
        )
    return ""


def _identify(root: Path) -> Handheld:
    text = (_read(root, "boot_out.txt") or b"").decode(errors="replace")
    release = re.search(r"Adafruit CircuitPython (\d{1,4}\.\d{1,4}(?!\d)\S*) on ", text)
    board = re.search(r"^Board ID:[ \t]*(\S+)", text, re.MULTILINE)
    if not release or not board and int(release[1].partition(".")[0]) >= 7:
        raise _refusal(
            f"{root} has no boot_out.txt that names a board and its CircuitPython version: if it "
            "is the handheld's drive, restart the handheld to write one and try again."
        )
    # Releases before 7 give no id, and are refused for their age.
    return Handheld(root, board[1] if board else "unknown", release[1])


def _read(root: Path, name: str) -> bytes | None:
    return (root / name).read_bytes() if (root / name).is_file() else None


def _refusal(sentence: str) -> CommandError:
    return CommandError(sentence, FAILED)
