"""The model of the chip compiles cleanly, and runs programs as the data sheets say."""

import pytest

from tests.emulate.programs import COUNT_DOWN, set_register, store, uf2
from tools.emulate import native
from tools.emulate.board import Board
from tools.emulate.errors import Failure
from tools.emulate.uf2 import read_firmware
from tools.emulate.wiring import WIRINGS

BLANK_DRIVE = WIRINGS["pybadge"].blank_drive
PORT_B_OUT, DATA_PIN, SPI_DATA = 0x41008090, 1 << 5, 0x43000028
PORT_B_WRCONFIG, PORT_B_PINCFG = 0x410080A8, 0x410080C0
CACHE_CTRL = 0x41006008
QSPI_CTRLA, QSPI_ADDRESS, QSPI_INSTRUCTION = 0x42003400, 0x42003430, 0x42003434


@pytest.fixture
def run(tmp_path):
    def run(code, drive=BLANK_DRIVE):
        (tmp_path / "program.uf2").write_bytes(uf2(code))
        board = Board(read_firmware(str(tmp_path / "program.uf2"), "pybadge"), drive)
        board.power_on()
        board.run(10)
        return board

    return run


def to_display(command, *data):
    code = store(PORT_B_OUT, 0) + store(SPI_DATA, command) + store(PORT_B_OUT, DATA_PIN)
    return code + b"".join(store(SPI_DATA, byte) for byte in data)


def test_it_compiles_without_a_warning(tmp_path):
    assert native.compile_chip(tmp_path, "-O0", "-Wall", "-Werror").stat().st_size


def test_pixels_arrive_when_the_processor_has_counted_its_cycles(run):
    # A turn is one cycle to subtract and three for the branch, so these take 4 ms at 120 MHz.
    wait = store(CACHE_CTRL, 1) + set_register(0, 120_000) + COUNT_DOWN
    window = to_display(0x2A, 0, 10, 0, 11) + to_display(0x2B, 0, 20, 0, 20)
    board = run(wait + window + to_display(0x2C, 0, 0, 0xF8, 0) + to_display(0x10))
    (patch,) = board.patches
    assert patch.changed_at == pytest.approx(4, abs=0.02)
    assert tuple(patch.box) == board.picture().getbbox() == (11, 20, 12, 21)
    assert board.picture().getpixel((11, 20)) == (255, 0, 0)
    assert board.pixels_sent == 2 and board.panel_asleep


def test_a_pixel_that_is_blanked_and_drawn_again_has_changed_more_than_once(run):
    window = to_display(0x2A, 0, 3, 0, 4) + to_display(0x2B, 0, 5, 0, 5)
    board = run(window + to_display(0x2C, 0, 9, 0, 9) + to_display(0x2C, 0, 9, 0, 0))
    changes = board.take_changes()
    assert [changes.getpixel((x, 5)) for x in (2, 3, 4)] == [0, 1, 2]
    assert board.take_changes().getbbox() is None


def test_an_erase_is_logged_and_outlives_a_power_cut(run):
    erase = store(QSPI_INSTRUCTION, 0x20) + store(QSPI_ADDRESS, 0x3456) + store(QSPI_CTRLA, 1 << 24)
    board = run(erase, bytes(len(BLANK_DRIVE)))
    assert [(erase.memory, erase.offset) for erase in board.erases] == [("drive", 0x3000)]
    board.power_on()
    assert (board.drive.index(255), board.drive.count(255)) == (0x3000, 4096)


def test_pins_that_are_freed_together_read_as_free(run):
    # Without this, a reload would find the battery's pin still in use.
    free_two = store(PORT_B_PINCFG, 0x00011001) + store(PORT_B_WRCONFIG, 1 << 30 | 0b101)
    read_into_r1 = set_register(0, PORT_B_PINCFG) + b"\x01\x68"
    erase_there = set_register(0, QSPI_ADDRESS) + b"\x01\x60" + store(QSPI_CTRLA, 1 << 24)
    board = run(store(QSPI_INSTRUCTION, 0x20) + free_two + read_into_r1 + erase_there)
    assert board.erases[0].offset == 0x1000  # the second pin alone keeps its setting


def test_a_store_to_nowhere_is_a_failure(run):
    with pytest.raises(Failure, match="The processor stopped"):
        run(store(0x90000000, 1))
