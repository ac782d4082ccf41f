"""The table of figures and budgets, and the same figures as JSON."""

import json
import math
import statistics
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tools.emulate.log import Log


class Row(NamedTuple):
    key: str
    title: str
    budget: int | None
    kind: str = ""  # of the waits that it sums up; without one it is among the log's figures
    summary: Callable[[list[float]], float] = max
    at_least: bool = False


SPARE_HEAP_BUDGET_KB = 8
ROWS = (
    Row("power_on_ms", "Power-on to a resumed table", 3000, "power_on"),
    Row("cursor_median_ms", "Cursor step, median", None, "cursor", statistics.median),
    Row("cursor_worst_ms", "Cursor step, worst", 40, "cursor"),
    Row("cursor_thinking_worst_ms", "The same while the solver works", 60, "cursor_thinking"),
    Row("cursor_saving_worst_ms", "The same during a save", None, "cursor_saving"),
    Row("menu_open_ms", "Open the menu", 150, "menu_open"),
    Row("menu_close_ms", "Close it", 150, "menu_close"),
    Row("menu_step_worst_ms", "A step in a list, worst", 60, "menu_step"),
    Row("screen_worst_ms", "Any other screen or page, worst", 250, "screen"),
    Row("known_hint_ms", "A known hint, with its text", 80, "known_hint"),
    Row("frame_worst_ms", "Longest gap between frames of a moving card", 35, "frame"),
    Row("idle_pixels_a_second", "Pixels sent in an idle second", 300),
    Row("spare_heap_kb", "RAM that can be taken away", SPARE_HEAP_BUDGET_KB, at_least=True),
)


def figures(log: Log) -> dict[str, int]:
    """Only those that were measured. They are rounded up, so that none flatters."""
    found = dict(log.figures)
    for row in ROWS:
        if times := log.times(row.kind):
            found[row.key] = row.summary(times)
    return {row.key: math.ceil(found[row.key]) for row in ROWS if row.key in found}


def missed(measured: dict[str, int]) -> list[str]:
    return [
        row.key
        for row in ROWS
        if row.key in measured and row.budget is not None
        if (measured[row.key] < row.budget if row.at_least else measured[row.key] > row.budget)
    ]


def table(measured: dict[str, int]) -> str:
    lines = [f"{'':44}{'Emulated':>9}{'Budget':>9}"]
    for row in ROWS:
        if row.key in measured:
            unit = {"ms": "ms", "kb": "KB"}.get(row.key[-2:], "")
            budget = f"{'>= ' * row.at_least}{row.budget}" if row.budget else ""
            verdict = "  MISSED" * (row.key in missed(measured))
            lines.append(f"{row.title:44}{measured[row.key]:6} {unit:2}{budget:>9}{verdict}")
    return "\n".join(line.rstrip() for line in lines)


def slowest(log: Log, count: int) -> str:
    """The slowest presses of each kind. Presses of the same name appear once."""
    lines = []
    for kind in dict.fromkeys(wait.kind for wait in log.waits):
        worst = {wait.name: wait.ms for wait in sorted(log.waits) if wait.kind == kind}
        lines.append(f"{kind}, of {len(log.times(kind))}:")
        ranked = sorted(worst.items(), key=lambda item: -item[1])
        lines += [f"{ms:8.1f} ms  {name}" for name, ms in ranked[:count]]
    return "\n".join(lines)


def write_json(measured: dict[str, int], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(measured, indent=2) + "\n")
