"""With no firmware, or the wrong one, one sentence says where to get the right one."""

import pytest

from tests.emulate import programs
from tools.emulate import native
from tools.emulate.__main__ import main
from tools.emulate.errors import Refusal
from tools.emulate.install import version_on_board
from tools.emulate.uf2 import Firmware, read_firmware
from tools.emulate.wiring import WIRINGS

WRONG_FILES = {
    "is not a UF2 file": (b"", b"<!doctype html>".ljust(1024)),
    "is damaged or incomplete": (
        programs.uf2(b"")[:20],
        programs.uf2(b"")[:700],
        programs.uf2(b"")[:1024],
        programs.uf2(b"")[:1024] + bytes(512),
    ),
    "is for another board": (
        programs.uf2(b"", start=0x10000000, family=programs.RP2040),
        programs.uf2(b"", start=0x2000),
    ),
    "is not CircuitPython": (programs.uf2(b"", name=b"MakeCode Arcade"),),
    "does not start on the board pybadge": (programs.uf2(programs.store(0x90000000, 1)),),
}


def refusal(capsys, *words):
    assert main(words) == 2
    out, err = capsys.readouterr()
    assert not out and err.count("\n") == 1
    assert "https://circuitpython.org/downloads" in err
    return err


def test_no_file(capsys, tmp_path):
    assert "No firmware was named" in refusal(capsys, "--firmware", "")
    assert "No such file" in refusal(capsys, "--firmware", str(tmp_path / "gone.uf2"))
    assert "Is a directory" in refusal(capsys, "--firmware", str(tmp_path))


@pytest.mark.parametrize("cause", WRONG_FILES)
def test_a_wrong_file(capsys, tmp_path, cause):
    path = tmp_path / "my download.uf2"
    for contents in WRONG_FILES[cause]:
        path.write_bytes(contents)
        assert f"{path} {cause}:" in refusal(capsys, "--firmware", str(path))


def test_the_boot_log_tells_the_board_and_the_version():
    def version(number, board):
        log = f"Adafruit CircuitPython {number} on 2026-05-01; A with B\r\nBoard ID:{board}\r\n"
        return version_on_board(Firmware("x.uf2", b"", 0, WIRINGS["pybadge"]), log.encode())

    assert version("10.2.1", "pybadge") == "10.2.1"
    assert version("9.2.0-rc.1", "pybadge") == "9.2.0"
    with pytest.raises(Refusal, match="is for pygamer: download"):
        version("10.2.1", "pygamer")
    with pytest.raises(Refusal, match="is CircuitPython 9.1.4: download"):
        version("9.1.4", "pybadge")


def test_the_file_tells_the_board_or_else_the_option_does(tmp_path):
    path = tmp_path / "firmware.uf2"
    path.write_bytes(programs.uf2(b"", name=b"CircuitPython pygamer\0"))
    assert read_firmware(str(path)).wiring.board_id == "pygamer"
    path.write_bytes(programs.uf2(b"", name=b"CircuitPython"))
    with pytest.raises(Refusal, match="--board"):
        read_firmware(str(path))
    assert read_firmware(str(path), "seeeduino_wio_terminal").wiring.size == (320, 240)


def test_no_compiler(monkeypatch, tmp_path):
    monkeypatch.setenv("CC", str(tmp_path / "cc"))
    with pytest.raises(Refusal, match="needs a C compiler"):
        native.compile_chip(tmp_path)


def test_an_unknown_part(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["wait"])
    assert "the parts are waits, play, tour, saves, rotation, heap" in capsys.readouterr().err
