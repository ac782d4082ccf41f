"""The installer's counting of space, against images formatted by FatFs, as CircuitPython's are."""

import re
import struct

import fatfs
import pytest

from firmware.play import book, puzzles
from firmware.saves.stores import RING_NAME, RING_SIZE, SMALL_RING_SIZE
from host_sim.build import books
from host_sim.cli import main
from host_sim.flash import drives
from host_sim.saves.records import read_folder
from tests.flash.conftest import contents, flash, make_drive
from tests.saves.player import snapshot
from tests.saves.records import SAMPLE, forged, opened, slot_offset
from tools.emulate.drive import with_files

SIZES = {"pajenicko_picopad": 512 * 1024, "hack_club_sprig": 1024 * 1024}
CIRCUITPYTHONS = dict.fromkeys(
    (".fseventsd/no_log", ".metadata_never_index", ".Trashes", "settings.toml"), b""
) | {"sd/placeholder.txt": b"x", "code.py": b'print("Hello World!")\n'}


def free_bytes(image):
    """By the image's own FAT12."""
    start = 0 if image[0] == 0xEB else 512 * struct.unpack_from("<I", image, 454)[0]
    size, sectors, reserved, fats, entries, total, _, fat = struct.unpack_from(
        "<HBHBHHBH", image, start + 11
    )
    assert size * sectors == 512
    table = int.from_bytes(image[start + 512 * reserved :][: 512 * fat], "little")
    clusters = total - reserved - fats * fat - entries // 16
    return 512 * sum(not table >> 12 * (2 + n) & 0xFFF for n in range(clusters))


@pytest.fixture
def small_drive(tmp_path, monkeypatch):
    """A folder that has the free space of an image with its files. One too many is an error."""

    def make(board, files=None):
        blank = bytearray(SIZES[board])
        partition = fatfs.Partition(fatfs.RamDisk(blank))
        partition.mkfs()
        partition.unmount()

        def free_space(root):
            held = {name: data for name, data in contents(root).items() if data is not None}
            return free_bytes(with_files(bytes(blank), held))

        monkeypatch.setattr(drives, "free_space", free_space)
        monkeypatch.setattr(drives, "cluster_size", lambda root: 512)
        return make_drive(tmp_path / "CIRCUITPY", CIRCUITPYTHONS | (files or {}), board)

    return make


@pytest.mark.parametrize("debug", [False, True])
@pytest.mark.parametrize("board", SIZES)
def test_it_gets_every_par_the_journeys_lines_and_as_much_else_as_fits(
    small_drive, capsys, monkeypatch, board, debug
):
    root = small_drive(board)
    flash(root, debug=debug)
    said = re.search(r"room for ([\d,]+) of .* lines and ([\d,]+) of", capsys.readouterr().out)
    line_count, puzzle_count = (int(count.replace(",", "")) for count in said.groups())
    assert 0 <= drives.free_space(root) < 24 * 1024
    installed = contents(root)
    assert not [name for name in installed if "art/strips" in name or "art/slots" in name]
    flash(root, debug=debug)
    assert contents(root) == installed

    whole = [(book.best(deal, 4), book.line(deal, 4)) for deal in range(1, 32001, 50)]
    journey = [book.line(deal, cells) for cells, deal in books.journey()]
    for module in (book, puzzles):
        monkeypatch.setattr(module, "data_path", lambda name: root / "firmware" / name)
    monkeypatch.setattr(book, "BEST_FILE", root / "firmware/play/best.bin")
    assert puzzles.count() == puzzle_count >= 200 and puzzle_count % 10 == 0
    assert books.count_in(installed["firmware/play/lines.bin"]) == line_count
    assert [book.line(deal, cells) for cells, deal in books.journey()] == journey
    for deal, (best, line) in zip(range(1, 32001, 50), whole, strict=True):
        assert book.best(deal, 4) == best and book.line(deal, 4) in (line, b"")
    for grade, cells in (0, 0), (0, 1), (1, 2), (2, 3):
        assert book.line(book.pick(grade, cells, 12345), cells)


@pytest.mark.parametrize("newest", [3, 15, 16, 31])
def test_the_picopads_saves_are_carried_into_a_shorter_ring(small_drive, tmp_path, newest):
    ring = bytearray(RING_SIZE)
    for age in range(32):
        record = forged(SAMPLE, sequence=100 - age, seconds=83 + age)
        start = slot_offset((newest - age) % 32)
        ring[start : start + 1024] = record
    root = small_drive("pajenicko_picopad", {RING_NAME: bytes(ring)})
    flash(root)
    assert (root / RING_NAME).stat().st_size == SMALL_RING_SIZE
    assert snapshot(read_folder(root).state) == snapshot(opened(SAMPLE))
    for command in (["backup"], ["restore", "--yes"]):
        assert main([*command, str(tmp_path / "backup"), "--drive", str(root)]) == 0
    assert (root / RING_NAME).stat().st_size == SMALL_RING_SIZE
    assert snapshot(read_folder(root).state) == snapshot(opened(SAMPLE))
