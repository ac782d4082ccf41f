"""The power fails at a seeded byte of an erase or a write, again and again, in real play."""

import random
from collections import Counter

import pytest

from firmware.saves import Saver, stores
from firmware.saves.state import WON, State
from tests.saves.hardware import BLOCK, SECTOR, Handheld, PowerCut
from tests.saves.player import Player, snapshot


class Witness:
    """Notes, for each store, what the game was when a write began and when one returned."""

    def __init__(self, player):
        self.player = player
        self.completed = self.in_ring = self.being_written = None
        self.to_nvm = False

    def watch(self, store, state):
        write = store.write

        def watched(record):
            self.being_written = snapshot(state), self.player.memory()
            self.to_nvm = store.scarce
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

    def judge(self, resumed, notice):
        """What start-up gave: `resumed` is None for a fresh start."""
        written, completed, in_ring = (
            save and save[0] for save in (self.being_written, self.completed, self.in_ring)
        )
        if resumed and resumed == written:
            self.complete()
            return "the one being written"
        if resumed == completed:
            return "the last completed"
        assert self.being_written and self.to_nvm, "a completed save was lost"
        assert resumed == in_ring, "a cut in nvm gave neither it nor the newest of the ring"
        assert resumed or "Starting fresh" in notice
        self.completed = self.in_ring
        return "the newest of the ring" if resumed else "a fresh start"


def survive(handheld, cuts, seed, make_stores=lambda made: made, usb_share=0.2):
    rng = random.Random(seed)
    player = Player(rng)
    witness = Witness(player)
    outcomes = Counter()
    for cut in range(cuts + 1):
        assert handheld.others_are_intact(), "the drive was damaged"
        state = State()
        made = make_stores(handheld.switch_on())
        saver = Saver(made, state)
        resumed = snapshot(state) if saver.load() else None
        outcome = witness.judge(resumed, saver.notice)
        outcomes[outcome] += cut > 0
        player.go_back_to(witness.completed[1] if resumed else (-cut, frozenset(), frozenset()))
        assert state.statistics[WON] == len(player.won), "a win was lost or counted twice"
        if cut == cuts:
            return outcomes
        for store in made:
            witness.watch(store, state)
        handheld.plug(rng.random() < usb_share)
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
                if rng.random() < 0.01:
                    handheld.plug(not handheld.usb_connected)
                    saver.flush(now, asked=True)


def test_ten_thousand_cuts(monkeypatch):
    outcomes, cuts = Counter(), Counter()
    for seed in range(16):
        chip = "samd51" if seed < 8 else "rp2040"
        handheld = Handheld(monkeypatch, chip, skew=seed % 8, seed=seed)
        outcomes += survive(handheld, 625, seed)
        for name, memory in (("drive", handheld.flash), ("nvm", handheld.nvm)):
            cuts.update({f"{chip} {name} {kind}": count for kind, count in memory.cuts.items()})
        assert handheld.flash.erases[0] == 0, "the ring's directory entry was rewritten"
    print(dict(outcomes), dict(cuts))
    assert cuts.total() == 10_000
    assert len(cuts) == 8 and min(cuts.values()) > 100
    assert outcomes["wins"] > 200
    for outcome in ("the one being written", "the last completed", "the newest of the ring"):
        assert outcomes[outcome] > 100


def test_a_cut_that_wipes_the_only_save_is_announced(monkeypatch):
    fresh = 0
    for seed in range(20):
        handheld = Handheld(monkeypatch, seed=seed, ring_size=None)
        fresh += survive(handheld, 5, seed)["a fresh start"]
    assert fresh > 10


class OrdinaryFile(stores.Ring):
    slots = 1

    def write(self, record):
        try:
            file = self._open("wb")
        except OSError:
            return "busy"
        file.seek(BLOCK)
        file.write(record)
        file.close()
        return ""


class FlushedRing(stores.Ring):
    def _sync(self):
        self._file.flush()


class UnsyncedRing(stores.Ring):
    def write(self, record):
        self._sync = lambda: None
        return "" if super().write(record) == stores.WRITE_FAILED else "busy"


class RingWithoutGaps(stores.Ring):
    def _open(self, mode):
        file = super()._open(mode)
        seek = file.seek
        file.seek = lambda offset: seek(BLOCK + (offset - BLOCK) // (10 * SECTOR) * 2 * SECTOR)
        return file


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
        survive(handheld, 100, 1, lambda _: [naive(stores.RING_NAME, handheld)], usb_share=0)


def test_the_model_catches_nvm_used_as_if_it_were_safe(monkeypatch):
    def only_nvm(made):
        made[1].scarce = False
        return made[1:]

    with pytest.raises(AssertionError, match="completed save was lost"):
        survive(Handheld(monkeypatch), 100, 1, only_nvm)
