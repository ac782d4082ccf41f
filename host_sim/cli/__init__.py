"""`pocket-freecell`: runs a command, and turns any failure into a sentence and an exit status."""

import io
import os
import sys
from collections.abc import Sequence

from host_sim.cli import commands
from host_sim.cli.arguments import parse
from host_sim.errors import FAILED, CommandError, cause, describe

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    # A message may quote any character, which not every console can show.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        arguments = parse(list(sys.argv[1:] if argv is None else argv))
        status: int = getattr(commands, arguments.command)(arguments)
        if sys.stdout:
            sys.stdout.flush()
        return status
    except CommandError as error:
        print(error, file=sys.stderr)
        return error.status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has all that it wants. Keep Python's own last flush from complaining.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        where = f" ({describe(str(error.filename))})" if error.filename else ""
        print(f"The command could not finish: {cause(error)}{where}.", file=sys.stderr)
        return FAILED
