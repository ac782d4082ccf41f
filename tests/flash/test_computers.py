"""What the computer may do to an install: close its output, interrupt it, or cache its writes."""

import ctypes
import errno
import os
import sys
from types import SimpleNamespace

import pytest

from host_sim.cli import main
from host_sim.flash import drives, steps
from tests.flash.conftest import contents, flash, make_drive, owners


def test_an_install_whose_reader_has_gone_still_finishes(tmp_path, monkeypatch, small_payload):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        assert main(["flash", "--drive", str(make_drive(tmp_path))]) == 0
    assert small_payload.items() <= contents(tmp_path).items()


@pytest.mark.parametrize("command", ["flash", "uninstall"])
def test_ctrl_c_says_to_run_it_again(tmp_path, monkeypatch, capsys, small_payload, command):
    def interrupt(step):
        raise KeyboardInterrupt

    flash(make_drive(tmp_path))
    small_payload["engine/rules.mpy"] += b"changed"
    monkeypatch.setattr(steps.Remove, "carry_out", interrupt)
    assert main([command, "--drive", str(tmp_path)]) == 130
    assert f"run {command} again" in capsys.readouterr().err


@pytest.mark.parametrize("platform, is_claimed", [("linux", True), ("win32", False)])
def test_read_back_is_said_only_where_the_drive_is_asked(
    tmp_path, monkeypatch, capsys, small_payload, platform, is_claimed
):
    dropped = []
    monkeypatch.setattr(steps, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(os, "posix_fadvise", lambda *how: dropped.append(how), raising=False)
    monkeypatch.setattr(os, "POSIX_FADV_DONTNEED", 4, raising=False)
    flash(make_drive(tmp_path))
    assert ("read back" in capsys.readouterr().out, bool(dropped)) == (is_claimed, is_claimed)


def test_on_macos_each_write_and_the_end_wait_for_the_drive(tmp_path, monkeypatch, small_payload):
    calls = []
    fcntl = SimpleNamespace(F_NOCACHE="no cache", F_FULLFSYNC="full sync")
    fcntl.fcntl = lambda descriptor, command, *_: calls.append(command)
    monkeypatch.setattr(steps, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(steps, "fcntl", fcntl, raising=False)
    monkeypatch.setattr(os, "sync", lambda: calls.append("sync"))
    flash(make_drive(tmp_path))
    written = sum(data is not None for data in contents(tmp_path).values()) - 1
    assert calls == ["no cache", "full sync", "no cache"] * written + ["sync", "full sync"]


@pytest.mark.parametrize(
    ("code", "status"), [(errno.ENOTTY, 0), (errno.ENOTSUP, 0), (errno.EIO, 1)]
)
def test_on_macos_a_drive_without_the_full_sync_makes_do_with_fsync(
    tmp_path, monkeypatch, small_payload, code, status
):
    def call(descriptor, command, *_):
        if command == "full sync":
            raise OSError(code, os.strerror(code))

    fcntl = SimpleNamespace(F_NOCACHE="no cache", F_FULLFSYNC="full sync", fcntl=call)
    monkeypatch.setattr(steps, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(steps, "fcntl", fcntl, raising=False)
    assert main(["flash", "--drive", str(make_drive(tmp_path))]) == status


def test_each_shadow_that_macos_makes_of_our_files_goes_as_it_appears(
    tmp_path, monkeypatch, small_payload
):
    most = []

    def shadowed(descriptor):
        """As macOS would, for whatever is new."""
        for path in set(tmp_path.rglob("[!.]*")) - known:
            known.add(path)
            path.with_name("._" + path.name).write_bytes(bytes(4096))
        most.append(len(list(tmp_path.rglob("._*"))))

    known = set(make_drive(tmp_path, owners("notes.txt", "._notes.txt")).rglob("*"))
    monkeypatch.setattr(os, "fsync", shadowed)
    flash(tmp_path)
    assert [path.name for path in tmp_path.rglob("._*")] == ["._notes.txt"] and 1 < max(most) < 7


def test_on_windows_the_system_is_asked_for_the_size_of_a_cluster(tmp_path, monkeypatch):
    def answer(root, sectors_in_a_cluster, bytes_in_a_sector, free_clusters, all_clusters):
        ctypes.cast(sectors_in_a_cluster, ctypes.POINTER(ctypes.c_ulong))[0] = 2
        ctypes.cast(bytes_in_a_sector, ctypes.POINTER(ctypes.c_ulong))[0] = 512
        return root == tmp_path.anchor

    kernel32 = SimpleNamespace(GetDiskFreeSpaceW=answer)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(drives, "sys", SimpleNamespace(platform="win32"))
    assert drives.cluster_size(tmp_path) == 1024
