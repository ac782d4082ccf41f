"""The power fails at a seeded byte of an erase or a write, again and again, in real play.

FREECELL_CUTS=10000 runs the number that docs/saves.md reports.
"""

import os
import random
from collections import Counter

import pytest

from firmware.saves import stores as saves
from firmware.saves.saver import Saver
from firmware.saves.state import FIELDS, WON, State
from tests.saves.hardware import BLOCK, SECTOR, Handheld, PowerCut
from tests.saves.player import Player, snapshot

CUTS = int(os.environ.get("FREECELL_CUTS", 960))


class Witness:
    """Notes, for each store, what the game was when a write began and when one returned."""

    def __init__(self, player):
        self.player = player
        self.completed = self.in_ring = self.being_written = self.record = None
        self.to_nvm = self.ring_has_whole = False

    def watch(self, store, state):
        write = store.write

        def watched(record):
            self.being_written = snapshot(state), self.player.memory()
            self.to_nvm, self.record = store.scarce, bytes(record)
            failure = write(record)
            if not failure:
                self.complete()
            self.being_written = None
            return failure

        store.write = watched

    def complete(self):
        self.completed = self.being_written
        if not self.to_nvm:
            self.in_ring = self.completed
            self.ring_has_whole = True

    def judge(self, resumed, ring):
        """What start-up gave: `resumed` is None for a fresh start."""
        written, completed, in_ring = (
            save and save[0] for save in (self.being_written, self.completed, self.in_ring)
        )
        # A copy of nvm's game that never reached the ring resumes just like one that did.
        if resumed and resumed == written and (resumed != completed or self.record in ring):
            self.complete()
            return "the one being written"
        if resumed == completed:
            return "the last completed"
        # Only a store with no whole record left can give a torn one.
        torn_alone = self.to_nvm or (resumed and not self.ring_has_whole)
        assert written and torn_alone, "a completed save was lost"
        if resumed != in_ring:
            kept = (*FIELDS, "deal", "opening")
            lost = [name for name in kept if resumed[name] != written[name]]
            assert not lost, "a completed save was lost"
            earlier = in_ring if self.to_nvm else completed
            assert not resumed["moves"] or resumed["position"] == earlier["position"]
            self.completed = resumed, self.being_written[1]
            self.in_ring = self.in_ring if self.to_nvm else self.completed
            return "the statistics being written"
        self.completed = self.in_ring
        return "the newest of the ring" if resumed else "a fresh start"


def survive(handheld, cuts, seed, make_stores=lambda made: made, usb_share=0.2):
    rng = random.Random(seed)
    player = Player(rng)
    witness = Witness(player)
    outcomes = Counter()
    for cut in range(cuts + 1):
        assert handheld.others_are_intact(), "the drive was damaged"
        handheld.plug(rng.random() < usb_share)
        state = State()
        made = make_stores(handheld.switch_on())
        saver = Saver(made, state)
        resumed = snapshot(state) if saver.load() else None
        outcome = witness.judge(resumed, handheld.ring())
        outcomes[outcome] += cut > 0
        player.go_back_to(witness.completed[1] if resumed else (-cut, frozenset(), frozenset()))
        assert state.statistics[WON] == len(player.won), "a win was lost or counted twice"
        if cut == cuts:
            return outcomes
        for store in made:
            witness.watch(store, state)
        handheld.power.bytes_left = rng.randrange(10 * BLOCK)
        now = rng.randrange(2**29)
        with pytest.raises(PowerCut):
            while True:
                won = player.act(state)
                outcomes["wins"] += won
                saver.changed(now, won)
                pause = rng.choice((300, 700, 1500, 4000, 30_000))
                now = (now + pause) % 2**29
                state.seconds += pause // 1000
                saver.tick(now, False)
                if pause == 30_000 and rng.random() < 0.2:
                    saver.secure(now)
                if rng.random() < 0.01:
                    if rng.random() < 0.5:
                        handheld.eject()
                    handheld.plug(not handheld.usb_connected)
                    saver.flush(now, asked=True)


def test_no_cut_costs_a_completed_save_of_the_ring(monkeypatch):
    outcomes, cuts = Counter(), Counter()
    for seed in range(16):
        chip = "samd51" if seed < 8 else "rp2040"
        handheld = Handheld(monkeypatch, chip, skew=seed % 8, seed=seed)
        outcomes += survive(handheld, CUTS // 16, seed)
        for name, memory in (("drive", handheld.flash), ("nvm", handheld.nvm)):
            cuts.update({f"{chip} {name} {kind}": count for kind, count in memory.cuts.items()})
        assert handheld.flash.erases[0] == 0, "the ring's directory entry was rewritten"
    print(dict(outcomes), dict(cuts))
    assert cuts.total() == CUTS
    assert len(cuts) == 8 and min(cuts.values()) > CUTS / 100
    assert outcomes["wins"] > CUTS / 100
    for outcome in ("the one being written", "the last completed", "the newest of the ring"):
        assert outcomes[outcome] > CUTS / 100


def test_a_cut_that_wipes_the_only_save_gives_a_first_start(monkeypatch):
    fresh = 0
    for seed in range(20):
        handheld = Handheld(monkeypatch, seed=seed, ring_size=None)
        fresh += survive(handheld, 5, seed)["a fresh start"]
    assert fresh > 10


class OrdinaryFile(saves.Ring):
    slots = 1

    def write(self, record):
        file = saves.open(self.path, "wb")
        file.seek(BLOCK)
        file.write(record)
        file.close()
        return ""


class FlushedRing(saves.Ring):
    def write(self, record):
        failure = super().write(record)
        self.file.flush()
        return failure


class UnsyncedRing(saves.Ring):
    def write(self, record):
        self.best = (self.best + 1) % self.slots
        self.file.seek(saves.GAP + self.best * saves.STRIDE)
        self.file.write(record)
        return ""


class RingWithoutGaps(saves.Ring):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.claim()
        seek = self.file.seek
        self.file.seek = lambda at: seek(BLOCK + (at - BLOCK) // saves.STRIDE * 2 * SECTOR)


@pytest.mark.parametrize(
    "naive, harm",
    [
        (OrdinaryFile, "drive was damaged|completed save was lost"),
        (FlushedRing, "drive was damaged"),
        (UnsyncedRing, "completed save was lost"),
        (RingWithoutGaps, "completed save was lost"),
    ],
)
def test_the_model_catches_a_naive_store(monkeypatch, naive, harm):
    handheld = Handheld(monkeypatch)
    with pytest.raises(AssertionError, match=harm):
        survive(handheld, 100, 1, lambda _: [naive(saves.RING_NAME, handheld, None)], usb_share=0)


def test_the_model_catches_nvm_used_as_if_it_were_safe(monkeypatch):
    def only_nvm(made):
        made[1].scarce = False
        return made[1:]

    with pytest.raises(AssertionError, match="completed save was lost"):
        survive(Handheld(monkeypatch), 100, 1, only_nvm)
