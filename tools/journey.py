"""Measures how hard each stretch of the journey is for the model player.

Its deals and their order are fixed, because players' stars are kept by step.
"""

from firmware.play.book import journey
from tools.model_player import measure

TRIES = 30
# The last step of each: Easy, Medium, Hard, Expert, three cells, two, one, none, and the famous.
STRETCHES = (30, 57, 79, 85, 89, 92, 95, 97, 100)


def main() -> None:
    first = 1
    for last in STRETCHES:
        steps = [journey(step) for step in range(first, last + 1)]
        results = [measure(deal, cells, TRIES, seed=1) for deal, cells in steps]
        won, home = (sum(column) / len(steps) for column in zip(*results, strict=True))
        print(f"Steps {first}-{last}: {won:.0%} won, {home:.1f} cards home")
        first = last + 1


if __name__ == "__main__":
    main()
