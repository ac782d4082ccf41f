"""Files as people have them, through the command line."""

import re
from pathlib import Path

import pytest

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
def test_each_kind_of_file_gives_its_right_result(ask, name, number, result):
    words = [FILES / name] if number == "-" else [number, "--moves", FILES / name]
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
