"""Saving as a player meets it: through the buttons, with a power cut between two scripts."""

import errno
import os

import pytest

from engine.deals import deal
from engine.position import top
from engine.rules import destinations
from firmware import events
from firmware.main import Session
from firmware.saves.state import PLAYED, SPEED, WON
from firmware.saves.stores import RING_SIZE
from firmware.table import controls
from host_sim.simulator.device import SimulatedDevice
from host_sim.simulator.script import Script
from tests.saves.hardware import Handheld
from tests.saves.player import snapshot, winning_line
from tests.saves.records import SAMPLE, SAMPLE_1, forged

TWO_MOVES = "drag:3D:a drag:2C:b"  # of deal 1; three cards go home after the second


@pytest.fixture
def handheld(monkeypatch):
    return Handheld(monkeypatch)


def switch_on(handheld, start=None):
    return Script(start, stores=handheld.switch_on())


def kept(script):
    """All but the time and what the solver finds, which go on after a save."""
    return snapshot(script.app.play.state) | {"seconds": None, "verdicts": None, "par": None}


def message(script):
    return " ".join(script.report()["message"].split())


def watch_writes(script, during=lambda: None):
    """The times at which the ring is written. None may fall within an animation."""
    times, ring = [], script.device.stores[0]
    write = ring.write

    def watched(record):
        assert script.app.screen.name != "table" or not script.table.motion
        times.append(script.device.now)
        during()
        return write(record)

    ring.write = watched
    return times


def nearly_won(handheld):
    """Deal 1, one move from its win, which `win` then plays."""
    script = switch_on(handheld, 1)
    *line, (source, target, count) = winning_line(1)
    for move in line:
        controls.move(script.table, *move)
        controls.catch_up(script.table, False)
    card = top(script.game.position, source, count)
    script.do("settle")
    return script, lambda script: script.drag(card, min(target, 12))


def shuffle_about(script, moves):
    """On deal 9, whose cards can go to and fro for ever."""
    for _ in range(moves):
        position = script.game.position
        source = next(pile for pile in range(12) if destinations(position, pile))
        controls.move(script.table, source, destinations(position, source)[0], 0)
        script.wait(500)


def play(session, milliseconds, *buttons):
    device = session.device
    for button in buttons:
        device.send(button)
        device.send(button | events.RELEASED)
    for _ in range(milliseconds // 100):
        session.step()
        device.sleep(100)


@pytest.mark.parametrize("start", [1, deal(1)], ids=["deal", "loaded position"])
def test_it_resumes_at_the_table_with_undo_redo_and_restart(tmp_path, start):
    first = Script(start, data_dir=tmp_path).do(f"{TWO_MOVES} wait:5000 drag:6S:b b wait:2000")
    second = Script(data_dir=tmp_path)
    assert kept(second) == kept(first) and second.app.play.state.seconds >= 5
    assert (second.app.screen.name, message(second)) == ("table", "")
    assert second.do("hold:select:900").report()["cells"] == ["3D", "6S", None, None]
    assert second.do("b b").report()["foundations"] == {"C": 0, "D": 0, "H": 0, "S": 0}
    assert second.do("choose:restart choose:restart").game.position == deal(1)


def test_settings_help_cells_verdicts_and_par_are_kept(handheld):
    first = Script(1, stores=handheld.switch_on(), cells=3).do("a a settle select settle b")
    first.do("choose:settings choose:autoplay settle wait:3000")
    second = switch_on(handheld)
    assert second.app.play.state.helped and not second.game.autoplay and second.game.cells == 3
    for key in ("verdict", "par"):
        assert second.report()[key] == first.report()[key] not in (None, "thinking")


def test_the_first_releases_save_resumes_at_the_table(handheld):
    handheld.put_ring(SAMPLE_1, 4096)
    report = switch_on(handheld).report()
    assert (report["screen"], report["deal"], report["moves"]) == ("table", 1, 2)
    assert (report["statistics"]["won"], report["statistics"]["best_seconds"]) == (9, 214)


def test_a_change_is_saved_within_two_seconds_and_time_only_when_the_screen_goes_dark(handheld):
    script = switch_on(handheld, 1).do("settle wait:2000 a")
    writes, pressed = watch_writes(script), script.device.now
    script.do("a settle wait:3000")
    assert writes[0] - pressed <= 1400 and len(writes) <= 2  # The verdict may come later.
    writes.clear()
    script.do("wait:200000")
    assert script.app.power.dark and len(writes) == 1
    assert switch_on(handheld).app.play.state.seconds == script.app.play.state.seconds > 100


def test_nonstop_play_is_saved_though_every_press_cuts_an_animation_short(handheld):
    script = switch_on(handheld, 1).do(f"{TWO_MOVES} wait:2000")
    script.app.play.set(SPEED, 1)
    start = script.device.now
    writes = watch_writes(script)
    for turn in range(300):
        script.device.send(events.REDO if turn % 2 else events.UNDO)
        script.wait(80)
    moments = [start, *writes, script.device.now]
    assert max(b - a for a, b in zip(moments, moments[1:], strict=False)) <= 9400


def test_presses_during_a_slow_save_are_all_played(handheld):
    script = switch_on(handheld, 1)

    def impatient():
        if len(writes) == 1:
            for button in (events.RIGHT, events.A, events.A):
                script.device.send(button)
                script.device.send(button | events.RELEASED)
                script.device.sleep(200)

    writes = watch_writes(script, impatient)
    script.do("wait:5000")
    assert script.report()["moves"] == 1 and len(script.report()["columns"][1]) == 6
    assert kept(switch_on(handheld)) == kept(script)


def test_closing_saves_at_once(handheld):
    script = switch_on(handheld, 1).do("a a")
    script.app.close()
    assert switch_on(handheld).report()["moves"] == 1


@pytest.mark.parametrize("on_usb", [False, True])
def test_a_win_counts_once_through_power_cuts_and_a_second_win(handheld, on_usb):
    handheld.plug(on_usb)
    script, win = nearly_won(handheld)
    win(script)
    script.do("wait:100")
    switch_on(handheld).do("wait:3000")
    script = switch_on(handheld)
    assert script.report()["status"] == "won"
    assert script.do("settle b settle").report()["status"] == "playing"
    win(script)
    assert script.do("wait:3000").report()["status"] == "won"
    script.app.close()
    for state in (script.app.play.state, switch_on(handheld).app.play.state):
        assert (state.statistics[PLAYED], state.statistics[WON]) == (1, 1)


@pytest.mark.parametrize("on_usb", [False, True])
def test_a_first_start_says_nothing_of_saves(handheld, on_usb):
    handheld.plug(on_usb)
    script = switch_on(handheld).do("wait:3000")
    assert script.app.screen.name == "welcome" and len(script.labels()) == 2
    assert "sav" not in message(script).lower()


def test_on_usb_the_first_move_after_an_install_is_saved_within_ten_seconds(handheld):
    handheld.plug(True)
    script = switch_on(handheld).do("wait:3000 choose:just-play wait:3000 a a wait:9000")
    assert script.report()["moves"] == 1 and kept(switch_on(handheld)) == kept(script)


def test_on_usb_thirty_moves_are_there_once_the_screen_is_dark(handheld):
    handheld.plug(True)
    script = switch_on(handheld, 9)
    shuffle_about(script, 30)
    while not script.app.power.dark:
        script.wait(5000)
    assert script.report()["moves"] == 30 and kept(switch_on(handheld)) == kept(script)
    assert handheld.nvm.erases.total() == 2


def test_on_usb_a_reload_keeps_the_game(handheld, monkeypatch):
    class Reload(BaseException):
        pass

    def reload():
        raise Reload

    handheld.plug(True)
    session = Session(SimulatedDevice(stores=handheld.switch_on()), 1)
    for _ in range(3):
        play(session, 2000, events.A, events.A, events.RIGHT)
    before = kept(session)
    with monkeypatch.context() as patch, pytest.raises(Reload):
        patch.setattr(session.device, "poll", reload)
        session.step()
    session.close()
    assert before["moves"] > 1 and kept(switch_on(handheld)) == before


def test_on_usb_the_screen_says_what_is_at_risk_and_save_works(handheld):
    handheld.plug(True)
    script = switch_on(handheld, 1).do("a a wait:2000")
    assert "5 minutes can be lost" in message(script) and "Save in the" in message(script)
    assert "Saving is limited" in message(script.do("right a a start"))
    assert message(script.do("choose:save")).startswith("Saved")
    assert "Start menu." in message(script), "the page has cut the notice short"
    assert kept(switch_on(handheld)) == kept(script) and not handheld.taken


def test_after_the_cable_is_pulled_the_player_is_told_what_to_press(handheld):
    handheld.plug(True)
    script = switch_on(handheld, 9)
    shuffle_about(script, 3)
    script.do("wait:30000")
    handheld.plug(False)
    shuffle_about(script, 1)
    assert f"{script.device.restart} now" in message(script.do("wait:2000"))
    restarted = switch_on(handheld).do("wait:3000")
    assert kept(restarted) == kept(script) and handheld.taken
    assert restarted.app.play.saver.status == message(restarted) == ""


def test_on_a_full_disk_play_goes_on_and_save_works_once_there_is_room(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        script = Script(1, data_dir=tmp_path).do("a a wait:2000")
        assert message(script).startswith("Not saving: the disk is full.")
        assert message(script.do("choose:save")).startswith("Not saved")
    assert message(script.do("a choose:save")).startswith("Saved")
    assert kept(Script(data_dir=tmp_path)) == kept(script)
    assert sorted(os.listdir(tmp_path)) == ["freecell.lock", "freecell.sav"]


def test_a_fresh_start_after_damage_is_announced_once(handheld):
    handheld.put_ring(handheld.power.noise.randbytes(RING_SIZE))
    script = switch_on(handheld).do("wait:100")
    told = message(script) + message(script.do("choose:just-play a a wait:2000"))
    assert "damaged" in told
    resumed = switch_on(handheld)
    assert resumed.app.screen.name == "table" and not resumed.app.play.saver.notice
    assert kept(resumed) == kept(script)


def test_a_damaged_game_is_announced_and_the_statistics_are_there(handheld):
    handheld.put_ring(forged(SAMPLE, done=4), 4096)
    script = switch_on(handheld).do("wait:500")
    assert "statistics are safe" in message(script)
    assert (script.report()["statistics"]["won"], script.game.moves) == (9, 0)


@pytest.mark.parametrize("start", [None, 617])
def test_a_newer_versions_save_is_erased_only_when_the_player_says_so(handheld, start):
    handheld.put_ring(forged(SAMPLE, version=4), 4096)
    ring = handheld.ring()
    script = switch_on(handheld, start)
    if start is None:
        assert "newer version" in message(script)
        script.do("a")
    script.do("a a wait:2000")
    assert message(script).startswith("Not saving: a newer version has saved here.")
    script.app.close()
    assert handheld.ring() == ring and not handheld.nvm.erases
    script.do("choose:save choose:erase-and-save wait:2000")
    assert kept(switch_on(handheld)) == kept(script)


def test_play_asks_before_it_replaces_a_game_under_way(handheld):
    switch_on(handheld, 1).do("a a wait:2000")
    session = Session(SimulatedDevice(stores=handheld.switch_on()), 617, ask=True)
    assert session.screen.name == "confirm"
    session.close()
    assert switch_on(handheld).report()["deal"] == 1


@pytest.mark.parametrize("then", ["go on", "close"])
def test_a_crash_in_mid_move_never_saves_the_broken_state(handheld, monkeypatch, then):
    good = kept(switch_on(handheld, 1).do("a a settle wait:2000"))
    session = Session(SimulatedDevice(stores=handheld.switch_on()))
    ring = handheld.ring()
    session.app.play.save_soon()
    with monkeypatch.context() as patch:
        patch.setattr(session.app.play.game.history, "record", lambda entry: 1 // 0)
        play(session, 12_000, events.A, events.A)
    assert session.crashed and handheld.ring() == ring
    if then == "go on":
        play(session, 3000, events.A)
        assert not session.crashed and kept(session) == good
    session.close()
    assert kept(switch_on(handheld)) == good
