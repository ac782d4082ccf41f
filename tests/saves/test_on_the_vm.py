"""The flashed bytecode reads and writes the same records as the desktop."""

from firmware.saves.state import State
from firmware.saves.stores import RING_NAME
from host_sim.saves.records import read_folder
from tests.saves.player import shuttle, snapshot
from tests.saves.records import SAMPLE, SAMPLE_1, encoded, forged, in_format_1, opened
from tests.vm.handheld import run_alone
from tests.vm.install import flash_drive

RESUME_AND_SAVE = """
import gc, microcontroller, storage
from firmware.saves.saver import Saver
from firmware.saves.stores import board_stores
from firmware.saves.state import State

state = State()
saver = Saver(board_stores(microcontroller.nvm, storage), state)
print(saver.load(), state.game.undo(), saver.flush(0, True) and saver.load(True))
state.seconds += 1
gc.collect()
before = gc.mem_alloc()
print(saver.flush(0, True), repr(saver.status), gc.mem_alloc() - before)
"""


def test_records_pass_between_the_desktop_and_the_vm(vm, tmp_path):
    drive = flash_drive(tmp_path / "CIRCUITPY")
    (drive / "trial.py").write_text(RESUME_AND_SAVE)
    full, largest, released = opened(SAMPLE), State(), opened(SAMPLE_1)
    shuttle(full, 400)
    largest.game.begin(8589934591)
    largest.game.move(0, 8)
    for sequence, state in ((100, full), (200, largest), (300, released), (400, opened(SAMPLE))):
        good = (in_format_1 if state is released else encoded)(state, sequence)
        # Newer but impossible, with counts that are long integers on the VM.
        impossible = forged(SAMPLE, sequence=sequence + 1, statistics=b"\xff" * 68)
        with (drive / RING_NAME).open("r+b") as ring:
            for slot, record in enumerate((good, impossible)):
                ring.seek(4096 + 5120 * slot)
                ring.write(record)
        *output, allocated = run_alone(vm, "pybadge", drive, files=["trial.py"]).split()
        assert output == ["True", "True", "True", "True", "''"]
        assert int(allocated) < 1300, "a save allocates much more than it did"
        state.game.undo()
        state.seconds += 1
        assert snapshot(read_folder(drive).state) == snapshot(state)
