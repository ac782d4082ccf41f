"""The window: frame by frame on SDL's dummy drivers, and for real under Xvfb."""

import os
import subprocess
import sys
from array import array

import pygame
import pytest
from PIL import Image

from engine.notation.piles import card_named
from firmware import events
from host_sim.boards import BOARDS
from host_sim.simulator.script import Script
from host_sim.window.keys import key_name
from host_sim.window.layout import Layout, window_size
from host_sim.window.loop import _open_window
from tests.conftest import ROOT

SCREEN = BOARDS["pybadge"].size


def tap(window, *keys, mod=0):
    for key in keys:
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.Event(kind, key=key, scancode=0, mod=mod))
    window.frame()


def click(window, point, release_at=None):
    for kind, at in ((pygame.MOUSEBUTTONDOWN, point), (pygame.MOUSEBUTTONUP, release_at or point)):
        pygame.event.post(pygame.Event(kind, pos=at, button=pygame.BUTTON_LEFT))
    window.frame()


def shown(rect):
    part = pygame.display.get_surface().subsurface(rect)
    return Image.frombytes("RGB", rect.size, pygame.image.tobytes(part, "RGB"))


def brightest(image):
    return image.convert("L").getextrema()[1]


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("scale", [1, 2, 5])
def test_the_parts_fit_the_window_and_do_not_overlap(board, scale):
    size = window_size(BOARDS[board].size, scale)
    layout = Layout(BOARDS[board].size, size)
    parts = [layout.screen, layout.footer, *layout.buttons.values(), *layout.tools]
    assert layout.scale == scale
    for part in parts:
        assert pygame.Rect((0, 0), size).contains(part) and len(part.collidelistall(parts)) == 1


def test_the_screen_is_scaled_by_a_whole_number_also_after_a_resize(window):
    for size, scale in ((window_size(SCREEN, 3), 3), ((1000, 700), 2)):
        pygame.display.set_mode(size)
        window.frame()
        window.device.display.brightness = 1
        window.frame()
        expected = window.device.display.image().resize((160 * scale, 128 * scale), Image.NEAREST)
        assert shown(window.layout.screen) == expected


def test_brightness_dims_the_screen(window):
    peaks = []
    for level in (1, 0.3, 0):
        window.device.display.brightness = level
        window.frame()
        peaks.append(brightest(shown(window.layout.screen)))
    assert peaks[0] > peaks[1] > peaks[2] == 0


def test_keys_shortcuts_toolbar_and_drawn_buttons_reach_the_game(window):
    game, layout = window.session.app.play.game, window.layout
    tap(window, pygame.K_RETURN, pygame.K_KP_ENTER)
    assert game.moves == 1
    tap(window, pygame.K_z, mod=pygame.KMOD_LCTRL)
    assert game.moves == 0
    tap(window, pygame.K_z, mod=pygame.KMOD_LCTRL | pygame.KMOD_RSHIFT)
    assert game.moves == 1
    click(window, layout.tools[1].center, release_at=layout.tools[2].center)
    assert game.moves == 1
    click(window, layout.tools[1].center)
    assert game.moves == 0
    click(window, layout.buttons[events.START].center)
    assert window.session.app.screen.name == "menu"


def test_the_focus_is_visible(window):
    around = window.layout.tools[0].inflate(8, 8)
    window.frame()
    plain = shown(around)
    tap(window, pygame.K_TAB)
    assert shown(around) != plain
    tap(window, pygame.K_LEFT)
    assert shown(around) == plain


def test_undo_is_greyed_until_there_is_a_move_to_undo(window):
    undo, menu = window.layout.tools[1], window.layout.tools[4]
    window.frame()
    at_first = shown(undo), shown(menu)
    tap(window, pygame.K_RETURN, pygame.K_RETURN)
    assert brightest(shown(undo)) > brightest(at_first[0]) and shown(menu) == at_first[1]
    tap(window, pygame.K_z)
    assert shown(undo) == at_first[0]


def leave_alone(window, minutes):
    window.device._started -= 60 * minutes
    window.frame()
    window.frame()


def move_mouse(window):
    pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=(5, 5)))
    window.frame()


def test_an_idle_window_says_that_it_is_paused_and_wakes_at_the_mouse(window):
    leave_alone(window, 0)
    awake = shown(window.layout.screen)
    leave_alone(window, 12)
    asleep = shown(window.layout.screen)
    top_row = (0, 0, asleep.width, 60)
    assert window.paused and 60 < brightest(asleep.crop(top_row)) < 130 and brightest(asleep) > 200
    move_mouse(window)
    assert not window.paused and shown(window.layout.screen).crop(top_row) == awake.crop(top_row)


def test_a_moving_mouse_keeps_the_window_awake(window):
    for _ in range(30):
        leave_alone(window, 0.5)
        assert not window.paused
        move_mouse(window)


def test_a_click_that_wakes_the_window_counts_and_a_key_does_not(window):
    leave_alone(window, 12)
    tap(window, pygame.K_m)
    assert (window.paused, window.session.screen.name) == (False, "table")
    leave_alone(window, 12)
    click(window, window.layout.tools[4].center)
    assert (window.paused, window.session.screen.name) == (False, "menu")


def test_the_screensaver_may_run(window):
    pygame.display.set_allow_screensaver(False)
    _open_window("pybadge", 1)
    assert pygame.display.get_allow_screensaver()


def test_the_wheel_scrolls_a_list_and_leaves_the_table_alone(window):
    def turn(notches):
        pygame.event.post(pygame.Event(pygame.MOUSEWHEEL, x=0, y=notches))
        window.frame()
        return window.session.screen.focus

    turn(-1), turn(1)
    assert (window.session.screen.name, window.session.app.play.game.moves) == ("table", 0)
    tap(window, pygame.K_m)
    assert [turn(notches) for notches in (-1, -2, 1)] == [1, 3, 2]


@pytest.mark.parametrize(
    ("label", "place", "mod", "name"),
    [
        ("я", "Z", 0, "z"),
        ("я", "Z", pygame.KMOD_LCTRL | pygame.KMOD_LSHIFT, "ctrl+shift+z"),
        ("μ", "M", pygame.KMOD_CAPS, "m"),
        (";", "Q", pygame.KMOD_RCTRL, "ctrl+q"),  # Greek
        ("z", "Y", pygame.KMOD_LCTRL, "ctrl+z"),  # German
        ("m", "SEMICOLON", 0, "m"),  # French, as are the next two
        (",", "M", 0, ","),
        ("é", "2", 0, "2"),
        ("0", "KP_0", pygame.KMOD_NUM, "0"),
        ("h", "H", pygame.KMOD_LALT, ""),
    ],
)
def test_a_key_has_one_name_on_any_layout(window, label, place, mod, name):
    scancode = getattr(pygame, "KSCAN_" + place)
    assert (
        key_name(pygame.Event(pygame.KEYDOWN, key=ord(label), scancode=scancode, mod=mod)) == name
    )


def test_screenshots_never_replace_each_other(window, tmp_path):
    tap(window, pygame.K_p, pygame.K_F12)
    assert sorted(os.listdir(tmp_path)) == ["freecell-1.png", "freecell-2.png"]
    with Image.open("freecell-2.png") as image:
        assert image.size == SCREEN


def test_a_tone_has_its_pitch(window):
    window.device.tone(440)
    samples = array("h", pygame.mixer.Channel(0).get_sound().get_raw())
    rises = sum(samples[i - 1] < 0 <= samples[i] for i in range(len(samples)))
    assert rises * pygame.mixer.get_init()[0] / len(samples) == pytest.approx(440, abs=1)


def test_play_goes_on_without_a_speaker(window, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    window.device.tone(440)
    window.device.tone(0)
    assert pygame.mixer.get_init() is None


@pytest.fixture
def session_in_x(xvfb, xdotool, tmp_path):
    """Plays deal 1 in a real window with xdotool's commands, closes it, and resumes its save."""
    environment = os.environ | {"DISPLAY": xvfb, "SDL_VIDEODRIVER": "x11"}

    def x(*words):
        return subprocess.check_output([xdotool, *words], env=environment, text=True, timeout=60)

    def play(commands, layout="us", quit_key="ctrl+q"):
        subprocess.run(["setxkbmap", layout], env=environment, check=True)
        words = ["-m", "host_sim", "play", "1", "--scale", "3", "--data-dir", tmp_path]
        with subprocess.Popen(
            [sys.executable, *words], cwd=ROOT, env=environment, stderr=subprocess.PIPE, text=True
        ) as game:
            try:
                found = x("search", "--sync", "--onlyvisible", "--class", ".").strip()
                x("windowfocus", "--sync", found)
                x(*commands.format(window=found).split(), "key", quit_key)
                errors = game.communicate(timeout=60)[1]
            finally:
                game.kill()
        assert (game.returncode, errors) == (0, "")
        return Script(data_dir=tmp_path).report()

    return play


def test_real_key_events_play_and_closing_saves(session_in_x):
    report = session_in_x("key Return Return Right space space Right a a ctrl+z Tab Tab Return")
    assert (report["moves"], report["cells"]) == (1, ["6S", None, None, None])


@pytest.mark.parametrize("layout", ["ru", "gr"])
def test_letters_and_shortcuts_work_in_another_alphabet(session_in_x, layout):
    a, z, y, q = 38, 52, 29, 24  # X's numbers for the places of these keys
    keys = f"key {a} {a} Right {a} {a} Right {a} {a} {z} ctrl+{z} ctrl+{y}"
    report = session_in_x(keys, layout, f"ctrl+{q}")
    assert (report["moves"], report["cells"]) == (2, ["6S", "9C", None, None])


def test_a_real_drag_moves_a_card(session_in_x):
    table, screen = Script(1), Layout(SCREEN, window_size(SCREEN, 3)).screen

    def move_to(x, y):
        return f" mousemove --window {{window}} {screen.x + 3 * x + 1} {screen.y + 3 * y + 1} "

    start, end = move_to(*table.card_point(card_named("3D"))), move_to(*table.pile_point(10))
    report = session_in_x(f"{start} sleep 0.3 mousedown 1 {move_to(80, 60)} {end} mouseup 1")
    assert (report["moves"], report["cells"]) == (1, [None, None, "3D", None])
