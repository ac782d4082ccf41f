"""Tiny Thumb programs as UF2 files, since CircuitPython itself is not part of the project."""

import struct

START = 0x4000
SAMD51, RP2040 = 0x55114460, 0xE48BFF56
FOR_EVER = struct.pack("<H", 0xE7FE)  # b .
COUNT_DOWN = struct.pack("<HH", 0x3801, 0xD1FD)  # subs r0, #1; bne back


def set_register(register, value):
    code = b""
    for opcode, half in ((0xF240, value & 0xFFFF), (0xF2C0, value >> 16)):  # movw, movt
        first = opcode | (half >> 11 & 1) << 10 | half >> 12
        code += struct.pack("<HH", first, (half >> 8 & 7) << 12 | register << 8 | half & 255)
    return code


def store(address, value):
    return set_register(0, address) + set_register(1, value) + struct.pack("<H", 0x6001)


def uf2(code, name=b"CircuitPython pybadge\0", start=START, family=SAMD51):
    image = struct.pack("<II", 0x20010000, start + 9) + code + FOR_EVER + name.ljust(600)
    pieces = [image[at : at + 256] for at in range(0, len(image), 256)]
    return b"".join(
        b"UF2\nWQ]\x9e"
        + struct.pack("<6I", 0x2000, start + 256 * index, 256, index, len(pieces), family)
        + piece.ljust(476, b"\0")
        + struct.pack("<I", 0x0AB16F30)
        for index, piece in enumerate(pieces)
    )
