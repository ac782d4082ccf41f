"""firmware/boards/ and the three files at the root, on the stand-ins."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from firmware import events
from host_sim.boards import BOARDS as KNOWN_BOARDS
from host_sim.boards import EXAMPLE, identify
from host_sim.errors import CommandError
from host_sim.simulator.device import SimulatedDevice
from tests.vm.handheld import BOARDS, BUTTONS, Handheld, run_alone
from tests.vm.hardware import HOME_MADE, battery_level, hardware
from tests.vm.install import flash_drive

CONNECT = """
import sys
sys.path.append("/firmware/lib")  # as code.py does
from firmware.boards.setup import connect
device = connect()
panel = harness.panel
def read():
    found = []
    while True:
        event = device.poll()
        if event < 0:
            return found
        found.append(event)
"""
# The switch under each button, from the makers' schematics and examples, not from our descriptions.
WIRING = {
    "pybadge": "6 5 7 4 1 0 2 3",
    "pygamer": "JOYSTICK_Y:0 JOYSTICK_Y:65535 JOYSTICK_X:0 JOYSTICK_X:65535 1 0 2 3",
    "pimoroni_picosystem": "SW_UP SW_DOWN SW_LEFT SW_RIGHT SW_A SW_B SW_X SW_Y",
    "seeeduino_wio_terminal": (
        "SWITCH_UP SWITCH_DOWN SWITCH_LEFT SWITCH_RIGHT SWITCH_PRESS BUTTON_3 BUTTON_1 BUTTON_2"
    ),
    "pajenicko_picopad": "SW_UP SW_DOWN SW_LEFT SW_RIGHT SW_A SW_B SW_X SW_Y",
    "ugame22": "BUTTON_UP BUTTON_DOWN BUTTON_LEFT BUTTON_RIGHT BUTTON_O BUTTON_X BUTTON_Z",
    "hack_club_sprig": "BUTTON_W BUTTON_S BUTTON_A BUTTON_D BUTTON_L BUTTON_K BUTTON_I BUTTON_J",
    HOME_MADE: "GP2 GP18 GP16 GP20 GP15 GP17 GP19 GP21",
}


@pytest.mark.parametrize("board", BOARDS)
def test_each_button_gives_its_own_press_and_release(on_board, board):
    program, expected = CONNECT, []
    for button, switch in zip(BUTTONS, WIRING[board].split()):
        name, _, level = switch.partition(":")
        for pressed in (1, 0):
            if level:
                program += f"harness.board.{name}.level = {level if pressed else 32768}\n"
            else:
                program += f"harness.switch('{name}', {pressed})\n"
            program += "print(read())\n"
        code = getattr(events, button.upper())
        expected += [str([code]), str([code | events.RELEASED])]
    assert on_board(program, board).split("\n") == expected


def test_sixteen_presses_wait_in_the_queue(on_board):
    program = "for n in range(32): harness.switch('1', 1 - n % 2)\nprint(read())"
    assert on_board(CONNECT + program) == str([events.A, events.A | events.RELEASED] * 16)


def test_an_overflow_leaves_no_button_held(on_board):
    program = """
harness.switch('0', 1)
for n in range(100): harness.switch('1', 1 - n % 2)
harness.switch('0', 0)
found = read()
print([found.count(code) for code in (4, 36, 5, 37)])
harness.switch('2', 0)
harness.switch('3', 1)
print(read())
"""
    assert on_board(CONNECT + program) == "[16, 16, 1, 1]\n[7]"


def test_a_trembling_or_slanting_stick_presses_once(on_board):
    program = """
for x, y in ((45000, 0x8000), (51000, 0x8000), (49000, 0x8000), (51000, 0), (44000, 0x8000),
             (42000, 0x8000), (49000, 0x8000), (0, 0x8000), (65535, 0x8000)):
    harness.board.JOYSTICK_X.level, harness.board.JOYSTICK_Y.level = x, y
    print(read(), end="")
"""
    assert on_board(CONNECT + program, "pygamer") == "[][3][][][][35][][2][34, 3]"


@pytest.mark.parametrize(
    ("board", "pin"),
    [("pybadge", "SPEAKER"), ("pajenicko_picopad", "AUDIO"), ("seeeduino_wio_terminal", "BUZZER")],
)
def test_the_speaker_is_opened_by_the_first_tone(on_board, board, pin):
    program = f"""
pin = harness.board.{pin}
device.tone(0)
print(pin.claimed, any(name.endswith(("buzzer", "speaker")) for name in harness.modules))
for hertz in (440, 880, 0):
    device.tone(hertz)
    print(pin.level)
"""
    assert on_board(CONNECT + program, board).split() == ["False", "False", "440", "880", "0"]


def test_a_speaker_that_is_absent_or_cannot_be_opened_does_not_stop_the_game(on_board):
    program = "device.tone(440); device.tone(880); device.tone(0); print('on')"
    assert on_board(CONNECT + program, "hack_club_sprig") == "on"
    taken = "harness.board.SPEAKER.claimed = True\n"
    assert on_board(CONNECT + taken + program) == "No sound: SPEAKER in use\non"


@pytest.mark.parametrize("board", KNOWN_BOARDS)
def test_the_simulator_is_the_same_device(on_board, board):
    program = """
print(device.display.width, device.display.height, device.button_names, device.restart)
for percent in (10, 0, 0, 100):
    device.light(percent)
    print(round(100 * panel.light), panel.asleep)
"""
    twin = SimulatedDevice(board)
    expected = [f"{twin.display.width} {twin.display.height} {twin.button_names} {twin.restart}"]
    for percent in (10, 0, 0, 100):
        twin.light(percent)
        assert (twin.display.brightness > 0) == (percent > 0)
        expected.append(f"{round(100 * twin.display.brightness)} {percent == 0}")
    assert on_board(CONNECT + program, board).split("\n") == expected


@pytest.mark.parametrize(
    ("board", "pin"), [("pygamer", "SPEAKER_ENABLE"), ("seeeduino_wio_terminal", "RTL_PWR")]
)
def test_the_amplifier_and_the_radio_are_switched_off_at_start(on_board, board, pin):
    assert (
        on_board(CONNECT + f"print(harness.board.{pin}.claimed, harness.board.{pin}.level)", board)
        == "True 0"
    )


ALARM = """
class alarm:
    class pin:
        def PinAlarm(pin, value, edge=False, pull=False):
            assert not pin.claimed and not value and pull
            return pin.name
    def exit_and_deep_sleep_until_alarms(*alarms):
        print("asleep", *alarms)
harness.modules["alarm"] = alarm
"""


@pytest.mark.parametrize("board", BOARDS)
def test_any_button_wakes_an_rp2040_and_none_a_samd51(on_board, board):
    pins = WIRING[board] if hardware(board)["chip"] == "RP2040" else ""
    assert on_board(CONNECT + ALARM + "device.hibernate()", board) == f"asleep {pins}".strip()


def test_it_stays_awake_on_usb_and_in_a_build_without_alarm(on_board):
    program = "device.hibernate(); harness.switch('1', 1); print(read())"
    assert on_board(CONNECT + program) == on_board(CONNECT + ALARM + program, usb=True) == "[4]"


def test_about_and_seed(on_board):
    program = """
seeds = [device.seed() for _ in range(50)]
print(device.about()[:2], len(set(seeds)), min(seeds) >= 0, max(seeds) >> 29)
"""
    assert on_board(CONNECT + program) == "('pybadge', 'CircuitPython 10.2.1') 50 True 1"


@pytest.mark.parametrize("board", ["pybadge", "pimoroni_picosystem", "pajenicko_picopad"])
def test_the_battery_in_per_cent_unless_it_is_implausible(on_board, board):
    charges = {0: -1, 2.7: -1, 3.0: 0, 3.524: 10, 3.804: 50, 4.2: 100, 4.5: -1, 5.0: -1}
    program = CONNECT
    for volts in charges:
        program += "harness.board.%s.level = %d; print(device.battery())\n" % battery_level(
            board, volts
        )
    assert list(map(int, on_board(program, board).split())) == list(charges.values())


def test_a_board_without_a_battery_pin_gives_no_charge(on_board):
    assert on_board(CONNECT + "print(device.battery())", "seeeduino_wio_terminal") == "-1"


@pytest.mark.parametrize(("board", "rotation"), [("pybadge", 0), ("hack_club_sprig", 270)])
def test_the_last_programs_rotation_is_undone(on_board, board, rotation):
    turn = "import board; board.DISPLAY.rotation += 90"
    program = turn + CONNECT + "print(panel.rotation, panel.width, panel.height)"
    assert on_board(program, board) == f"{rotation} 160 128"


def test_a_released_screen_is_brought_back_by_one_reset(vm, drive):
    after_reload = run_alone(vm, "pybadge", drive, released=True, run_reason="AUTO_RELOAD")
    assert after_reload.endswith("Restarting in 10 seconds.\nRESET\n")
    after_reset = run_alone(vm, "pybadge", drive, released=True)
    assert after_reset == "The screen was released before the game began. Run flash again.\n"


def test_an_unknown_board_with_a_screen_is_told_so_on_it(on_board, drive):
    (drive / "settings.toml").unlink()
    program = """
        import board, time

        def sleep(seconds):
            print("console drawn:", harness.panel.auto_refresh)
            raise SystemExit

        board.board_id, time.sleep = "stranger", sleep
        execfile("code.py", {"__name__": "__main__"})
    """
    told, drawn = on_board(program).split("\n")
    assert told.startswith("FreeCell does not know the board stranger.")
    assert drawn == "console drawn: True"


def test_a_build_without_the_terminals_font_plays(vm, drive):
    with Handheld(vm, "pybadge", drive, font=False) as player:
        player.tap("a start")
        assert not player.get("session.crashed")


def test_a_reload_saves_and_leaves_the_panel_awake(on_board, drive):
    program = """
        import sys
        sys.path.append("/firmware/lib")
        from firmware.boards.setup import connect
        from firmware.main import Session, run

        class ReloadException(BaseException): pass

        def step(session):
            session.app.close = lambda: print("saved")
            session.device.light(0)
            raise ReloadException

        harness.panel.after_drawing = None
        Session.step = step
        try:
            run(connect())
        except ReloadException:
            print(harness.panel.asleep, harness.panel.light > 0)
    """
    assert on_board(program) == "saved\nFalse True"


def test_the_example_sets_up_its_screen_and_leaves_no_reader_in_memory(on_board):
    program = """
print(panel.width, panel.height, panel.rotation, panel.backlight, panel.wiring, device.button_names)
print(any("firmware.boards." + name in harness.modules for name in ("setup", "screen", "settings")))
"""
    wiring = ["GP8", "GP9", "GP12", 0, 0, 0, 80, b"\x36\x01\xc0\x21\x00"]
    expected = f"240 240 270 pwm {wiring} ('A', 'B', 'X', 'Y')\nFalse"
    assert on_board(CONNECT + program, HOME_MADE) == expected


def test_an_st7735_with_a_buzzer_and_neither_backlight_nor_select_line(vm, tmp_path):
    kept = [line for line in EXAMPLE.split("\n") if "_CS" not in line and "BACKLIGHT" not in line]
    text = "\n".join(kept).replace("ST7789", "ST7735").replace("240x240", "160x128")
    text += 'FREECELL_BUZZER = "GP0"\nFREECELL_COLSTART = 2\nFREECELL_BGR = false\n'
    drive = flash_drive(tmp_path / "CIRCUITPY", settings=text)
    program = """
device.tone(440); device.light(0)
print(panel.width, panel.asleep, harness.board.GP0.level, panel.wiring[:7], panel.wiring[7][-3:])
"""
    (drive / "trial.py").write_text(CONNECT + program)
    output = run_alone(vm, HOME_MADE, drive, files=["trial.py"])
    assert output == "160 False 440 ['GP8', None, 'GP12', 1, 1, 2, 0] b'6\\x01\\xc8'\n"


@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ("FREECELL_DC", "#", "lacks FREECELL_DC."),
        ("FREECELL_UP", "FREECELL_UPP", "FREECELL_UPP is not a key"),
        ('"GP2"', '"GP99"', "FREECELL_UP is GP99, which is not a pin"),
        ('"GP2"', '"GP8"', "FREECELL_UP is GP8, and so is FREECELL_DC"),
        ('"GP11"', '"GP3"', "FREECELL_MOSI"),
        ("240x240", "128x128", "FREECELL_SIZE must be one of 160x128, 240x240, 320x240"),
        ("FREECELL_", "OTHER_", "settings.toml"),
    ],
)
def test_the_console_and_flash_both_name_a_wrong_key(vm, drive, right, wrong, named):
    text = EXAMPLE.replace(right, wrong).encode()
    (drive / "settings.toml").write_bytes(text)
    output = run_alone(vm, HOME_MADE, drive)
    assert named in output and output.count("\n") == 1
    with pytest.raises(CommandError, match=named):
        identify(HOME_MADE, text)


def test_a_driver_that_was_changed_after_the_install_asks_for_another(vm, drive):
    text = EXAMPLE.replace("ST7789", "ST7735").replace("240x240", "160x128")
    (drive / "settings.toml").write_text(text)
    assert run_alone(vm, HOME_MADE, drive).endswith("is not installed. Run flash again.\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_device_reads_settings_as_windows_saves_them(on_board, drive, encoding):
    text = "# Zo\xeb's\n" + EXAMPLE
    (drive / "settings.toml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert on_board(CONNECT + "print(panel.width)", HOME_MADE) == "240"


@pytest.mark.parametrize(
    ("reason", "volts", "expected"),
    [
        ("BROWNOUT", 3.3, "RESET\n"),
        ("BROWNOUT", 2.9, ""),
        ("BROWNOUT", None, ""),
        ("HARD_FAULT", 3.3, ""),
        ("USER", 3.3, ""),
    ],
)
def test_safe_mode_ends_only_after_a_brown_out_that_is_over(vm, drive, reason, volts, expected):
    options = {"files": ["safemode.py"], "safe_mode": reason, "volts": volts}
    assert run_alone(vm, "pybadge", drive, **options) == expected


def test_boot_prints_nothing_and_leaves_the_drive_to_the_computer(on_board):
    program = """
        execfile("boot.py")
        del harness.modules["usb_midi"]
        execfile("boot.py")
        print(harness.drive.writable)
    """
    assert on_board(program) == "False"


def test_code_py_does_not_hide_the_standard_library():
    program = "import code, pdb; print(code.InteractiveConsole().push('1 + 1'))"
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONSAFEPATH"}
    root = Path(__file__).parents[2]
    output = subprocess.check_output([sys.executable, "-c", program], cwd=root, env=environment)
    assert output.split() == [b"2", b"False"]
