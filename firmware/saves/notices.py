"""What the player is told when saving is not normal. Loaded for each notice, then released."""

from engine import const
from firmware.saves.state import BUSY, NEWER, UNPLUGGED, WRONG_SIZE

_NO_SUCH_FILE = const(2)
_READ_ONLY = const(30)

_CAUSES = {
    NEWER: "a newer version has saved here",
    BUSY: "a computer has the drive",
    UNPLUGGED: "the cable was pulled with no eject",
    WRONG_SIZE: "the save file is damaged. Install again",
    _NO_SUCH_FILE: "the save file is missing. Install again",
    _READ_ONLY: "the drive is read-only",
}


def explain(safe: bool, cause: int | str) -> tuple[str, str]:
    """The status and the notice. `safe`: another store took the record."""
    if not safe:
        risk = "New moves can be lost."
    elif cause == UNPLUGGED:
        risk = "Up to 5 minutes can be lost. To end that, [Restart] now."
    else:
        risk = "Up to 5 minutes can be lost. To be safe, Save in the [Start] menu."
    status = "Saving is limited" if safe else "Not saving"
    if isinstance(cause, int):
        cause = _CAUSES.get(cause, "the save could not be written")
    return status, "%s: %s. %s" % (status, cause, risk)
