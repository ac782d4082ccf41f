"""Power cuts, sleep, reloads, a pulled cable and a crash. Each case begins with a fresh install."""

from collections.abc import Callable

from firmware import events
from host_sim.simulator.script import Script
from tools.emulate import drive
from tools.emulate.install import RING
from tools.emulate.pair import FULL_VOLTS, HELD_MS, Pair

_FIRST_SAVE_MS = 10_000
_NOTICE_MS = 20_000  # A word about saving, which only the board shows, has gone by then.
_DARK_MS = 125_000
_HALF_AN_HOUR_MS = 30 * 60_000
_CHECKED_MS = 31_000  # The game has looked at its battery by then.
_LOW_VOLTS, _NEARLY_EMPTY_VOLTS = 3.5, 3.46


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
    pair.board.run(_HALF_AN_HOUR_MS + _CHECKED_MS)
    if pair.board.in_deep_sleep:
        pair.fail("it fell asleep on USB")
    erases = len(pair.board.erases)
    pair.tap("right")
    pair.wait(300)
    if pair.board.panel_asleep or len(pair.board.erases) > erases:
        pair.fail("the panel did not wake, or the game was saved only then")
    _resume(pair, usb=False)
    pair.wait(3000)
    if _moves_in_ring(pair) != 30:
        pair.fail("the record in nvm did not reach the ring")


def half_an_hour_of_darkness(pair: Pair) -> None:
    board = pair.board
    _begin(pair, usb=False)
    if not board.is_driven_low(board.wiring.must_be_low):
        pair.fail(f"the pin {board.wiring.must_be_low} was not driven low")
    pair.play_well(3).wait(_DARK_MS)
    board.run(_HALF_AN_HOUR_MS - _CHECKED_MS)
    if board.in_deep_sleep:
        pair.fail("it fell asleep too soon")
    _fall_asleep(pair, 2 * _CHECKED_MS)


def darkness_on_a_low_battery(pair: Pair) -> None:
    board = pair.board
    if board.wiring.battery_input < 0:
        return
    _begin(pair, usb=False)
    pair.play_well(3)
    board.battery_volts = _NEARLY_EMPTY_VOLTS
    pair.wait(_DARK_MS + _CHECKED_MS)
    if board.in_deep_sleep:
        pair.fail("it fell asleep on a battery that was nearly empty")
    board.battery_volts = _LOW_VOLTS
    _fall_asleep(pair, _CHECKED_MS)


def _fall_asleep(pair: Pair, within: int) -> None:
    board, erases = pair.board, len(pair.board.erases)
    board.run(within)
    if not board.in_deep_sleep:
        pair.fail("it did not fall asleep")
    outside = [erase for erase in board.erases[erases:] if erase.offset not in pair.free_blocks]
    if len(outside) > 1:
        pair.fail("falling asleep erased more than the block of the ring's directory entry")
    pair.free_blocks |= {erase.offset for erase in outside}
    board.battery_volts = FULL_VOLTS
    _resume(pair, usb=False)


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
    pair.pick("Journey")
    if not pair.differences():
        pair.fail("the planted fault did nothing")
    # The simulator leaves the journey's map, and the board its crash screen.
    pair.script.press(events.START)
    pair.board.key("a", True)
    pair.board.run(HELD_MS)
    pair.board.key("a", False)
    _compare(pair)


def _begin(pair: Pair, usb: bool) -> None:
    pair.power_on(usb)
    pair.compared = not usb
    pair.pick("Just play")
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
    half_an_hour_of_darkness,
    darkness_on_a_low_battery,
    a_file_written_by_the_computer,
    a_cable_pulled_with_no_eject,
    a_fault_in_the_game,
)
