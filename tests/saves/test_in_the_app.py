"""Saving as a player meets it: through the buttons, with a power cut between two scripts."""

import pytest

from engine.deals import deal
from engine.position import top
from firmware import events
from firmware.main import Session
from firmware.saves.state import PLAYED, SPEED, WON
from firmware.saves.stores import RING_SIZE
from host_sim.device import SimulatedDevice
from host_sim.script import Script
from tests.saves.hardware import Handheld
from tests.saves.player import snapshot, winning_line
from tests.saves.test_record import SAMPLE, forged

TWO_MOVES = "drag:3D:a drag:2C:b"  # of deal 1; three cards go home after the second


@pytest.fixture
def handheld(monkeypatch):
    return Handheld(monkeypatch)


def switch_on(handheld, start=None):
    return Script(start, stores=handheld.switch_on())


def kept(script):
    """All but the time, which goes on after a save."""
    return snapshot(script.app.state) | {"seconds": None}


def choose(script, label):
    for _ in range(20):
        if f"> {label}" in script.app.message:
            return script.do("a")
        script.do("down")
    raise AssertionError(f"no {label} in {script.app.message!r}")


def watch_writes(script, during=lambda: None):
    """The times at which the ring is written. None may fall within an animation."""
    times, ring = [], script.device.stores[0]
    write = ring.write

    def watched(record):
        assert script.app.screen.name != "table" or not script.app.table.view.motion.busy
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
        script.app.table.play(*move)
    card = top(script.app.game.position, source, count)
    script.do("settle")
    return script, lambda script: script.drag(card, min(target, 12))


@pytest.mark.parametrize("start", [1, deal(1)], ids=["deal", "loaded position"])
def test_it_resumes_at_the_table_with_undo_redo_and_restart(tmp_path, start):
    first = Script(start, data_dir=tmp_path).do(f"{TWO_MOVES} wait:5000 drag:6S:b b wait:2000")
    second = Script(data_dir=tmp_path)
    assert kept(second) == kept(first) and second.app.state.seconds >= 5
    assert (second.app.screen.name, second.app.message) == ("table", "")
    assert second.do("hold:select:900").report()["cells"] == ["3D", "6S", None, None]
    assert second.do("b b").report()["foundations"] == {"C": 0, "D": 0, "H": 0, "S": 0}
    choose(choose(second.do("start"), "Restart"), "Restart")
    assert second.app.game.position == deal(1)


def test_settings_and_help_are_kept(handheld):
    first = switch_on(handheld, 1).do("select settle b start")
    choose(choose(first, "Settings"), "Autoplay").do("wait:2000")
    state = switch_on(handheld).app.state
    assert state.helped and not state.game.autoplay


def test_one_write_follows_a_change_within_two_seconds_and_time_alone_causes_none(handheld):
    script = switch_on(handheld, 1).do("wait:2000 a")
    writes, pressed = watch_writes(script), script.device.now
    script.do("a wait:200000")
    assert script.app.backlight.dark
    assert len(writes) == 1 and writes[0] - pressed <= 1400


def test_nonstop_play_is_saved_though_every_press_cuts_an_animation_short(handheld):
    script = switch_on(handheld, 1).do(f"{TWO_MOVES} wait:2000")
    script.app.state.settings[SPEED] = 1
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
    assert script.do("b").report()["status"] == "playing"
    win(script)
    assert script.do("wait:3000").report()["status"] == "won"
    for state in (script.app.state, switch_on(handheld).app.state):
        assert (state.statistics[PLAYED], state.statistics[WON]) == (1, 1)


def test_on_usb_the_screen_says_that_saving_is_limited_and_save_works(handheld):
    handheld.plug(True)
    script = switch_on(handheld, 1).do("wait:4000 a a wait:2000")
    assert script.app.message == "Saving is limited: a computer has the drive."
    assert "Saving is limited" in script.do("start").app.message
    assert not handheld.nvm.erases
    assert choose(script, "Save").app.message.startswith("Saved")
    assert kept(switch_on(handheld)) == kept(script) and not handheld.taken


def test_without_a_store_play_goes_on_and_the_screen_says_why(tmp_path):
    (tmp_path / "file").touch()
    script = Script(1, data_dir=tmp_path / "file").do("a a wait:2000")
    assert script.app.message == "Not saving: the data folder is not a folder."
    assert script.do("a a").report()["moves"] == 2
    assert choose(script.do("start"), "Save").app.message.startswith("Not saved")


def test_a_fresh_start_after_damage_is_announced_once(handheld):
    handheld.put_ring(handheld.power.noise.randbytes(RING_SIZE))
    script = switch_on(handheld)
    assert "damaged" in script.app.message
    choose(script, "Just play").do("settle wait:2000")
    resumed = switch_on(handheld)
    assert resumed.app.screen.name == "table"
    assert "fresh" not in resumed.do("wait:15000").app.message + resumed.app.saver.notice
    assert kept(resumed) == kept(script)


@pytest.mark.parametrize("start", [None, 617])
def test_a_newer_versions_save_is_erased_only_when_the_player_says_so(handheld, start):
    handheld.put_ring(forged(SAMPLE, version=2), 4096)
    ring = handheld.ring()
    script = switch_on(handheld, start)
    if start is None:
        assert "newer version" in script.app.message
        script.do("a")
    script.do("a a wait:2000")
    assert script.app.message == "Not saving: a newer version has saved here."
    script.app.close()
    assert handheld.ring() == ring and not handheld.nvm.erases
    choose(choose(script.do("start"), "Save"), "Erase it").do("wait:2000")
    assert kept(switch_on(handheld)) == kept(script)


def test_play_asks_before_it_replaces_a_game_under_way(handheld):
    switch_on(handheld, 1).do("a a wait:2000")
    session = Session(SimulatedDevice(stores=handheld.switch_on()), 617, ask=True)
    assert session.app.screen.name == "confirm"
    session.close()
    assert switch_on(handheld).report()["deal"] == 1


@pytest.mark.parametrize("then", ["go on", "close"])
def test_a_crash_in_mid_move_never_saves_the_broken_state(handheld, monkeypatch, then):
    good = kept(switch_on(handheld, 1).do("a a wait:2000"))
    device = SimulatedDevice(stores=handheld.switch_on())
    session = Session(device)

    def play(milliseconds, *buttons):
        for button in buttons:
            device.send(button)
            device.send(button | events.RELEASED)
        for _ in range(milliseconds // 100):
            session.step()
            device.sleep(100)

    ring = handheld.ring()
    session.app.changed()
    with monkeypatch.context() as patch:
        patch.setattr(session.app.game.history, "record", lambda entry: 1 // 0)
        play(12_000, events.A, events.A)
    assert session.crashed and handheld.ring() == ring
    if then == "go on":
        play(3000, events.A)
        assert not session.crashed and kept(session) == good
    session.close()
    assert handheld.ring() == ring and kept(switch_on(handheld)) == good
