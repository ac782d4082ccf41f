"""Games and moves as the commands' JSON has them."""

from collections.abc import Iterable
from typing import Any

from engine.cards import SUITS, name
from engine.game import Game
from engine.history import decode
from engine.notation import write_move
from engine.position import FIRST_CELL, HOME, cards, height, top


def written(game: Game, moves: Iterable[int]) -> list[str]:
    """Moves of engine.history as text. They are played in the game."""
    words = []
    for move in map(decode, moves):
        words.append(write_move(game.position, *move))
        game.move(*move)
    return words


def game_report(game: Game) -> dict[str, Any]:
    position = game.position
    cells = [top(position, pile) for pile in range(FIRST_CELL, HOME)]
    return {
        "columns": [[name(card) for card in cards(position, pile)] for pile in range(FIRST_CELL)],
        "cells": [name(card) if card >= 0 else None for card in cells],
        "cell_count": game.cells,
        "foundations": {suit: height(position, HOME + i) for i, suit in enumerate(SUITS)},
        "moves": game.moves,
        "status": game.status,
    }
