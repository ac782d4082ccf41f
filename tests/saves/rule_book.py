"""Judges a State by lists and rules of its own, apart from the reader's."""

from firmware.saves.state import SETTING_CHOICES

CLOSED = 255


def fits(card, base):
    return card // 4 + 1 == base // 4 and (card % 4 in (1, 2)) != (base % 4 in (1, 2))


def piles_of(position):
    """The table as lists."""
    piles = []
    for pile in range(16):
        found, card = [], position[52 + pile]
        while card != 52 + pile and not (card == CLOSED and 8 <= pile < 12 and not found):
            assert card < 52 and card not in found
            found.insert(0, card)
            card = position[card]
        piles.append(found)
    assert sorted(sum(piles, [])) == list(range(52))
    assert all(all(map(fits, column[7:], column[6:])) for column in piles[:8])
    assert all(len(cell) <= 1 for cell in piles[8:12])
    assert all(
        home == list(range(suit, 52, 4))[: len(home)] for suit, home in enumerate(piles[12:])
    )
    return piles


def assert_possible(state):
    game = state.game
    cells = sum(top != CLOSED for top in game.opening[60:64])
    assert game.position[60:64].count(CLOSED) == 4 - cells
    assert all(
        choice < limit for choice, limit in zip(state.settings, SETTING_CHOICES, strict=True)
    )
    assert game.deal is None or 1 <= game.deal < 2**33
    homes = zip(piles_of(game.opening)[12:], piles_of(game.position)[12:], strict=True)
    assert all(len(before) <= len(now) for before, now in homes)
    for step in {0, game.history.done} - {game.history.size}:
        assert game.history.entry(step) < 0x1000
    while game.undo():
        assert game.moves >= 0
    assert game.moves or game.position == game.opening
    piles = piles_of(game.position)
    for entry in map(game.history.entry, range(game.history.size)):
        source, target, count = entry & 15, entry >> 4 & 15, entry >> 8 & 15
        run = piles[source][-count:]
        assert source < 12 and source != target and len(run) == count > 0
        if target < 8:
            chain = piles[target][-1:] + run
            assert all(map(fits, chain[1:], chain))
            spare = sum(not column for index, column in enumerate(piles[:8]) if index != target)
            assert count <= (1 + sum(not cell for cell in piles[8 : 8 + cells])) * 2**spare
        elif target < 12:
            assert count == 1 and not piles[target] and target < 8 + cells
        else:
            assert run == [4 * len(piles[target]) + target - 12]
        del piles[source][-count:]
        piles[target] += run
    while game.redo():
        pass
    assert piles_of(game.position) == piles
