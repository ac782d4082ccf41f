import re
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.deals import deal
from engine.game import Game
from engine.notation import (
    SIZE_LIMIT,
    IllegalMove,
    NotationError,
    read_position,
    replay,
    write_move,
    write_position,
)
from tests.conftest import CASES
from tests.engine.reference import legal_moves, piles_of, positions

CLEAN = (CASES / "run-limit.txt").read_text()
DEAL = write_position(deal(1))
ROWS = """JD 2D 9H JC 5D 7H 7C 5H
KD KC 9S 5S AD QC KH 3H
2S KS 9D QD JS AS AH 3C
4C 5C TS QH 4H AC 4D 7S
3S TD 4S TH 8H 2C JH 7D
6D 8S 8D QS 6C 3D 8C TC
6S 9C 2H 6H
"""
FC_SOLVE = """-=-=-=-=-=-=-=-=-=-=-=-

{} \n
This game is solveable.
Total number of states checked is 25.
This scan generated 39 states.
"""


def each_card(text, spell):
    return re.sub(r"\b([A2-9TJQK])([CDHS])\b", lambda card: spell(*card.groups()), text)


def symbols(text, mark="", glyphs="♣♦♥♠"):
    return each_card(text, lambda rank, suit: rank + glyphs["CDHS".index(suit)] + mark)


SPELLINGS = {
    "ten": lambda text: each_card(text, lambda rank, suit: rank.replace("T", "10") + suit),
    "lower case": str.lower,
    "upper case": str.upper,
    "suit first": lambda text: each_card(text, lambda rank, suit: suit + rank.replace("T", "10")),
    "symbols": symbols,
    "outlined symbols": lambda text: symbols(text, glyphs="♧♢♡♤"),
    "emoji": lambda text: symbols(text, "\ufe0f"),
    "commas": lambda text: text.replace(" ", ", "),
    "spreadsheet": lambda text: "\n".join(
        ";".join(f'"{word}"' for word in line.split()) + ";;" for line in text.splitlines()
    ),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "dashes": lambda text: text.replace("-", "\u2013"),
    "terminal colours": lambda text: each_card(text, "\x1b[1;31m{}{}\x1b[0m".format),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: symbols("\ufeff🃏 Game\r\n" + text).encode("utf-16-le"),
    "UTF-16, big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-16, unmarked": lambda text: text.encode("utf-16-le"),
    "Windows-1252": lambda text: ("Défi – mardi\n" + text.replace(" ", "\xa0")).encode("cp1252"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n") + "\n\t\n",
    "comments": lambda text: "# 9D 9D\n" + text.replace("\n", " # KS: x\n"),
    "title": lambda text: "FreeCell Game #617\n" + text,
    "title with a colon": lambda text: "FreeCell: deal 617, as dealt\n\n" + text,
    "two titles": lambda text: "Deal: 617\n-------\n" + text,
}


@pytest.mark.parametrize("path", sorted(CASES.glob("*.txt")), ids=lambda path: path.stem)
def test_the_cases_are_written_as_they_are_read(path):
    assert write_position(read_position(path.read_bytes())) + "\n" == path.read_text()


@given(positions())
def test_any_position_is_read_back(position):
    assert read_position(write_position(position)) == position


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_other_spellings_read_as_the_clean_file(spelling):
    assert read_position(SPELLINGS[spelling](CLEAN)) == read_position(CLEAN)
    assert read_position(SPELLINGS[spelling](ROWS)) == deal(1)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *(("Freecells:", label) for label in ("FC:", "Freecell:", "freecells :")),
        *(("Foundations:", label) for label in ("Founds:", "Foundation:", "Decks:")),
        ("KH -", "KH *"),
        ("KH -", "KH"),
        ("H-7 C-7 D-7 S-7", "♠-7 7C D7 h-7"),
        (": 8C", "8C"),
        (": 8C", ":8C"),
    ],
)
def test_other_forms_of_the_lines(old, new):
    assert read_position(CLEAN.replace(old, new)) == read_position(CLEAN)


def test_a_deal_needs_no_labels_or_colons():
    assert read_position(DEAL.split("\n", 2)[2].replace(": ", "")) == deal(1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (DEAL.replace("9D", "9X"), 'Line 5: "9X" is not a card'),
        (DEAL.replace("9D", "9"), 'Line 5: "9" is not a card'),
        (ROWS.replace("JD", "1D"), 'Line 1: "1D" is not a card'),
        ("9X\n" + "\n".join(DEAL.splitlines()[3:]), 'Line 1: "9X" is not a card'),
        (DEAL.replace("9S", "9ſ"), '"9ſ" is not a card'),
        (DEAL.replace(" 9D", ""), "9D is missing."),
        (ROWS.replace(" 9D", ""), "9D is missing."),
        (DEAL.replace("8C", "9d"), "9D appears twice (lines 5 and 9), and 8C is missing."),
        (CLEAN.replace("H-7", "H-8"), "8H appears twice (lines 1 and 3)."),
        (CLEAN.replace("KH -", "KH - -"), "Line 2 has 5 cells"),
        (CLEAN + ":", "Line 11 makes 9 columns"),
        (CLEAN.rstrip(":\n"), "has 7 columns"),
        ("".join(": " + row + "\n" for row in ROWS.splitlines()), "has 7 columns"),
        (DEAL.replace(" TC", "").replace("6S", "6S TC"), "Line 3: TC cannot lie on 6S"),
        (CLEAN.replace("H-7", "H-X"), '"H-X" is not a foundation'),
        (CLEAN.replace("C-7", "H-7"), "foundation H twice"),
        (CLEAN + "FC: -", "Line 11 gives the cells a second time"),
        (CLEAN + "Decks:", "Line 11 gives the foundations a second time"),
        (CLEAN.replace("Freecells", "Reserve"), 'Line 2: "Reserve:"'),
        ("", "no cards"),
        ("Dear diary,\n", "no cards"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not plain text: line 3"),
        (DEAL.replace("9D", "\x1b[2J" + "x" * 999), '"?[2Jxxxxxxxxxxxxxxxx..."'),
        (DEAL + " " * SIZE_LIMIT, "1 MB"),
    ],
    ids=lambda value: value[:20] if len(value) < 70 else "",
)
def test_faults_are_refused_by_name(text, cause):
    with pytest.raises(NotationError, match=re.escape(cause)):
        read_position(text)


def after(moves, start=CLEAN):
    game = Game(read_position(start), autoplay=False)
    replay(game, moves)
    return game.position


def test_without_a_count_published_moves_take_the_longest_run_and_fc_solve_one_card():
    assert after("18") == after("18v2") == after(FC_SOLVE.format("18v2"))
    assert after(FC_SOLVE.format("18")) == after("18v1") != after("18")
    assert after(FC_SOLVE.format("12")) == after("12") == after("12v3")


def test_the_output_of_fc_solve_turns_autoplay_off():
    game = Game(1)
    replay(game, FC_SOLVE.format("6a 6b 6h").encode("utf-16"))
    assert piles_of(game.position)[12:] == [["AC"], [], [], []]


def test_counts_are_hexadecimal():
    text = "Foundations: H-0 C-K D-K S-0\n: KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS\n"
    text += ": KH QS JH TS 9H 8S 7H 6S 5H 4S 3H 2S AH\n" + ":\n" * 6
    assert len(piles_of(after("18vB", text))[7]) == 11
    assert write_move(read_position(text), 0, 7, 11) == "18vb"


@pytest.mark.parametrize(
    "text",
    ["6A 6B", "6a,6b,", "6a\r\n6b\r\n", "# 1a\n6a # 2a\n6b", "1: 6a 6b", "Solution, deal 1\n6a 6b"],
)
def test_other_spellings_of_moves(text):
    assert after(text, DEAL) == after("6a 6b", DEAL)


@settings(max_examples=20)
@given(positions())
def test_written_moves_are_read_back_in_either_dialect(position):
    for move in legal_moves(piles_of(position)):
        expected = Game(position, autoplay=False)
        expected.move(*move)
        for dialect in ("{}", FC_SOLVE):
            game = Game(position, autoplay=False)
            replay(game, dialect.format(write_move(position, *move)))
            assert game.position == expected.position


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((f"6a {word}", f'Move 2 cannot be read: "{word}"') for word in "6 9a 6e 6a6b".split()),
        *((word, f'"{word}"') for word in "18v 18v0 18vg 18v-1 18x2 hello".split()),
        ("6a\n\n6b 6z", 'Move 3 on line 3 cannot be read: "6z"'),
        ("Solution: 6a\n6b", '"Solution:"'),
        ("1: 6a\n3: 6b", "More than one list"),
        ("2: 6a 6b", "for deal 2, and not for deal 1"),
        ("I could not solve this game.\n", "fc-solve found no solution"),
        (FC_SOLVE.format("Move a card from stack 4 to freecell 4"), "Line 3 is not a move"),
    ],
)
def test_unreadable_moves_are_named_before_any_is_played(text, cause):
    game = Game(1)
    with pytest.raises(NotationError, match=re.escape(cause)):
        replay(game, text)
    assert game.moves == 0


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("h1", "Move 1 (h1) is illegal: a card that has gone home stays there."),
        ("81", "column 8 is empty"),
        ("d1", "cell d is empty"),
        ("11", "8H is already in column 1"),
        ("1d 1d", "Move 2 (1d) is illegal: cell d already holds 8H."),
        ("2h", "JC cannot go home before 8C"),
        ("1dv2", "one at a time"),
        ("48v2", "column 4 has a run of 1 card, not 2"),
        ("45", "QS does not fit on QC"),
        ("12v2", "9S does not fit on JC"),
        ("14", "no card from QH to 8H fits on QS"),
    ],
)
def test_illegal_moves_say_why(moves, message):
    with pytest.raises(IllegalMove, match=re.escape(message)):
        after(moves)


@st.composite
def mangled(draw, samples):
    text = draw(st.sampled_from(samples))
    pieces = st.text(max_size=3) | st.sampled_from(re.split(r"(\s)", "".join(samples)))
    for _ in range(draw(st.integers(0, 4))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(pieces) + text[at + draw(st.integers(0, 4)) :]
    encoding = draw(st.sampled_from([None, "utf-8", "utf-16", "cp1252"]))
    return text.encode(encoding, "replace") if encoding else text


def assert_one_sentence(error):
    assert re.fullmatch(r"[^\0-\x1f]{10,400}\.", str(error))
    str(error).encode()


@settings(max_examples=400)
@given(mangled([CLEAN, DEAL, ROWS]) | st.binary())
def test_any_input_is_a_position_or_refused_with_a_sentence(text):
    try:
        position = read_position(text)
    except NotationError as error:
        assert_one_sentence(error)
    else:
        assert read_position(write_position(position)) == position


@settings(max_examples=400)
@given(mangled(["6a 6b 7b 7c\n8d 18v2 h1", FC_SOLVE.format("5a 5b 5c 5d 5h b2")]) | st.binary())
def test_any_input_is_moves_or_refused_with_a_sentence(text):
    game = Game(1)
    try:
        replay(game, text)
    except (NotationError, IllegalMove) as error:
        assert_one_sentence(error)
    assert read_position(write_position(game.position)) == game.position


def work(read, text):
    """Lines of Python run, and calls of built-ins weighted by the size of what they act on."""
    total = 0

    def trace(frame, event, argument):
        nonlocal total
        total += 1
        return trace

    def profile(frame, event, function):
        nonlocal total
        subject = getattr(function, "__self__", None) if event == "c_call" else None
        if isinstance(subject, str | bytes | list) and function.__name__ != "append":
            total += len(subject) / 10

    previous = sys.gettrace(), sys.getprofile()
    sys.settrace(trace)
    sys.setprofile(profile)
    try:
        read(text)
    except NotationError:
        pass
    finally:
        sys.settrace(previous[0])
        sys.setprofile(previous[1])
    return total


def replay_deal(text):
    replay(Game(1), text)


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (replay_deal, lambda n: "1a " + "ab ba " * n),
        (replay_deal, lambda n: ("1a\n" + "ab\nba\n" * n).encode("utf-16")),
        (read_position, lambda n: "A title\n" * n + DEAL),
        (read_position, lambda n: "9D " * n),
    ],
)
def test_ten_times_the_text_costs_about_ten_times_the_work(read, text):
    assert 5 < work(read, text(1000)) / work(read, text(100)) < 11


@pytest.mark.parametrize("read", [read_position, replay_deal])
def test_input_past_the_limit_is_refused_unread(read):
    with pytest.raises(NotationError, match="1 MB"):
        read(b"1a " * SIZE_LIMIT)
    assert work(read, b"1a " * SIZE_LIMIT) <= work(read, b"")
