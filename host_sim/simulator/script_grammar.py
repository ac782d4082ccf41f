"""The steps of `pocket-freecell script`, read before any of them runs."""

import re
from typing import Any

from engine.notation.piles import card_named
from engine.notation.text import quote
from firmware import events
from host_sim.errors import CommandError
from host_sim.simulator.keyboard import KEYS

LONGEST_WAIT = 3_600_000

BUTTONS = {
    "up": events.UP,
    "down": events.DOWN,
    "left": events.LEFT,
    "right": events.RIGHT,
    "a": events.A,
    "b": events.B,
    "start": events.START,
    "select": events.SELECT,
}
_PILES = {letter: pile for pile, letter in enumerate("12345678abcdh")}

Step = tuple[str, tuple[Any, ...]]


def read_steps(text: str) -> list[Step]:
    """For each step, the name of a method of Script and its arguments."""
    steps = []
    for number, word in enumerate(text.split(), 1):
        try:
            steps.append(_read_step(word.lower()))
        except ValueError as cause:
            raise CommandError(f"Step {number}, {quote(word)}, cannot be read: {cause}.") from None
    return steps


def _read_step(word: str) -> Step:
    match word.split(":"):
        case [button] if button in BUTTONS:
            return "press", (BUTTONS[button],)
        case ["hold", button, time]:
            return "press", (_choose(button, BUTTONS, "buttons"), _milliseconds(time))
        case ["wait", time]:
            return "wait", (_milliseconds(time),)
        case ["settle"]:
            return "settle", ()
        case ["click", place]:
            if point := re.fullmatch(r"([0-9]{1,3}),([0-9]{1,3})", place):
                return "click_at", (int(point[1]), int(point[2]))
            return "click", (_card(place),)
        case ["drag", card, pile]:
            return "drag", (_card(card), _choose(pile, _PILES, "piles"))
        case ["key", key]:
            return "key", (_choose(key, {name: name for name in KEYS}, "keys"),)
        case ["choose", *parts] if label := ":".join(parts).replace("-", " ").strip():
            return "choose", (label,)
        case ["type", text]:
            if not re.fullmatch(r"[0-9a-z]+", text):
                raise ValueError("only digits and letters can be typed, as in type:617")
            return "type", (text,)
    raise ValueError(
        f"a step is a button ({', '.join(BUTTONS)}), hold:BUTTON:MS, wait:MS, settle, "
        "click:CARD, drag:CARD:PILE, key:KEY, choose:LABEL or type:TEXT"
    )


def _choose(word: str, choices: dict[str, Any], plural: str) -> Any:
    if word not in choices:
        raise ValueError(f"the {plural} are {', '.join(choices)}")
    return choices[word]


def _milliseconds(word: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", word) or int(word) > LONGEST_WAIT:
        raise ValueError(f"a time is a whole number of milliseconds, up to {LONGEST_WAIT}")
    return int(word)


def _card(word: str) -> int:
    card = card_named(word.replace("\ufe0f", ""))
    if card < 0:
        raise ValueError("a card is a rank and a suit, such as 9D or TS")
    return card
