"""Power cuts, reloads, a pulled cable and a crash. Each case begins with a fresh install."""

from collections.abc import Callable

from host_sim.simulator.script import Script
from tools.emulate import drive
from tools.emulate.install import RING
from tools.emulate.pair import Pair
from tools.emulate.player import HELD_MS, Player

_FIRST_SAVE_MS = 10_000
_NOTICE_MS = 20_000  # A word about saving, which only the board shows, has gone by then.
_DARK_MS = 125_000


def cuts_in_the_middle_of_saves(pair: Pair) -> None:
    _begin(pair, usb=False)
    for late in (0, 20, 46, 52, 70, 200):
        pair.play_well(1)
        moves, erases = pair.script.game.moves, len(pair.board.erases)
        for _ in range(3000):
            if len(pair.board.erases) == erases:
                pair.board.run(1)
        pair.board.run(late)
        # Either game is right, so the simulator starts from the board's own file.
        if _moves_in_ring(pair) not in (moves - 1, moves):
            pair.fail(f"a cut {late} ms into a save lost more than the last move")
        pair.power_on()
        pair.wait(2000)
    if pair.script.game.moves != moves:
        pair.fail("a save was still not whole after 200 ms")


def the_first_move_on_usb(pair: Pair) -> None:
    _begin(pair, usb=True)
    pair.play_well(1)
    pair.wait(_FIRST_SAVE_MS)
    _resume(pair, usb=True)


def thirty_moves_on_usb_and_a_dark_screen(pair: Pair) -> None:
    _begin(pair, usb=True)
    pair.play_well(30)
    pair.wait(_DARK_MS)
    if not pair.board.panel_asleep:
        pair.fail("the panel was still awake after two minutes")
    erases = len(pair.board.erases)
    pair.press("right")
    pair.wait(300)
    if pair.board.panel_asleep or len(pair.board.erases) > erases:
        pair.fail("the panel did not wake, or the game was saved only then")
    _resume(pair, usb=False)
    pair.wait(3000)
    if _moves_in_ring(pair) != 30:
        pair.fail("the record in nvm did not reach the ring")


def a_file_written_by_the_computer(pair: Pair) -> None:
    _begin(pair, usb=True)
    pair.play_well(1)
    pair.wait(_FIRST_SAVE_MS)
    pair.play_well(3)
    pair.computer_writes({"notes.txt": b"Buy milk.\n"})
    _compare(pair)


def a_cable_pulled_with_no_eject(pair: Pair) -> None:
    _begin(pair, usb=True)
    pair.play_well(1)
    pair.wait(_FIRST_SAVE_MS)
    _compare(pair)
    pair.compared = False
    pair.board.pull_cable()
    pair.play_well(2)
    # The simulator has nothing to say, so a difference from it is the board's message.
    pair.wait_until(lambda: pair.differences() or _saved_to_ring(pair))
    _resume(pair, usb=False)
    pair.play_well(1)
    pair.wait(2000)
    if _moves_in_ring(pair) != 4:
        pair.fail("saving did not return to normal after a restart")


def a_fault_in_the_game(pair: Pair) -> None:
    _begin(pair, usb=True)
    pair.play_well(2)
    pair.computer_writes({"firmware/screens/journey.py": b"raise RuntimeError('planted')\n"})
    pair.choose("Journey")
    if not pair.differences():
        pair.fail("the planted fault did nothing")
    # The simulator leaves the journey's map, and the board its crash screen.
    Player.hold(pair, "start", HELD_MS)
    pair.board.key("a", True)
    pair.board.run(HELD_MS)
    pair.board.key("a", False)
    _compare(pair)


def _begin(pair: Pair, usb: bool) -> None:
    pair.power_on(usb)
    pair.compared = not usb
    pair.choose("Just play")
    pair.deal(1)
    pair.let_it_save()


def _compare(pair: Pair) -> None:
    pair.wait(_NOTICE_MS * bool(pair.differences()))
    pair.compared = True
    pair.settle()


def _resume(pair: Pair, usb: bool) -> None:
    """The simulator has kept every move, and the board must show the same table."""
    pair.script.app.close()
    pair.power_on(usb)
    _compare(pair)


def _saved_to_ring(pair: Pair) -> bool:
    return any(erase.memory == "drive" for erase in pair.board.erases)


def _moves_in_ring(pair: Pair) -> int:
    """This puts the board's file in place of the simulator's."""
    (pair.data_dir / RING).write_bytes(drive.read_file(pair.board.drive, RING))
    return Script(data_dir=pair.data_dir).game.moves


CASES: tuple[Callable[[Pair], None], ...] = (
    cuts_in_the_middle_of_saves,
    the_first_move_on_usb,
    thirty_moves_on_usb_and_a_dark_screen,
    a_file_written_by_the_computer,
    a_cable_pulled_with_no_eject,
    a_fault_in_the_game,
)
