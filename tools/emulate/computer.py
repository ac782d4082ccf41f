"""The computer at the other end of the cable. It speaks USB mass storage, as a real one does."""

import struct
from collections.abc import Callable

from tools.emulate.board import USB_ENDPOINTS, Board
from tools.emulate.errors import Failure

SECTOR = 512

_COMMAND = struct.Struct("<4s4xIBxB16s")  # signature, bytes of data, direction, length, command
_STATUS_BYTES = 13
_TO_COMPUTER = 0x80
_MODE_SENSE = bytes([0x1A, 0, 0x3F, 0, 4, 0])
_WRITE_PROTECTED = 0x80
_WRITE = struct.Struct(">BxIxHx")  # opcode, first sector, number of sectors
_WRITE_OPCODE = 0x2A
_FIRST_SECTOR = 1  # CircuitPython shows a partition table that is not on the chip.
_PATIENCE_MS = 10_000
_POLL_MS = 1


class Computer:
    """Mounts the drive of a board that has just been switched on with its cable in."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._until(self._find_endpoint, "offer its drive")
        # Asking whether the drive can be written is what makes CircuitPython hand it over.
        if self._ask(_MODE_SENSE, wanted=4)[2] & _WRITE_PROTECTED:
            raise Failure("The computer was given a read-only drive.")

    def write(self, image: bytes) -> None:
        """Write each sector in which this image differs from the drive."""
        present = self._board.drive
        for start in range(0, len(image), SECTOR):
            sector = image[start : start + SECTOR]
            if sector != present[start : start + SECTOR]:
                self._ask(_WRITE.pack(_WRITE_OPCODE, _FIRST_SECTOR + start // SECTOR, 1), sector)

    def _find_endpoint(self) -> bool:
        """The drive's endpoint is the one that waits for exactly one command."""
        for self._endpoint in range(1, USB_ENDPOINTS):
            if self._board.usb_wanted(self._endpoint) == _COMMAND.size:
                return True
        return False

    def _ask(self, command: bytes, data: bytes = b"", wanted: int = 0) -> bytes:
        direction = _TO_COMPUTER if wanted else 0
        self._send(_COMMAND.pack(b"USBC", wanted or len(data), direction, len(command), command))
        self._send(data)
        reply = bytearray()

        def receive() -> bool:
            reply.extend(self._board.usb_receive(self._endpoint))
            return len(reply) >= wanted + _STATUS_BYTES

        self._until(receive, "answer")
        if reply[-1]:
            raise Failure(f"The drive refused the computer's command {command[0]:#x}.")
        return bytes(reply[:wanted])

    def _send(self, data: bytes) -> None:
        while data:
            self._until(lambda: self._board.usb_wanted(self._endpoint) > 0, "listen")
            data = self._board.usb_send(self._endpoint, data)

    def _until(self, done: Callable[[], bool], duty: str) -> None:
        end = self._board.now + _PATIENCE_MS
        while not done():
            if self._board.now > end:
                raise Failure(f"The handheld did not {duty} over USB.")
            self._board.run(_POLL_MS)
