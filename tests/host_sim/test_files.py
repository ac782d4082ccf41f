"""Files as people have them, through the command line."""

import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.deals import deal
from engine.notation import write_position
from tests.conftest import ROOT
from tests.engine.test_notation import CLEAN, SPELLINGS, symbols

FILES = ROOT / "tests" / "notation" / "files"
RESULTS = [line.split("\t") for line in (FILES / "right-results.tsv").read_text().splitlines()[1:]]
ENCODINGS = {
    "UTF-8": lambda text: text.encode(),
    "UTF-8, marked": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: ("\ufeff" + text).encode("utf-16-le"),
    "UTF-16, big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-16, unmarked": lambda text: text.encode("utf-16-le"),
    "UTF-16, big-endian, unmarked": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
}


@pytest.mark.parametrize(("name", "number", "result"), RESULTS, ids=[row[0] for row in RESULTS])
def test_each_kind_of_file_gives_its_right_result(ask, run, name, number, result):
    words = [FILES / name] if number == "-" else [number, "--moves", FILES / name]
    if result == "refused":
        status, output, errors = run("replay", *words)
        assert (status, output, errors.count("\n")) == (2, "", 1)
        return
    report = ask("replay", *words)
    if result == "won":
        assert report["status"] == "won"
    elif result == "two cells":
        assert report["cell_count"] == 2
    else:
        assert report | {"moves": 0} == ask("replay", *result.split()[1:]) | {"moves": 0}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_other_spellings_read_as_the_clean_file(run, spelling):
    assert run("replay", "-", stdin=SPELLINGS[spelling](CLEAN)) == (0, CLEAN, "")


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_encoding_reads_for_any_deal_and_for_the_shortest_lists(run, encoding):
    encode = ENCODINGS[encoding]
    for number in range(1, 16):
        clean = write_position(deal(number)) + "\n"
        texts = [clean, "Défi\n" + clean.replace("-", "–").replace(" ", "\xa0")]
        texts += [] if encoding == "Windows-1252" else [symbols(clean)]
        for text in texts:
            assert run("replay", "-", stdin=encode(text)) == (0, clean, "")
    for moves in ("", "6a", "6a\xa06b"):
        Path("moves").write_bytes(encode(moves))
        assert run("replay", 1, "--moves", "moves") == run("replay", 1, *moves.split())


GOOD = [row for row in RESULTS if row[2] != "refused"]
REMARKS = [
    "{} cells free",
    "{} attempts so far",
    "Stuck with {} free cells",
    "This game took {} tries",
    "game {} was easier than this one",
    "I had {} cells left, and no luck",
    "Deal with the {} kings first",
    "Note: autoplay off would take {} more moves",
    "Only {} people have won this game with no cells",
]
SAVED_AS = {
    "Notepad": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode(),
    "Notepad, Unicode": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "a spreadsheet's one column": lambda text: "".join(
        f'"{line}"\r\n' if "," in line else line + "\r\n" for line in text.splitlines()
    ).encode("utf-8-sig"),
    "plain": str.encode,
}


@settings(max_examples=300, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(GOOD), st.sampled_from(list(SAVED_AS)), st.data())
def test_prose_and_the_way_of_saving_never_change_a_result(ask, row, saved_as, data):
    name, number, _ = row
    lines = (FILES / name).read_text().splitlines()
    for _ in range(data.draw(st.integers(0, 3))):
        count = data.draw(st.integers(0, 5) | st.integers(10, 88) | st.just(617))
        remark = data.draw(st.sampled_from(REMARKS)).format(count)
        place = data.draw(st.integers(0, len(lines)))
        lines.insert(place, data.draw(st.sampled_from(["", "# "])) + remark)
    Path("changed").write_bytes(SAVED_AS[saved_as]("\n".join(lines) + "\n"))
    words = [] if number == "-" else [number, "--moves"]
    assert ask("replay", *words, "changed") == ask("replay", *words, FILES / name)


@pytest.mark.parametrize("setting", ["2 cells", "# 2 cells", "2 # cells", "Cells: 2", "Two cells"])
def test_a_setting_means_the_same_above_a_position_and_above_moves(ask, setting):
    position = f"{setting}\n{write_position(deal(1))}"
    assert ask("replay", "-", stdin=position) == ask("replay", 1, "--cells", 2)
    moves = ask("replay", 1, "--moves", "-", stdin=setting + "\n6a")
    assert moves == ask("replay", 1, "6a", "--cells", 2)


def test_our_own_line_without_autoplay_replays_unless_autoplay_is_asked_for(ask, run):
    line = run("solve", 617, "--autoplay", "off")[1]
    assert ask("replay", 617, "--moves", "-", stdin=line)["status"] == "won"
    assert run("replay", 617, "--moves", "-", "--autoplay", "safe", stdin=line)[0] == 1


def test_an_empty_file_draws_no_warning(run, caplog):
    assert run("replay", 1, "--moves", "-")[0] == 0
    assert not caplog.records


def test_a_solution_under_its_deal_is_a_game(ask, run):
    assert ask("replay", FILES / "catalogue-short-run.txt")["status"] == "won"
    assert ask("replay", FILES / "fcsolve-states.txt")["moves"] == 3
    status, _, errors = run("replay", FILES / "catalogue-two-entries.txt")
    assert status == 2 and "deals 42000 and 42001" in errors


def test_options_overrule_what_a_file_says(ask):
    game = "1: 6a 6b (2 cells, autoplay off)"
    assert ask("replay", game) == ask("replay", 1, "6a 6b", "--cells", 2, "--autoplay", "off")
    options = ["--cells", 4, "--autoplay", "safe"]
    assert ask("replay", game, *options) == ask("replay", 1, "6a 6b")
    assert ask("replay", "-", *options, stdin="Hard with 2 cells\n" + CLEAN)["cell_count"] == 4


def test_the_examples_of_the_manual_are_read(ask, run):
    page = (ROOT / "docs" / "command-line.md").read_text("utf-8")
    export, columns, table = re.findall(r"```text\n(.*?)```", page, re.DOTALL)
    assert ask("replay", "-", stdin=export)["cell_count"] == 2
    assert run("replay", "-", stdin=table) == run("replay", "-", stdin=columns) == (0, columns, "")
