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
    budgets: tuple[int, int] | None  # for 160x128, and for the larger screens
    kind: str = ""  # of the waits that it sums up; without one it is among the log's figures
    summary: Callable[[list[float]], float] = max
    at_least: bool = False


def _p95(times: list[float]) -> float:
    return sorted(times)[math.ceil(0.95 * len(times)) - 1]


def _share_over_100(times: list[float]) -> float:
    return 100 * sum(time > 100 for time in times) / len(times)


SPARE_HEAP_BUDGET_KB = 10
ROWS = (
    Row("play_p95_ms", "Real play, 95th percentile", (60, 100), "play", _p95),
    Row("play_worst_ms", "Real play, worst", None, "play"),
    Row("play_over_100_percent", "Real play, share over 100 ms", (2, 5), "play", _share_over_100),
    Row("power_on_ms", "Power-on to a resumed table", (3000, 4000), "power_on"),
    Row("cursor_median_ms", "Cursor step, median", None, "cursor", statistics.median),
    Row("cursor_worst_ms", "Cursor step, worst", (25, 35), "cursor"),
    Row("cursor_thinking_worst_ms", "The same while the solver works", (60, 60), "cursor_thinking"),
    Row("cursor_saving_worst_ms", "The same during a save", None, "cursor_saving"),
    Row("menu_open_ms", "Open the menu", (60, 100), "menu_open"),
    Row("menu_close_ms", "Close it", (60, 100), "menu_close"),
    Row("menu_step_worst_ms", "A step in a list, worst", (60, 100), "menu_step"),
    Row("screen_worst_ms", "A new deal or any other screen, worst", (170, 200), "screen"),
    Row("reading_page_worst_ms", "A page to read, worst", (245, 573), "reading_page"),
    Row("known_hint_ms", "A known hint, with its text", (60, 80), "known_hint"),
    Row("frame_worst_ms", "Longest gap between frames of a moving card", (35, 60), "frame"),
    Row("idle_pixels_a_second", "Pixels sent in an idle second", (300, 1000)),
    Row("awake_percent", "Awake at an idle table", (15, 15)),
    Row("spare_heap_kb", "RAM that can be taken away", (SPARE_HEAP_BUDGET_KB,) * 2, at_least=True),
)


def figures(log: Log) -> dict[str, int]:
    """Only those that were measured. They are rounded up, so that none flatters."""
    found = dict(log.figures)
    for row in ROWS:
        if times := log.times(row.kind):
            found[row.key] = row.summary(times)
    return {row.key: math.ceil(found[row.key]) for row in ROWS if row.key in found}


def missed(measured: dict[str, int], large: bool) -> list[str]:
    def is_missed(row: Row, budget: int) -> bool:
        return measured[row.key] < budget if row.at_least else measured[row.key] > budget

    rows = (row for row in ROWS if row.key in measured)
    return [row.key for row in rows if row.budgets and is_missed(row, row.budgets[large])]


def table(measured: dict[str, int], large: bool) -> str:
    lines = [f"{'':44}{'Emulated':>9}{'Budget':>9}"]
    for row in ROWS:
        if row.key in measured:
            unit = {"ms": "ms", "kb": "KB", "percent": "%"}.get(row.key.split("_")[-1], "")
            budget = f"{'>= ' * row.at_least}{row.budgets[large]}" if row.budgets else ""
            verdict = "  MISSED" * (row.key in missed(measured, large))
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
