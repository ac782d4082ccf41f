"""Reads CircuitPython's UF2 file, and the ELF file that may lie beside it."""

import struct
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tools.emulate.errors import Refusal
from tools.emulate.wiring import WIRINGS, Wiring

# These repeat chip/state.h.
_FLASH_SIZE = 0x80000
_FIRMWARE_START = 0x4000
_NVM_START = 0x7E000

_UF2_BLOCK = struct.Struct("<8sIII8xI476s4x")  # magic, flags, address, size, family, payload
_UF2_MAGIC = b"UF2\nWQ]\x9e"
_UF2_NOT_FOR_FLASH = 0x1
_UF2_HAS_FAMILY = 0x2000
_UF2_SAMD51 = 0x55114460
_UF2_BLOCK_COUNT = struct.Struct("<24xI")

_ELF_HEADER = struct.Struct("<32xI12xH")  # where the section table is, and its length
_ELF_SECTION = struct.Struct("<4xI4xIIII12x")  # type, address, offset, size, link
_ELF_SYMBOL = struct.Struct("<IIIxxH")  # name, address, size, section
_ELF_SYMBOL_TABLE = 2
_CONSOLE_FUNCTION = b"serial_write_substring"


@dataclass(frozen=True)
class Firmware:
    path: Path
    flash: bytes  # the chip's whole internal flash, as the bootloader would leave it
    console_function: int  # the address that all console output passes through, or 0
    wiring: Wiring


def wrong_file(cause: str) -> Refusal:
    return Refusal(
        f"{cause}: download CircuitPython 9.2 or later from "
        "https://circuitpython.org/downloads for the PyBadge, the PyGamer or the Wio Terminal, "
        "and run make emulate FIRMWARE=FILE.uf2."
    )


def read_firmware(name: str | None, board_id: str | None = None) -> Firmware:
    if not name:
        raise wrong_file("No firmware was named")
    path = Path(name).expanduser()
    try:
        contents = path.read_bytes()
    except OSError as error:
        raise wrong_file(f"Cannot read {path} ({error.strerror})") from None
    flash = _flash_image(path, contents)
    console = _console_function(path.with_suffix(".elf"), flash)
    return Firmware(path, flash, console, WIRINGS[board_id or _board_id(path, flash)])


def _board_id(path: Path, flash: bytes) -> str:
    """The firmware holds its board's id, for `board.board_id`."""
    found = [name for name in WIRINGS if name.encode() + b"\0" in flash]
    if len(found) != 1:
        raise Refusal(
            f"{path} does not say which board it is for. "
            f"Add --board with one of {', '.join(WIRINGS)}."
        )
    return found[0]


def _flash_image(path: Path, contents: bytes) -> bytes:
    if not contents.startswith(_UF2_MAGIC):
        raise wrong_file(f"{path} is not a UF2 file")
    damaged = wrong_file(f"{path} is damaged or incomplete")
    count, remainder = divmod(len(contents), _UF2_BLOCK.size)
    if remainder or count < _UF2_BLOCK_COUNT.unpack_from(contents)[0]:
        raise damaged
    flash = bytearray(b"\xff" * _FLASH_SIZE)
    for magic, flags, address, size, family, payload in _UF2_BLOCK.iter_unpack(contents):
        if magic != _UF2_MAGIC or size > len(payload):
            raise damaged
        if flags & _UF2_NOT_FOR_FLASH:
            continue
        other_chip = flags & _UF2_HAS_FAMILY and family != _UF2_SAMD51
        if other_chip or not _FIRMWARE_START <= address <= _NVM_START - size:
            raise wrong_file(f"{path} is for another board")
        flash[address : address + size] = payload[:size]
    if b"CircuitPython" not in flash:
        raise wrong_file(f"{path} is not CircuitPython")
    return bytes(flash)


def _console_function(elf: Path, flash: bytes) -> int:
    """A download has no ELF file, and one from another build is no use: then this is 0."""
    with suppress(OSError, ValueError, IndexError, struct.error):
        # The compiler may split the function. The part that does the work gets a suffix.
        return max(_console_symbols(elf.read_bytes(), flash))[1]
    return 0


def _console_symbols(elf: bytes, flash: bytes) -> list[tuple[int, int]]:
    """The length of the name, and the address, of each part whose code is also in the flash."""
    table, count = _ELF_HEADER.unpack_from(elf)
    sections = list(_ELF_SECTION.iter_unpack(elf[table : table + count * _ELF_SECTION.size]))
    found = []
    for kind, _, offset, size, link in sections:
        if kind != _ELF_SYMBOL_TABLE:
            continue
        names = sections[link][2]
        for name_at, value, length, section in _ELF_SYMBOL.iter_unpack(elf[offset : offset + size]):
            name = elf[names + name_at : elf.index(0, names + name_at)]
            if name.partition(b".")[0] == _CONSOLE_FUNCTION:
                address = value & ~1  # The low bit only marks Thumb code.
                _, section_address, section_offset, _, _ = sections[section]
                in_file = section_offset + address - section_address
                if elf[in_file : in_file + length] == flash[address : address + length]:
                    found.append((len(name), address))
    return found
