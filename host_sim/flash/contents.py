"""What is on a drive, and which of it is the game's."""

import hashlib
import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path, PurePosixPath

from host_sim.build.payload import PACKAGES, module_name

# The second is a copy, for when the owner tidies the first away.
FILE_LISTS = ("freecell-files.txt", "firmware/installed.txt")
_LIST_TITLE = b"Pocket FreeCell installed these files, and uses this list to update them."
_MADE = (".mpy", ".bin")  # Nobody edits these, so one that differs is half written.
# Release 1 kept no copy of its list. These are the digests of its files that are not bytecode.
_RELEASE_1 = """
82b8359faa042e15 boot.py
649e64130807a93c code.py
e28e7abe87beffeb safemode.py
9b845e1a91dbd74b firmware/art/cards160.txt
ea1f46c890d8efe4 firmware/art/cards240.txt
f7bf3b167ad085dd firmware/art/cards320.txt
560e36aa2c0e8c59 firmware/art/marks160.txt
104e73593e6647f7 firmware/art/marks240.txt
5590d9e2b1a81415 firmware/art/marks320.txt
9b2e6d53cc4897ae firmware/screens/help.txt
661d77b43fc39b18 firmware/screens/lesson.txt
"""
# It also put modules of these libraries into the owner's lib/.
SHARED_LIBRARIES = ("lib/adafruit_display_text", "lib/adafruit_displayio_layout")


class Contents:
    """A drive's files and folders, by their paths in lower case: FAT ignores case."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.files: dict[str, Path] = {}
        self.folders: dict[str, Path] = {}
        for parent, folders, files in os.walk(root):
            for table, names in ((self.folders, folders), (self.files, files)):
                for name in names:
                    path = Path(parent, name)
                    table[path.relative_to(root).as_posix().lower()] = path

    def read(self, name: str) -> bytes | None:
        return self.files[name].read_bytes() if name in self.files else None

    def path(self, name: str) -> Path:
        """Where a new file goes, within folders as they are spelled on the drive."""
        parent, _, leaf = name.rpartition("/")
        if not parent:
            return self.root / leaf
        return (self.folders.get(parent.lower()) or self.path(parent)) / leaf

    def spelled(self, name: str) -> str:
        return self.files[name].relative_to(self.root).as_posix()

    def read_format(self) -> int | None:
        """The newest format of saves that the installed game reads; None if there is no game."""
        version = self.read("firmware/__init__.mpy")
        release = version and re.search(rb"(\d+)\.\d+\.\d+", version)
        # So far, each release has had the format of its own number. The first gave no version.
        return int(release[1]) if release else 1 if "firmware/app.mpy" in self.files else None

    def ours(self, payload: dict[str, bytes]) -> set[str]:
        """The files that some release installed, whole or half written, and nobody has edited."""
        found, entries = set(), set()
        for name in self.files.keys() & FILE_LISTS:
            # An editor may have saved it with a byte order mark, or as UTF-16.
            text = self.files[name].read_bytes().replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff")
            if _LIST_TITLE.startswith(text[: len(_LIST_TITLE)]):
                found.add(name)
                entries |= _entries(text.decode(errors="replace"))
        listed = {name for _, name in entries}
        entries |= _entries(_RELEASE_1)
        for name, path in self.files.items():
            if name in payload or is_within(name, (*PACKAGES, *SHARED_LIBRARIES)):
                contents = path.read_bytes()
                if (
                    contents == payload.get(name)
                    or (_digest(contents), name) in entries
                    or _is_our_bytecode(name, contents)
                    or (name in listed and name.endswith(_MADE) and is_within(name, PACKAGES))
                    or (name in listed and payload.get(name, b"").startswith(contents))
                ):
                    found.add(name)
        return found


def file_list(payload: dict[str, bytes]) -> bytes:
    lines = "".join(f"\n{_digest(payload[name])} {name}" for name in sorted(payload))
    return _LIST_TITLE + lines.encode() + b"\n"


def folders_of(names: Iterable[str]) -> set[str]:
    return {str(parent) for name in names for parent in PurePosixPath(name).parents[:-1]}


def is_within(name: str, places: Collection[str]) -> bool:
    while name and name not in places:
        name = name.rpartition("/")[0]
    return bool(name)


def _is_our_bytecode(name: str, contents: bytes) -> bool:
    """Bytecode begins with its source's name. We give the module's, and others a .py file's."""
    module = module_name(name).encode()
    counts = rb"C\x06..(?:[\x80-\xff]*[\x00-\x7f]){2}[\x80-\xff]*[\x00-\x7f]"
    pattern = counts + re.escape(module) + b"\0"
    return name.endswith(".mpy") and re.match(pattern, contents, re.DOTALL) is not None


def _entries(text: str) -> set[tuple[str, str]]:
    return set(re.findall(r"\b([0-9a-f]{16})[ \t]+(\S+)", text))


def _digest(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()[:16]
