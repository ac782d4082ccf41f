"""The simulator and the board side by side, with the same presses at the same times."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn, Self

from engine.history import decode
from host_sim.simulator.device import SimulatedDevice
from host_sim.simulator.script import Script
from host_sim.simulator.script_grammar import BUTTONS
from tools.emulate import drive, pictures
from tools.emulate.board import ERASE_BLOCK, RANDOM_BYTES, Board
from tools.emulate.computer import Computer
from tools.emulate.errors import Failure
from tools.emulate.install import Install
from tools.emulate.log import Log
from tools.emulate.watching import Answer, watch
from tools.steering import Steering, follow

HELD_MS = 60  # a brisk press
_PUSHED_MS = 150  # A stick has no queue, so a push counts only if it outlasts a save.
_ARROWS = ("up", "down", "left", "right")
_ANIMATION_MS = 100  # A press that lasts longer in the simulator is a hold, or has moved cards.
_STEP_MS = 30
_WITHIN_A_MOVE_MS = (150, 400)
_LONGEST_START_MS = 10_000
_LONGEST_ANSWER_MS = 1000
_LONGEST_THOUGHT_MS = 180_000
_LONGEST_DISAGREEMENT_MS = 1500  # Too short for a wrong message to go away by itself.
_RELOAD_MS = 1500  # CircuitPython has stopped the game by then.
_CHARGE = 100  # per cent, at these volts
FULL_VOLTS = 4.2
_SAVED_MS = 2000  # after a change
# A time, or the name and free memory of the machine, cannot be the same on both. At 160x128:
_PIXELS_EXCUSED = {"won": 120, "statistics": 120, "one_try_over": 120, "device_check": 2500}
# Besides the cards that fly: one that shows twice halfway through a frame, and the marks.
_CARDS_ASTRAY = 3


class Pair(Steering):
    """The simulator says what each press should show, and the board must come to show it.

    While `patient`, each press is followed by a wait for the solver to rest.
    On USB the board has more to say than the simulator, and pictures are not `compared`.
    """

    def __init__(self, install: Install, data_dir: Path, log: Log) -> None:
        self.board = Board(install.firmware, install.image)
        self.board.battery_volts = FULL_VOLTS
        self.patient = self.compared = True
        self.data_dir = data_dir
        self.free_blocks = install.ring_blocks  # which the game may erase
        self.chance = random.Random(1)
        self._log = log
        self._kind: str | None = None
        self._usb = False
        self._seed = 0

    def power_on(self, usb: bool = False) -> None:
        """If it was on, this is also a power cut."""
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
        self.free_blocks |= drive.changed_blocks(before, after)
        self._computer.write(after)
        self.script.app.close()
        self._start_simulator()
        self.board.run(_RELOAD_MS)
        self._meet("a reload")

    def _start_simulator(self) -> None:
        self._seed += 1
        wiring = self.board.wiring
        self.script = Script(board=wiring.board_id, data_dir=self.data_dir, seed=self._seed)
        self.script.device.charge = _CHARGE if wiring.battery_input >= 0 else -1
        # The board's random numbers are those of the simulator, as Handheld.seed reads them.
        device = SimulatedDevice(seed=self._seed)
        seeds = (device.seed() << 2 for _ in range(RANDOM_BYTES // 4))
        self.board.set_random(b"".join(seed.to_bytes(4, "little") for seed in seeds))

    def _meet(self, name: str) -> None:
        """Wait for the board's first picture, and from there on keep the two clocks in step."""
        board = self.board
        self._name = f"{name} to {self.screen}"
        kind = "power_on" if self._name == "power-on to table" else "other"
        answer = watch(board, self.script.image(), _LONGEST_START_MS, self._unsteady())
        self._record(answer.last_pixel, 0, kind)
        self._lead = board.now - self.script.device.now
        self._kept, self._changed_at = self._saved_things(), board.now - _SAVED_MS
        self.settle()

    def read(self, path: str) -> Any:
        return follow(self.script.app, path)

    def hold(self, button: str, milliseconds: int) -> None:
        script, held = self.script, milliseconds or HELD_MS
        before, place, message = self.screen, self._place(), self.message
        if self._kind == "play":
            self.wait(self.chance.randint(*_WITHIN_A_MOVE_MS) - HELD_MS - _STEP_MS)
        elif self._log.timed and (before != "table" or button == "start"):
            self.let_it_save()
        if self.patient:
            self.wait(self.chance.randrange(20))  # so as to meet every phase of the game's loop
        screen, began, done = script.app.screen, script.device.now, script.game.history.done
        script.press(BUTTONS[button], held)
        lasted = script.device.now - began

        if button in _ARROWS and self.board.wiring.stick_inputs[0] >= 0:
            held = max(held, _PUSHED_MS)
        unsteady = self._unsteady()
        if button in _ARROWS and before == "table" and not message and not self.message:
            unsteady.append(pictures.counters_box(script))  # The solver may be finding the par.
        start, longest = self.board.now, lasted + _LONGEST_ANSWER_MS
        answer = watch(self.board, script.image(), longest, unsteady, button, held)
        self._name = f"{button} at {place} -> {self._place()}"
        if lasted < _ANIMATION_MS:
            listed = script.app.screen is screen and bool(screen.items)
            self._record(answer.last_pixel, start, self._kind_of(button, before, listed))
            # A study fills its screen in as it goes, and so may a solver that is not waited for.
            is_steady = self.patient and self.compared and not self.read("play.advisor.study")
            # Device check shows the time of its redraw afterwards, and lights B before it leaves.
            if answer.flickered and is_steady and "device_check" not in (before, self.screen):
                self._log.fault("flicker", f"After {self._name}, some pixels changed twice.")
        elif answer.frame_ends and not milliseconds:
            self._record_flight(answer, start, done)
        self.wait(0 if self.patient else _STEP_MS)  # The board must see the button come up.
        if held == _PUSHED_MS and not self.compared:
            self.wait(HELD_MS)  # Nothing queues a stick's return either, and an import may hide it.
        if (things := self._saved_things()) != self._kept:
            self._kept, self._changed_at = things, self.board.now
        if self.patient:
            self.settle()

    def wait(self, milliseconds: int) -> None:
        """Whichever is behind first catches up with the other."""
        board, script = self.board, self.script
        end = max(board.now - self._lead, script.device.now) + milliseconds
        board.run(end + self._lead - board.now)
        script.wait(round(end) - script.device.now)

    def wait_until(self, arrived: Callable[[], object], step: int = 200) -> Self:
        super().wait_until(arrived, step)
        if self.patient:
            self.settle()  # The board may take longer to get there.
        return self

    def settle(self) -> None:
        """Wait until both are at rest and show the same picture."""
        board, app = self.board, self.script.app
        start = worked_at = board.now
        while True:
            now, asleep = board.now, board.asleep_ms
            self.wait(_STEP_MS)
            excused = (
                _PIXELS_EXCUSED.get(self.screen, 0) * self.read("stage.painter.layout.scale") ** 2
            )
            if app.thinking or app.animating or board.asleep_ms - asleep < (board.now - now) / 3:
                worked_at = board.now
            elif not self.compared or self.differences() <= excused:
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
        """Outside real play, a press that meets a save is timed by itself."""
        self.wait(max(0, round(self._changed_at + _SAVED_MS - self.board.now)))

    @contextmanager
    def timing(self, kind: str, patient: bool = True) -> Iterator[None]:
        """Log the presses of this block under this kind."""
        self._kind, self.patient = kind, patient
        try:
            yield
        finally:
            self._kind, self.patient = None, True

    def check_erases(self) -> None:
        for erase in self.board.erases:
            if erase.memory == "nvm" and not self._usb:
                fault = "nvm was erased with no computer in the way"
            elif erase.memory == "drive" and erase.offset not in self.free_blocks:
                fault = f"the drive's block at {erase.offset:#x}, outside the ring, was erased"
                if erase.offset == self.board.wiring.drive_size - ERASE_BLOCK:
                    fault += " (CircuitPython uses it when the heap leaves no room for its cache)"
            else:
                continue
            if not self._log.timed:
                self.fail(fault)
            self._log.fault(fault, f"After {self._name}, {fault}.")

    def fail(self, fault: str) -> NoReturn:
        sheet = pictures.side_by_side(self.board.picture(), self.script.image())
        printed = self.board.console.rpartition("code.py output:")[2].strip()
        raise Failure(f"After {self._name}, {fault}.\n{printed}".strip(), sheet)

    def differences(self) -> int:
        differing = pictures.differing(self.board.picture(), self.script.image())
        return pictures.count(differing, [pictures.clock_box(self.script)])

    def _unsteady(self) -> list[pictures.Box]:
        """What changes by itself, and so is no part of the answer to a press."""
        return [pictures.clock_box(self.script), pictures.verdict_box(self.script)]

    def _record_flight(self, answer: Answer, start: float, done: int) -> None:
        if self._kind == "play":
            self._record(answer.frame_ends[0], start, "play")
        elif self._kind == "frame":
            self._log.add("frame", self._name, pictures.longest_gap(answer.frame_ends))
            layout, history = self.script.table.view.layout, self.script.game.history
            entries = range(min(done, history.done), max(done, history.done))
            cards = sum(decode(history.entry(index))[2] for index in entries)
            if answer.strays > (cards + _CARDS_ASTRAY) * layout.card_width * layout.card_height:
                self._log.fault("trail", f"After {self._name}, a flying card left a trail.")

    def _record(self, answered: float | None, start: float, kind: str) -> None:
        if answered is not None and self.compared:
            saved = any(start - 50 < erase.at < answered for erase in self.board.erases)
            name = self._name + (", with a save" if saved else "")
            self._log.add(self._kind or kind, name, answered - start)

    def _kind_of(self, button: str, before: str, within_list: bool) -> str:
        after = self.screen
        if before == after == "table":
            return "other"
        if before == "table" and after == "menu":
            return "menu_open"
        if before == "menu" and after == "table" and button != "a":
            return "menu_close"
        if self.script.device.display.root_group:
            return "reading_page"
        # Each step of a review lays out another position.
        return "menu_step" if within_list and after != "review" else "screen"

    def _place(self) -> str:
        """The screen's name, with the item in focus or else its first words."""
        lines = self.script.report()["message"].splitlines()
        words = [line[2:] for line in lines if line.startswith("> ")] or lines
        return f"{self.screen} ({words[0][:32]})" if words else self.screen

    def _saved_things(self) -> object:
        report = self.script.report()
        return report | {"screen": "", "message": ""}, bytes(self.script.app.play.settings)
