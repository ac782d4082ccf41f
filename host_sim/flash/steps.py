"""The things that an install does to a drive."""

import errno
import os
import sys
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

if sys.platform != "win32":
    import fcntl

_SECTOR = 512


@dataclass(frozen=True)
class Step:
    path: Path

    @property
    def target(self) -> Path:
        """Where the file ends up."""
        return self.path

    def describe(self, root: Path) -> str:
        raise NotImplementedError

    def carry_out(self) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Move(Step):
    """It needs no room, and never leaves half a copy."""

    destination: Path

    @property
    def target(self) -> Path:
        return self.destination

    def carry_out(self) -> None:
        self.destination.parent.mkdir(parents=True, exist_ok=True)
        self.path.rename(self.destination)


class BackUp(Move):
    def describe(self, root: Path) -> str:
        return f"back up {_name(self.path, root)} as {_name(self.destination, root)}"


class PutBack(Move):
    def describe(self, root: Path) -> str:
        return f"put back {_name(self.destination, root)}"


@dataclass(frozen=True)
class Remove(Step):
    """Of a file of the game's, or of a folder that is empty by then."""

    def describe(self, root: Path) -> str:
        return f"remove {_name(self.path, root)}"

    def carry_out(self) -> None:
        if self.path.is_dir():
            self.path.rmdir()
        else:
            self.path.unlink(missing_ok=True)


@dataclass(frozen=True)
class Write(Step):
    """The first `kept` bytes are there already, and are not put at risk."""

    contents: bytes
    kept: int = 0

    def describe(self, root: Path) -> str:
        return f"write {_name(self.path, root)} ({len(self.contents):,} bytes)"

    def carry_out(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("ab" if self.kept else "wb") as file:
            _bypass_cache(file.fileno())
            file.write(self.contents[self.kept :])
            file.flush()
            _flush(file.fileno())
        _remove_shadows(self.path)
        with self.path.open("rb") as file:
            _bypass_cache(file.fileno())
            is_right = file.read() == self.contents
        if not is_right:
            if not self.kept:
                self.path.unlink()  # or the next run would take it for the owner's
            raise OSError(errno.EIO, "it does not read back as it was written")


def reads_back() -> bool:
    """Whether a Write's check asks the drive. Elsewhere the computer's cache may answer it."""
    return sys.platform in ("darwin", "linux")


def sync(root: Path) -> None:
    """Send the folders' changes too. Windows writes them through to a USB drive by itself."""
    if sys.platform != "win32":
        os.sync()
        with (root / "boot_out.txt").open("rb") as file:
            _flush(file.fileno())


def _remove_shadows(path: Path) -> None:
    """macOS may give each new file and folder a ._ file of 4 KB, which would fill a small drive."""
    folders = takewhile(lambda up: up.name and not (up / "boot_out.txt").exists(), path.parents)
    for ours in (path, *folders):
        ours.with_name("._" + ours.name).unlink(missing_ok=True)


def _bypass_cache(descriptor: int) -> None:
    if sys.platform == "darwin":
        fcntl.fcntl(descriptor, fcntl.F_NOCACHE, 1)
    elif sys.platform == "linux":
        os.posix_fadvise(descriptor, 0, 0, os.POSIX_FADV_DONTNEED)


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        # There, fsync does not wait for the drive. Not every file system offers the call that does.
        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.ENOTTY):
                raise


@dataclass(frozen=True)
class Shrink(Step):
    """Of the ring, to these contents."""

    contents: bytes

    def describe(self, root: Path) -> str:
        return f"shorten {_name(self.path, root)} to {len(self.contents):,} bytes"

    def carry_out(self) -> None:
        with self.path.open("r+b") as file:
            old = file.read()
            # Only the sectors that differ, so that a cut here spares every record that counts.
            for at in range(0, len(self.contents), _SECTOR):
                if old[at : at + _SECTOR] != self.contents[at : at + _SECTOR]:
                    file.seek(at)
                    file.write(self.contents[at : at + _SECTOR])
            file.flush()
            _flush(file.fileno())
            file.truncate(len(self.contents))
            _flush(file.fileno())


def space_needed(plan: list[Step], cluster: int) -> int:
    """The free bytes that the plan needs. Its removals come before its writes."""

    def clusters(size: int) -> int:
        return -(-size // cluster)

    needed = 0
    folders: set[Path] = set()
    for step in plan:
        if isinstance(step, Write):
            needed += clusters(len(step.contents)) - clusters(step.kept)
            folders.update(step.path.parents)
        elif isinstance(step, Move):
            folders.update(step.destination.parents)
        elif isinstance(step, Shrink):
            needed -= clusters(step.path.stat().st_size) - clusters(len(step.contents))
        elif step.path.is_file():
            needed -= clusters(step.path.stat().st_size)
    # A new folder takes a cluster, and with long names each entry takes up to 96 bytes.
    writes = sum(not isinstance(step, Remove) for step in plan)
    needed += sum(not folder.exists() for folder in folders) + clusters(96 * writes)
    return max(needed, 0) * cluster


def _name(path: Path, root: Path) -> str:
    return path.relative_to(root).as_posix()
