"""The crash screen's answers, on the simulator."""

import pytest

from engine.deals import deal
from firmware import events
from firmware.app import App
from firmware.main import Session
from host_sim.simulator.device import SimulatedDevice


def press(session, *presses):
    for event in presses:
        session.device.send(event)
        session.device.send(event | events.RELEASED)
        for _ in range(3):
            session.step()


@pytest.fixture
def crashed(monkeypatch):
    """A session that has crashed, and what the app has been asked to do since."""
    session, calls = Session(SimulatedDevice(), 617), []
    with monkeypatch.context() as patch:
        patch.setattr(App, "step", lambda app: 1 // 0)
        session.step()
    recover = session._recover
    session._recover = lambda new_game: calls.append(new_game) or recover(new_game)
    session.app.close = lambda: calls.append("save")
    return session, calls


def test_the_crash_screen_is_a_screen_that_names_the_fault(crashed, capsys):
    session, _ = crashed
    screen = session.screen
    assert (screen.name, screen.tools, screen.takes_digits) == ("crash", 0, False)
    assert "ZeroDivisionError" in screen.text and "In firmware.main, step, line " in screen.text
    assert len(session.device.display.image().getcolors()) == 2
    assert "Traceback" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("event", "new_game"),
    [
        (events.A, False),
        (events.B, True),
        (events.POINTER_UP | 40 << 8 | 120 << 18, False),
        (events.POINTER_UP | 110 << 8 | 60 << 18, False),
        (events.POINTER_UP | 110 << 8 | 120 << 18, True),
    ],
)
def test_only_a_b_or_a_click_answers(crashed, event, new_game):
    session, calls = crashed
    press(session, events.UP, events.START, events.POINTER_MOVE | 4 << 8)
    assert session.crashed
    press(session, event)
    assert calls == [new_game] and not session.crashed and session.screen.name != "crash"


def test_it_goes_dark_and_the_press_that_wakes_it_is_no_answer(crashed):
    session, calls = crashed
    while session.device.now < 125_000:
        session.device.sleep(session.step())
    assert session.device.display.brightness == 0
    press(session, events.B)
    assert session.device.display.brightness > 0 and not calls


def test_closing_saves_only_the_last_good_state(crashed):
    session, calls = crashed
    session.close()
    assert calls == [False, "save"]


def test_an_interrupted_turn_counts_as_a_fault_and_is_passed_on():
    def interrupt():
        raise KeyboardInterrupt

    session = Session(SimulatedDevice(), 617)
    session.app.step = interrupt
    with pytest.raises(KeyboardInterrupt):
        session.step()
    assert session.crashed


def test_a_start_that_failed_is_tried_again_with_the_same_deal(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(App, "__init__", lambda *_: 1 // 0)
        session = Session(SimulatedDevice(), 617)
        press(session, events.A)
        assert session.crashed and session.app is None
    press(session, events.A)
    assert not session.crashed and session.app.play.state.game.position == deal(617)
