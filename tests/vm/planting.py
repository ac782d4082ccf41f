"""Puts a game into a drive's saves: no button leads to a position from a file."""

from pathlib import Path

from engine.notation import read_position
from firmware.activities import saved_game
from firmware.play.play import Play
from firmware.saves.state import AUTOPLAY
from host_sim.saves.folder_store import folder_stores
from host_sim.simulator.device import SimulatedDevice

CASES = Path(__file__).parents[1] / "cases"


def case(name):
    return read_position((CASES / f"{name}.txt").read_text())


def plant_game(drive, start, autoplay=True, moves=(), saves=1):
    play = Play(SimulatedDevice(stores=folder_stores(drive)))
    play.saver.load()
    play.set(AUTOPLAY, int(autoplay))
    saved_game.begin(play, start)
    for number, (source, target, *count) in enumerate(moves, 1):
        play.move(source, target, *count or [0])
        assert play.game.moves == number
    for _ in range(saves):
        play.save_soon()
        assert play.saver.flush(0, asked=True)
