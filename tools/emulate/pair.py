"""The simulator and the board side by side, with the same presses at the same times."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from host_sim.simulator.device import SimulatedDevice
from tools.emulate import drive, pictures
from tools.emulate.board import DRIVE_SIZE, ERASE_BLOCK, RANDOM_BYTES, Board
from tools.emulate.computer import Computer
from tools.emulate.errors import Failure
from tools.emulate.install import Install
from tools.emulate.log import Log
from tools.emulate.player import Player

_POLL_MS = 4
_ANIMATION_MS = 100  # A press that lasts longer in the simulator is a hold, or has moved cards.
_STEP_MS = 30
_LONGEST_START_MS = 10_000
_LONGEST_ANSWER_MS = 1000
_LONGEST_THOUGHT_MS = 180_000
_LONGEST_DISAGREEMENT_MS = 1500  # Too short for a wrong message to go away by itself.
_RELOAD_MS = 1500  # CircuitPython has stopped the game by then.
_CHARGE = 100  # per cent, at these volts
_VOLTS = 4.2
_SCRATCH_BLOCK = DRIVE_SIZE - ERASE_BLOCK
_SAVED_MS = 2000  # after a change
# A time, or the name and free memory of the machine, cannot be the same on both.
_PIXELS_EXCUSED = {"won": 120, "statistics": 120, "device_check": 2500}


class Pair(Player):
    """The simulator says what each press should show, and the board must come to show it.

    On USB the board has more to say than the simulator, and pictures are not `compared`.
    """

    def __init__(self, install: Install, data_dir: Path, log: Log) -> None:
        super().__init__(data_dir)
        self.board = Board(install.firmware, install.image)
        self.board.battery_volts = _VOLTS
        self.compared = True
        self._free_blocks = install.ring_blocks
        self._log = log
        self._kind: str | None = None
        self._chance = random.Random(1)
        self._usb = False

    def power_on(self, usb: bool = False) -> None:
        self.check_erases()
        self._usb = usb
        self._start_simulator()
        self.board.power_on(usb)
        if usb:
            self._computer = Computer(self.board)
        self._meet("power-on")

    def computer_writes(self, files: dict[str, bytes]) -> None:
        """CircuitPython then stops the game and starts it again."""
        before = self.board.drive
        after = drive.with_files(before, files)
        self._free_blocks |= drive.changed_blocks(before, after)
        self._computer.write(after)
        self.script.app.close()
        self._start_simulator()
        self.board.run(_RELOAD_MS)
        self._meet("a reload")

    def _start_simulator(self) -> None:
        super().power_on()
        self.script.device.charge = _CHARGE
        # The board's random numbers are those of the simulator, as Handheld.seed reads them.
        device = SimulatedDevice(seed=self.seed)
        seeds = (device.seed() << 2 for _ in range(RANDOM_BYTES // 4))
        self.board.set_random(b"".join(seed.to_bytes(4, "little") for seed in seeds))

    def _meet(self, name: str) -> None:
        """Wait for the board's first picture, and from there on keep the two clocks in step."""
        board = self.board
        self._name = f"{name} to {self.screen}"
        kind = "power_on" if self._name == "power-on to table" else "other"
        self._record(self._answered_at(_LONGEST_START_MS), 0, kind)
        self._lead = board.now - self.script.device.now
        self._kept, self._changed_at = self._saved_things(), board.now - _SAVED_MS
        self.settle()

    def hold(self, button: str, ms: int) -> None:
        board, script = self.board, self.script
        before, place = self.screen, self._place()
        if self._log.timed and (before != "table" or button == "start"):
            self.let_it_save()
        if self.patient:
            self.wait(self._chance.randrange(20))  # so as to meet every phase of the game's loop
        screen, moves = script.app.screen, script.game.moves
        began = script.device.now
        super().hold(button, ms)
        lasted = script.device.now - began

        start, first_patch = board.now, len(board.patches)
        board.key(button, True)
        answered = self._answered_at(lasted + _LONGEST_ANSWER_MS, (button, ms))
        self._name = f"{button} at {place} -> {self._place()}"
        if self._kind == "frame" and script.game.moves != moves:
            gap = pictures.longest_gap(board.patches[first_patch:])
            self._log.add("frame", self._name, gap)
        elif lasted < _ANIMATION_MS:
            listed = script.app.screen is screen and bool(screen.items)
            self._record(answered, start, _kind_of(button, before, self.screen, listed))
        self.wait(0 if self.patient else _STEP_MS)  # The board must see the button come up.
        if (things := self._saved_things()) != self._kept:
            self._kept, self._changed_at = things, board.now

    def wait(self, ms: int) -> None:
        """Whichever is behind first catches up with the other."""
        board, script = self.board, self.script
        end = max(board.now - self._lead, script.device.now) + ms
        board.run(end + self._lead - board.now)
        script.wait(round(end) - script.device.now)

    def settle(self) -> None:
        """Wait until both are at rest and show the same picture."""
        board, app = self.board, self.script.app
        start = worked_at = board.now
        while True:
            now, asleep = board.now, board.asleep_ms
            self.wait(_STEP_MS)
            if app.thinking or app.animating or board.asleep_ms - asleep < (board.now - now) / 3:
                worked_at = board.now
            elif not self.compared or self.differences() <= _PIXELS_EXCUSED.get(self.screen, 0):
                break
            if board.now > worked_at + _LONGEST_DISAGREEMENT_MS:
                self.fail(f"{self.differences()} pixels differ from the simulator's")
            if board.now > start + _LONGEST_THOUGHT_MS:
                self.fail("the game never came to rest")
        if self.screen == "table":
            self._changed_at = board.now  # The solver may have found a verdict, which is saved too.
        if self.compared:
            self._log.saw(self.screen, board.picture())
        self.check_erases()

    def let_it_save(self) -> None:
        """A press that meets a save is timed by itself, so the others keep clear of one."""
        self.wait(max(0, round(self._changed_at + _SAVED_MS - self.board.now)))

    @contextmanager
    def timing(self, kind: str) -> Iterator[None]:
        """Log the presses of this block under this kind."""
        self._kind = kind
        try:
            yield
        finally:
            self._kind = None

    def check_erases(self) -> None:
        """A timed run goes on after a wrong erase, since its figures are still of use."""
        for erase in self.board.erases:
            if erase.memory == "nvm" and not self._usb:
                fault = "nvm was erased with no computer in the way"
            elif erase.memory == "drive" and erase.offset not in self._free_blocks:
                fault = f"the drive's block at {erase.offset:#x}, outside the ring, was erased"
                if erase.offset == _SCRATCH_BLOCK:
                    fault += " (CircuitPython uses it when the heap leaves no room for its cache)"
            else:
                continue
            if not self._log.timed:
                self.fail(fault)
            self._log.faults.setdefault(fault, f"After {self._name}, {fault}.")

    def fail(self, fault: str) -> NoReturn:
        sheet = pictures.side_by_side(self.board.picture(), self.script.image())
        printed = self.board.console.rpartition("code.py output:")[2].strip()
        raise Failure(f"After {self._name}, {fault}.\n{printed}".strip(), sheet)

    def differences(self) -> int:
        return pictures.differences(self.board.picture(), self.script.image())

    def _answered_at(self, longest: float, held: tuple[str, int] | None = None) -> float | None:
        """Run the board alone until it shows what the simulator does, or comes closest to that.

        Returns when the last pixel of that picture changed, or None if none did.
        """
        board, goal = self.board, self.script.image()
        start, seen, answered = board.now, len(board.patches), None
        fewest = pictures.differences(board.picture(), goal)
        while held or (fewest and board.now < start + longest):
            board.run(min(_POLL_MS, start + held[1] - board.now) if held else _POLL_MS)
            if held and board.now >= start + held[1] - 0.01:
                board.key(held[0], False)
                held = None
            if changes := pictures.changes(board.patches[seen:]):
                differing = pictures.differences(board.picture(), goal)
                if differing < fewest or answered is None:
                    fewest, answered = differing, changes[-1].changed_at
            seen = len(board.patches)
        return answered

    def _record(self, answered: float | None, start: float, kind: str) -> None:
        if answered is not None and self.compared:
            saved = any(start - 50 < erase.at < answered for erase in self.board.erases)
            name = self._name + (", with a save" if saved else "")
            self._log.add(self._kind or kind, name, answered - start)

    def _place(self) -> str:
        """The screen's name, with the item in focus or else its first words."""
        lines = self.message.splitlines()
        words = [line[2:] for line in lines if line.startswith("> ")] or lines
        return f"{self.screen} ({words[0][:32]})" if words else self.screen

    def _saved_things(self) -> object:
        report = self.script.report()
        return report | {"screen": "", "message": ""}, bytes(self.script.app.play.settings)


def _kind_of(button: str, before: str, after: str, within_list: bool) -> str:
    if before == after == "table":
        return "other"
    if before == "table" and after == "menu":
        return "menu_open"
    if before == "menu" and after == "table" and button != "a":
        return "menu_close"
    # Each step of a review lays out another position, and so is a page.
    return "menu_step" if within_list and after != "review" else "screen"
