"""How a command fails: one sentence on standard error, and an exit status."""

FAILED = 1  # an illegal move, or a job that could not be done
UNREADABLE = 2  # input that cannot be read


class CommandError(Exception):
    def __init__(self, sentence: str, status: int = UNREADABLE) -> None:
        super().__init__(sentence)
        self.status = status


def describe(path: str) -> str:
    """A path as a message shows it, always on one line."""
    if path == "-":
        return "Standard input"
    return path if path.isprintable() and path else repr(path)


def cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
