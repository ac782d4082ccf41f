"""While a computer has the drive, saves go to nvm, which wears out quickly."""

import pytest

from tests.saves.hardware import Handheld
from tests.saves.player import snapshot
from tests.saves.records import opened, slot_offset
from tests.saves.test_saver import MINUTE, Session


@pytest.fixture
def handheld(monkeypatch):
    handheld = Handheld(monkeypatch)
    handheld.plug(True)
    return handheld


def play(session, changes):
    """Returns the notices that came up."""
    notices = []
    for _ in range(changes):
        session.change()
        session.wait(3000)
        notices.append(session.take_notice())
    return [notice for notice in notices if notice]


def kept(session):
    return snapshot(session.state) | {"seconds": None}


def test_the_first_change_is_saved_at_once_and_the_rest_every_five_minutes(handheld):
    session = Session(handheld)
    assert play(session, 16 * 20) == [
        "Saving is limited: a computer has the drive. Up to 5 minutes can be lost. "
        "To be safe, Save in the [Start] menu."
    ]
    assert session.writes == [1200 + 5 * MINUTE * count for count in range(4)]
    assert session.saver.status == "Saving is limited"
    assert not handheld.taken and not handheld.flash.erases


def test_the_save_of_a_new_deal_does_not_put_off_that_of_its_first_move(handheld):
    session = Session(handheld)
    session.state.game.begin(617)
    session.saver.changed(session.now)
    session.wait(3000)
    play(session, 1)
    assert len(session.writes) == 2 and kept(Session(handheld)) == kept(session)


def test_the_last_change_is_saved_when_the_five_minutes_are_up(handheld):
    session = Session(handheld)
    play(session, 2)
    session.wait(5 * MINUTE + 3000)
    assert kept(Session(handheld)) == kept(session)


def test_the_end_of_a_game_and_save_are_written_at_once(handheld):
    session = Session(handheld)
    play(session, 1)
    session.change(urgent=True)
    session.wait(100)
    play(session, 1)
    assert session.writes == [1200, 3100]
    assert session.saver.flush(session.now, asked=True) and "5 minutes" in session.take_notice()
    assert snapshot(Session(handheld).state) == snapshot(session.state)


def test_secure_writes_moves_and_time_but_never_the_same_twice(handheld):
    session = Session(handheld)
    play(session, 30)
    for erases in (2, 3):
        assert session.saver.secure(session.now) and session.saver.secure(session.now)
        assert handheld.nvm.erases.total() == erases and session.take_notice() == ""
        assert snapshot(opened(handheld.nvm[0:1024])) == snapshot(session.state)
        session.wait(5000)


def test_a_reload_costs_a_write_only_if_something_is_unsaved(handheld):
    play(Session(handheld), 1)
    for moves, erases in ((0, 1), (1, 2), (0, 2)):
        session = Session(handheld)
        for _ in range(moves):
            session.change()
        assert session.saver.load(True) and session.saver.secure(session.now)
        assert handheld.nvm.erases.total() == erases


def test_what_is_learned_costs_no_wear_and_brings_no_notice(handheld):
    play(Session(handheld), 1)
    session = Session(handheld)
    session.saver.learned(session.now)
    assert session.saver.secure(session.now)
    session.wait(10 * MINUTE)
    assert handheld.nvm.erases.total() == 1 and session.saver.notice == session.saver.status == ""


def test_after_an_eject_the_drive_is_taken_once_the_cable_is_pulled(handheld):
    session = Session(handheld)
    play(session, 1)
    handheld.eject()
    session.wait(MINUTE)
    assert not handheld.taken
    handheld.plug(False)
    session.wait(7000)
    assert session.saver.status == "" and kept(session) == snapshot(
        opened(handheld.ring()[slot_offset(0) :][:1024])
    ) | {"seconds": None}
    assert not play(session, 5) and handheld.nvm.erases.total() == 1


def test_with_no_eject_the_player_is_told_to_restart_only_when_that_loses_nothing(handheld):
    session = Session(handheld)
    play(session, 5)
    handheld.plug(False)
    told = 0
    for _ in range(7 * 20):
        for notice in play(session, 1):
            told += 1
            assert "no eject" in notice and "[Restart] now" in notice
            assert opened(handheld.nvm[0:1024]).game.position == session.state.game.position
    assert told == 2 and not handheld.taken
    restarted = Session(handheld)
    assert not play(restarted, 3) and len(restarted.writes) == 3 and handheld.taken


def test_a_newer_record_in_nvm_reaches_the_ring_with_no_move_made(handheld):
    first = Session(handheld)
    play(first, 1)
    handheld.plug(False)
    session = Session(handheld)
    session.wait(MINUTE)
    assert session.writes == [1300] and session.saver.notice == ""
    handheld.nvm[0:1024] = bytes(1024)
    assert kept(Session(handheld)) == kept(first)
