"""The files in an image of the CIRCUITPY drive, read and written with FatFs."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import fatfs

from tools.emulate.board import ERASE_BLOCK
from tools.emulate.computer import SECTOR


@contextmanager
def _mounted(image: bytearray) -> Iterator[Any]:
    partition = fatfs.Partition(fatfs.RamDisk(image))
    try:
        partition.mount()
        yield fatfs.PartitionExtended(partition)
    finally:
        partition.unmount()


def read_file(image: bytes, name: str) -> bytes:
    """Empty if there is no such file, or no file system."""
    try:
        with _mounted(bytearray(image)) as drive:
            return bytes(drive.read_file(f"/{name}"))
    except (OSError, fatfs.FatFSException):
        return b""


def with_files(image: bytes, files: Mapping[str, bytes]) -> bytes:
    """The image after these files have been written, in this order."""
    changed = bytearray(image)
    with _mounted(changed) as drive:
        for name, contents in files.items():
            drive.makedirs(name.rpartition("/")[0], exist_ok=True)
            drive.write_file(f"/{name}", contents)
    return bytes(changed)


def blocks_of_next_file(image: bytes, size: int) -> frozenset[int]:
    """The offsets of the erase blocks that the next file to be written will have to itself."""
    sector = b"A mark. " * (SECTOR // 8)
    marked = with_files(image, {"marked": sector * (size // SECTOR)})
    block = sector * (ERASE_BLOCK // SECTOR)
    return frozenset(at for at in range(0, len(image), ERASE_BLOCK) if marked.startswith(block, at))


def changed_blocks(before: bytes, after: bytes) -> set[int]:
    starts = range(0, len(before), ERASE_BLOCK)
    return {at for at in starts if not after.startswith(before[at : at + ERASE_BLOCK], at)}
