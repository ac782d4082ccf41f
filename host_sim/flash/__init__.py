"""`pocket-freecell flash` and `uninstall`: put the game onto a handheld's drive, or take it off.

Everything that can be refused is refused before the first write.
"""

import errno
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from firmware.saves.stores import RING_NAME
from host_sim.build.payload import PACKAGES, build_payload, plain_files
from host_sim.errors import FAILED, CommandError
from host_sim.flash import drives, steps
from host_sim.flash.contents import Contents, is_within
from host_sim.flash.fitting import fit
from host_sim.flash.owners_files import BACKUPS
from host_sim.flash.plan import plan_uninstall

_INTERRUPTED = 130


def run(drive: str | None, dry_run: bool, debug: bool = False, force: bool = False) -> int:
    with _explaining("flash"):
        handheld = drives.choose(drive)
        board = drives.require_playable(handheld, force)
        drives.require_writable(handheld)
        plan, needed, note = fit(Contents(handheld.root), build_payload(board, debug))
        drives.require_space(handheld, needed)
        if _follow(plan, handheld, dry_run, "flash", "The game is up to date."):
            if (handheld.root / BACKUPS).is_dir():
                _say(f"Your own files that were in the way are kept in {handheld.root / BACKUPS}")
            done = "Installed and read back." if steps.reads_back() else "Installed."
            _say(f"{done} The game starts by itself. Eject the drive before you unplug.")
        if note:
            _say(note)
        if not dry_run:
            _say(f"If the game does not appear, eject the drive and then {board.restart}.")
    return 0


def uninstall(drive: str | None, dry_run: bool) -> int:
    with _explaining("uninstall"):
        handheld = drives.choose(drive)
        plan = plan_uninstall(Contents(handheld.root), plain_files())
        if plan:
            drives.require_writable(handheld)
        if _follow(plan, handheld, dry_run, "uninstall", "The game is not on this drive."):
            left = Contents(handheld.root)
            if RING_NAME in left.files:
                _say(f"Your saves stay in {RING_NAME}, for the next install.")
            if BACKUPS in left.folders:
                _say(f"Files of yours that could not go back are still in {left.folders[BACKUPS]}")
            for name in left.files:
                if is_within(name, PACKAGES):
                    _say(f"{left.spelled(name)} is yours, or you have edited it, so it stays.")
            _say("The game is removed. Eject the drive before you unplug.")
    return 0


def _follow(
    plan: list[steps.Step], handheld: drives.Handheld, dry_run: bool, command: str, if_empty: str
) -> bool:
    """Returns whether the drive was changed."""
    _say(f"{handheld.board} with CircuitPython {handheld.version} at {handheld.root}")
    for number, step in enumerate(plan, 1):
        _say(f"[{number}/{len(plan)}] {step.describe(handheld.root)}")
        if not dry_run:
            _carry_out(step, handheld, command)
    if dry_run or not plan:
        _say(f"{'That is the plan.' if plan else if_empty} Nothing was changed.")
        return False
    steps.sync(handheld.root)
    return True


def _carry_out(step: steps.Step, handheld: drives.Handheld, command: str) -> None:
    try:
        step.carry_out()
    except OSError as error:
        # Windows reports write protection only now, as its error 19.
        if error.errno == errno.EROFS or getattr(error, "winerror", None) == 19:
            raise drives.read_only(handheld) from error
        remedy = "free some space" if error.errno == errno.ENOSPC else "check the cable"
        raise CommandError(
            f"Stopped at {step.path.relative_to(handheld.root).as_posix()} ({error.strerror}): "
            f"{remedy} and run {command} again, which completes the job.",
            FAILED,
        ) from error


@contextmanager
def _explaining(command: str) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        raise CommandError(
            f"Interrupted before the end: run {command} again, which completes the job.",
            _INTERRUPTED,
        ) from None
    except OSError as error:
        raise CommandError(
            f"Cannot reach {error.filename or 'the drive'} ({error.strerror}): "
            f"reconnect the handheld and run {command} again.",
            FAILED,
        ) from error


def _say(line: str) -> None:
    """The work goes on when nobody is reading, as after `flash | head`."""
    with suppress(OSError):
        print(line, flush=True)
