"""The `export` command: the saved game as text."""

import sys

from engine.notation.records import write_record
from firmware.saves.state import is_secret
from host_sim.saves.locations import NVM_ADVICE, choose_place
from host_sim.saves.records import Condition


def run(data_dir: str | None, drive: str | None) -> int:
    place = choose_place(data_dir, drive)
    state, _ = place.require_state(Condition.INTACT)
    if is_secret(state):
        state.game.deal = None
    print(write_record(state.game))
    # To a program, anything on standard error is a failure.
    if place.is_drive and sys.stderr and sys.stderr.isatty():
        print(f"If moves are missing: {NVM_ADVICE}.", file=sys.stderr)
    return 0
