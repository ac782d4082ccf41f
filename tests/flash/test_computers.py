"""What the computer may do to an install: close its output, interrupt it, or cache its writes."""

import os
import sys
from types import SimpleNamespace

import pytest

from host_sim.cli import main
from host_sim.flash import steps
from tests.flash.conftest import contents, flash, make_drive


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
