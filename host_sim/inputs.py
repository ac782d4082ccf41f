"""The files that commands read."""

import sys

from engine.notation import SIZE_LIMIT
from host_sim.errors import CommandError, cause, describe


def read_file(path: str, if_missing: str = "") -> bytes:
    """A file, or standard input for "-". Past the size limit, only enough to be refused."""
    try:
        if path != "-":
            with open(path, "rb") as file:
                return file.read(SIZE_LIMIT + 1)
        return sys.stdin.buffer.read(SIZE_LIMIT + 1) if sys.stdin else b""
    except FileNotFoundError:
        raise CommandError(f"There is no file {describe(path)}{if_missing}.") from None
    except OSError as error:
        raise CommandError(f"Cannot read {describe(path)}: {cause(error)}.") from None
