"""A few quiet cues. A cue is a row of notes, one byte each, in tens of hertz."""

from engine import const
from firmware.saves import state as saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.device import Device

_NOTE_MS = const(60)

PLACED = b"\x42"
HOME_CUE = b"\x4e\x69"
REFUSED = b"\x16\x14"
WON = b"\x34\x34\x42\x42\x4e\x4e\x69\x69\x69\x69"


class Sound:
    def __init__(self, device: "Device", settings: bytearray) -> None:
        self.device = device
        self.settings = settings
        self._notes = b""
        self._ms = 0

    @property
    def is_playing(self) -> bool:
        return bool(self._notes)

    def play(self, cue: bytes) -> None:
        if self.settings[saved.SOUND]:
            self._notes = cue + b"\0"
            self._ms = 0

    def update(self, elapsed: int) -> None:
        if self._notes:
            self._ms -= elapsed
            if self._ms <= 0:
                self.device.tone(self._notes[0] * 10)
                self._notes = self._notes[1:]
                self._ms = _NOTE_MS
