"""A home-made handheld's settings.toml, as `flash` checks it."""

import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import settings as limits
from hypothesis import strategies as st

from firmware.boards import settings
from host_sim.boards import BOARDS, EXAMPLE, identify
from host_sim.errors import CommandError

PICO = "raspberry_pi_pico"
PINS = {f"GP{number}": number for number in range(29)}


def refusal(text, board_id=PICO):
    with pytest.raises(CommandError) as caught:
        identify(board_id, text.encode())
    return str(caught.value)


def test_the_example_reads_as_a_toml_parser_reads_it():
    entry = settings.read(EXAMPLE.encode(), PINS)
    for key, value in tomllib.loads(EXAMPLE).items():
        assert entry[key.removeprefix("FREECELL_").lower()] == str(value)
    board = identify(PICO, EXAMPLE.encode())
    assert (board.size, board.button_names) == ((240, 240), ("A", "B", "X", "Y"))
    assert board.libraries == ("adafruit_st7789",)


AS_TYPED = {
    "Notepad": EXAMPLE.partition("\n")[2].replace("\n", "\r\n").encode("utf-8-sig"),
    "PowerShell": EXAMPLE.partition("\n")[2].encode("utf-16"),
    "old Mac": EXAMPLE.replace("\n", "\r").encode(),
    "no last newline": EXAMPLE.rstrip().encode(),
    "single quotes": EXAMPLE.replace('"', "'").encode(),
    "curly quotes": re.sub('"(.*)"', "\u201c\\1\u201d", EXAMPLE).encode(),
    "no quotes": EXAMPLE.replace('"', "").encode(),
    "pasted from a page": EXAMPLE.replace(" ", "\xa0").encode(),
    "comments and indents": EXAMPLE.replace("\n", "  # a = 'b'\n\t").encode(),
    "lower case": EXAMPLE.replace("FREECELL_", "freecell_").replace("GP", "gp").encode(),
    "as in Python": EXAMPLE.replace('"GP', '"board.GP').encode(),
    "a times sign": EXAMPLE.replace("240x240", "240 \xd7 240").encode(),
    "the chip's full name": EXAMPLE.replace("ST7789", "ST7789VW").encode(),
    "pasted twice": 2 * EXAMPLE.encode(),
    "an empty optional key": (EXAMPLE + 'FREECELL_BUZZER = ""').encode(),
    "among other settings": f'WIFI = "caf\xe9=#"\n# FREECELL_A = 1\n[mine]\n{EXAMPLE}'.encode(
        "cp1252"
    ),
}


@pytest.mark.parametrize("form", AS_TYPED)
def test_a_file_as_people_save_it_reads_like_the_clean_one(form):
    assert settings.read(AS_TYPED[form], PINS) == settings.read(EXAMPLE.encode(), PINS)


@pytest.mark.parametrize("key", "DRIVER SIZE SCK MOSI DC UP DOWN LEFT RIGHT A B START".split())
def test_each_missing_key_is_named(key):
    assert f"lacks FREECELL_{key}." in refusal(EXAMPLE.replace(f"FREECELL_{key} ", "#"))


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("ST7789", "ILI9341", "FREECELL_DRIVER must be one of ST7789, ST7735"),
        ("ST7789", "ST7735", "FREECELL_SIZE must be 160x128"),
        ("= 270", "= 45", "FREECELL_ROTATION must be one of"),
        ('240x240"\nFREECELL_ROTATION = 270', '320x240"\nFREECELL_ROTATION = 0', "be 90 or 270"),
        ('"GP2"', "2", "FREECELL_UP is 2, which is not a pin"),
        ('"GP2"', '"GP24"', "FREECELL_UP is GP24, which is not a pin"),
        ('"GP10"', '"GP0"', "FREECELL_SCK is GP0, but .* GP2, GP6, GP10, GP14, GP18, GP22, GP26"),
        ('"GP11"', '"GP7"', "FREECELL_MOSI is GP7, but .* one of GP11, GP15, GP27"),
        ("FREECELL_UP =", "FREECELL_UP", "FREECELL_UP .* lacks its"),
        ("A, B, X, Y", "A B X Y", "FREECELL_NAMES must be four"),
        ("A, B, X, Y", "A, B, X, Options", "FREECELL_NAMES must be four"),
        ("A, B, X, Y", "A, B, \xc4, Y", "FREECELL_NAMES must be four"),
        ("# A Rasp", 'FREECELL_A = "GP0"\n#', "FREECELL_A is given twice"),
        ("# A Rasp", "FREECELL_ROWSTART = -1\n#", "FREECELL_ROWSTART must be a number"),
        ("# A Rasp", 'FREECELL_INVERT = "maybe"\n#', "FREECELL_INVERT must be one of"),
    ],
)
def test_a_wrong_key_is_named(right, wrong, message):
    assert re.search(message, refusal(EXAMPLE.replace(right, wrong)))


def test_select_may_be_left_out():
    seven = EXAMPLE.replace("FREECELL_SELECT", "#")
    assert identify(PICO, seven.encode()).button_names == ("A", "B", "X")


@pytest.mark.parametrize(
    "typed", ["FREECEL_CS", "FREE_CELL_CS", "FREECELLCS", "FRECELL_CS", "FREECELL_SC"]
)
def test_a_key_that_is_nearly_one_of_ours_is_named(typed):
    assert typed in refusal(EXAMPLE.replace("FREECELL_CS", typed))


def test_two_keys_on_one_line_are_named():
    joined = EXAMPLE.replace("\nFREECELL_CS", " FREECELL_CS")
    assert "FREECELL_DC has another key on its line" in refusal(joined)


def test_one_pin_under_two_names_is_noticed():
    text = EXAMPLE.replace('"GP2"', '"GP26"').replace('"GP18"', '"A0"')
    assert "FREECELL_DOWN is A0, and so is FREECELL_UP" in refusal(text)


@pytest.mark.parametrize("contents", [None, b"", b'CIRCUITPY_WIFI_SSID = "home"'])
def test_a_bare_pico_is_told_what_to_write_and_that_works(contents):
    with pytest.raises(CommandError, match="Add lines like these to settings.toml") as caught:
        identify(PICO, contents)
    assert identify(PICO, str(caught.value).partition("\n\n")[2].encode()).size == (240, 240)


def test_another_kind_of_board_may_name_its_pins_as_it_likes():
    assert identify("feather_m4_express", EXAMPLE.replace("GP", "D").encode()).size == (240, 240)
    assert "FREECELL_UP is 2," in refusal(EXAMPLE.replace('"GP2"', "2"), "feather_m4_express")


def test_a_known_board_ignores_the_file():
    assert identify("pybadge", b"FREECELL_SIZE = 1") == BOARDS["pybadge"]


@limits(max_examples=200, derandomize=True, deadline=None)
@given(st.integers(0, len(EXAMPLE)), st.integers(0, 12), st.binary(max_size=6))
def test_a_damaged_file_gives_a_board_or_one_sentence(start, cut, junk):
    data = EXAMPLE.encode()
    try:
        assert identify(PICO, data[:start] + junk + data[start + cut :]).size == (240, 240)
    except CommandError as error:
        assert "FREECELL_" in str(error) and "\n" not in str(error)
