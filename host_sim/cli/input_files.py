"""The files that commands read."""

import json
import logging
import sys

from engine.notation.text import SIZE_LIMIT, TOO_LARGE
from host_sim.errors import CommandError, cause, describe


def read_text(path: str, if_missing: str = "") -> str:
    """A text file, or standard input for "-"."""
    from bs4.dammit import UnicodeDammit

    logging.getLogger("bs4").setLevel(logging.ERROR)  # It warns of an empty file.
    data = read_file(path, if_missing)
    # Each encoding is taken only if all of the file is valid in it. Statistical detectors will
    # not do: to them, a few lines of cards look like no language.
    encodings = [json.detect_encoding(data), "windows-1252", "latin-1"]
    return UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""


def read_file(path: str, if_missing: str = "") -> bytes:
    """A file, or standard input for "-". One past the size limit is refused unread."""
    try:
        if path != "-":
            with open(path, "rb") as file:
                data = file.read(SIZE_LIMIT + 1)
        else:
            data = sys.stdin.buffer.read(SIZE_LIMIT + 1) if sys.stdin else b""
    except FileNotFoundError:
        raise CommandError(f"There is no file {describe(path)}{if_missing}.") from None
    except OSError as error:
        raise CommandError(f"Cannot read {describe(path)}: {cause(error)}.") from None
    if len(data) > SIZE_LIMIT:
        raise CommandError(f"{describe(path)}: {TOO_LARGE}")
    return data
