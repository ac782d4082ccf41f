"""The simulated device in real time, with sound."""

import math
import time
from array import array
from collections.abc import Sequence
from typing import Any

import pygame

from host_sim.simulator.device import SimulatedDevice

_SAMPLE_RATE = 44_100
_AMPLITUDE = 3_000  # of 32,767
_FADE_MS = 5  # against clicks


class LiveDevice(SimulatedDevice):
    def __init__(self, board: str, stores: Sequence[Any]) -> None:
        super().__init__(board, stores)
        self._started = time.monotonic()
        self._has_speaker = True
        self._sounds: dict[int, pygame.mixer.Sound] = {}

    def ticks(self) -> int:
        self.now = int((time.monotonic() - self._started) * 1000)
        return super().ticks()

    def sleep(self, milliseconds: int) -> None:
        time.sleep(milliseconds / 1000)

    def tone(self, hertz: int) -> None:
        if self.hertz in self._sounds:
            self._sounds[self.hertz].fadeout(_FADE_MS)
        super().tone(hertz)
        if hertz and self._has_speaker:
            try:
                if hertz not in self._sounds:
                    self._sounds[hertz] = _sine(hertz)
                self._sounds[hertz].play(loops=-1, fade_ms=_FADE_MS)
            except (pygame.error, NotImplementedError):
                self._has_speaker = False


def _sine(hertz: int) -> pygame.mixer.Sound:
    """A whole number of waves, so that it loops smoothly."""
    # Sound is off by default, so the speaker is not opened before the first tone.
    if not pygame.mixer.get_init():
        pygame.mixer.init(_SAMPLE_RATE, -16, 1, allowedchanges=0)
    waves = max(1, hertz // 20)
    length = round(waves * _SAMPLE_RATE / hertz)
    samples = (round(_AMPLITUDE * math.sin(math.tau * waves * i / length)) for i in range(length))
    return pygame.mixer.Sound(buffer=array("h", samples))
