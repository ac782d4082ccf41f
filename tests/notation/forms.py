"""Writes positions and moves as other programs and people do, sharing no code with the readers."""

import random
from itertools import zip_longest

from engine.game import Game
from tests.engine.reference import legal_moves, piles_of


def wandered(deal, moves, autoplay=True, cells=None):
    """A game after some random moves."""
    game, dice = Game(deal, autoplay, cells), random.Random(deal)
    for _ in range(moves):
        choices = legal_moves(piles_of(game.position))
        dice.shuffle(choices)
        any(game.move(*move) for move in choices)
    return game


def rows_of(position):
    return [list(row) for row in zip_longest(*piles_of(position)[:8], fillvalue="")]


def top_row(position):
    return [pile[-1] if pile else "" for pile in piles_of(position)[8:]]


def labelled_lines(position):
    tops = top_row(position)
    cells = " ".join(card or "-" for card in tops[:4])
    return f"Foundations: {' '.join(tops[4:])}\nFreecells: {cells}\n"


def spaced(rows, field="{:>3}", ten="T"):
    lines = ("".join(field.format(card.replace("T", ten)) for card in row) for row in rows)
    return "".join(line.rstrip() + "\n" for line in lines)


def separated(rows, separator, gap=""):
    return "".join(separator.join(card or gap for card in row) + "\n" for row in rows)


NUMBERS = [list("12345678")]

TABLES = {
    "right-aligned": lambda p: spaced([top_row(p), *rows_of(p)]),
    "left-aligned, with tens": lambda p: spaced([top_row(p), [], *rows_of(p)], "{:<4}", "10"),
    "numbered": lambda p: labelled_lines(p) + spaced(NUMBERS + rows_of(p)),
    "numbered below": lambda p: labelled_lines(p) + spaced(rows_of(p) + NUMBERS, "{:<3}"),
    "lettered": lambda p: spaced([list("abcd"), top_row(p), *NUMBERS, *rows_of(p)], "{:<4}"),
    "labelled lines": lambda p: labelled_lines(p) + spaced(rows_of(p), "{:>4}", "10"),
    "commas": lambda p: separated([top_row(p), *rows_of(p)], ","),
    "tabs": lambda p: labelled_lines(p) + separated(NUMBERS + rows_of(p), "\t"),
    "dashes for gaps": lambda p: labelled_lines(p) + separated(rows_of(p), " ", "-"),
}


def column_lines(position, empty=""):
    return "".join((" ".join(pile) or empty) + "\n" for pile in piles_of(position)[:8])


COLUMNS = {
    "blank lines": lambda p: labelled_lines(p) + column_lines(p),
    "numbered columns": lambda p: (
        labelled_lines(p)
        + "".join(f"Column {n}: {line}\n" for n, line in enumerate(column_lines(p).splitlines(), 1))
    ),
    "fc-solve's gaps": lambda p: (
        f"Foundations: {' '.join(top_row(p)[4:])}\n"
        + spaced([top_row(p)[:4]], "{:>4}").join(["Freecells:", ""])
        + "".join(f": {line}\n" for line in column_lines(p).splitlines())
    ),
    "a spreadsheet's gaps": lambda p: (
        separated([["Foundations:", *top_row(p)[4:]], ["Freecells:", *top_row(p)[:4]]], ";")
        + column_lines(p, ":").replace(" ", ";")
    ),
}
