"""The flashed bytecode reads and writes the same records as the desktop."""

from firmware.saves.state import State
from firmware.saves.stores import RING_NAME
from tests.saves.player import shuttle, snapshot
from tests.saves.test_folder import start
from tests.saves.test_record import SAMPLE, encoded, forged
from tests.vm.handheld import run_alone
from tests.vm.install import flash_drive

RESUME_AND_SAVE = """
import microcontroller, storage
from firmware.saves import Saver
from firmware.saves.stores import board_stores
from firmware.saves.state import State

state = State()
saver = Saver(board_stores(microcontroller.nvm, storage), state)
print(saver.load(), state.game.undo(), saver.flush(0, True) and saver.recover())
state.seconds += 1
print(saver.flush(0, True), repr(saver.status))
"""


def test_records_pass_between_the_desktop_and_the_vm(vm, tmp_path):
    drive = flash_drive(tmp_path / "CIRCUITPY")
    (drive / "trial.py").write_text(RESUME_AND_SAVE)
    full, largest = State(), State()
    shuttle(full, 400)
    largest.begin(8589934591)
    largest.game.move(0, 8)
    for sequence, state in ((100, full), (200, largest)):
        # Newer but impossible, with a count that is a long integer on the VM.
        impossible = forged(SAMPLE, sequence=sequence + 1, won=2**32 - 1)
        with (drive / RING_NAME).open("r+b") as ring:
            for slot, record in enumerate((encoded(state, sequence), impossible)):
                ring.seek(4096 + 5120 * slot)
                ring.write(record)
        output = run_alone(vm, "pybadge", drive, files=["trial.py"])
        assert output.split() == ["True", "True", "True", "True", "''"]
        state.game.undo()
        state.seconds += 1
        assert snapshot(start(drive)[0]) == snapshot(state)
