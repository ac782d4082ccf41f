"""Does what an owner does: lets CircuitPython format the drive, and runs `flash` on it."""

import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from tools.emulate import drive
from tools.emulate.board import Board
from tools.emulate.errors import Failure, Refusal
from tools.emulate.uf2 import Firmware, wrong_file

RING = "freecell.sav"

_BOOT_LOG = "boot_out.txt"
_BANNER = re.compile(r"CircuitPython (\d+\.\d+\.\d+).*\nBoard ID:(\S+)")
_LONGEST_FORMAT_MS = 10_000
_START_MS = 4000  # CircuitPython has written its boot log by then.


@dataclass(frozen=True)
class Install:
    firmware: Firmware
    version: str
    image: bytes  # the drive
    ring_blocks: frozenset[int]

    def with_files(self, files: dict[str, bytes]) -> "Install":
        return replace(self, image=drive.with_files(self.image, files))


def install(firmware: Firmware) -> Install:
    formatted = _formatted(firmware)
    boot_log = drive.read_file(formatted, _BOOT_LOG)
    version = version_on_board(firmware, boot_log)
    files = flashed_files(boot_log)
    ring_blocks = drive.blocks_of_next_file(formatted, len(files[RING]))
    # The first start with a boot.py rewrites the boot log. That is done here, without the game,
    # so that every later erase is the game's.
    game = {"code.py": files.pop("code.py")}
    board = Board(firmware, drive.with_files(formatted, files))
    board.power_on()
    board.run(_START_MS)
    return Install(firmware, version, board.drive, ring_blocks).with_files(game)


def version_on_board(firmware: Firmware, boot_log: bytes) -> str:
    banner = _BANNER.search(boot_log.decode(errors="replace"))
    board_id = firmware.wiring.board_id
    if not banner:
        raise wrong_file(f"{firmware.path} does not start on the board {board_id}")
    if banner[2] != board_id:
        raise wrong_file(f"{firmware.path} is for {banner[2]}")
    if tuple(map(int, banner[1].split("."))) < (9, 2):
        raise wrong_file(f"{firmware.path} is CircuitPython {banner[1]}")
    return banner[1]


def flashed_files(boot_log: bytes) -> dict[str, bytes]:
    """What `flash` writes. The ring comes first, as it does there, and so lies in one piece."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / _BOOT_LOG).write_bytes(boot_log)
        command = [sys.executable, "-m", "host_sim", "flash", "--drive", name]
        result = subprocess.run(command, capture_output=True, text=True)
        if result.returncode:
            raise Refusal(f"The game could not be flashed: {result.stderr.strip()}")
        (folder / _BOOT_LOG).unlink()
        paths = [folder / RING, *sorted(path for path in folder.rglob("*") if path.is_file())]
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _formatted(firmware: Firmware) -> bytes:
    board = Board(firmware, firmware.wiring.blank_drive)
    try:
        board.power_on()
        while board.now < _LONGEST_FORMAT_MS and not drive.read_file(board.drive, _BOOT_LOG):
            board.run(500)
        board.run(500)
    except Failure:
        return firmware.wiring.blank_drive
    return board.drive
