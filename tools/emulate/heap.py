"""Finds how much RAM can be taken away with the tour still passing."""

from collections.abc import Callable

from tools.emulate.install import Install
from tools.emulate.report import SPARE_HEAP_BUDGET_KB

_FINEST_KB = 2


def with_less_ram(install: Install, kb: int) -> Install:
    """CircuitPython takes its Python stack from the same memory as the heap, so enlarge that."""
    usual = 1536 if install.version.startswith("9.") else 2048
    setting = f"CIRCUITPY_PYSTACK_SIZE = {usual + 1024 * kb}\n"
    return install.with_files({"settings.toml": setting.encode()})


def spare_kb(passes: Callable[[int], bool]) -> int:
    """Each try is a whole tour, so begin at the budget, and go up by as much until one fails."""
    most, too_much = 0, SPARE_HEAP_BUDGET_KB
    while passes(too_much):
        most, too_much = too_much, too_much + SPARE_HEAP_BUDGET_KB
    while too_much - most > _FINEST_KB:
        middle = (most + too_much) // 2 // _FINEST_KB * _FINEST_KB
        most, too_much = (middle, too_much) if passes(middle) else (most, middle)
    return most
