"""A run's move as the single-card moves that make it legal."""

from engine.position import FIRST_CELL, HOME, is_free


def single_moves(
    position: bytearray, source: int, target: int, count: int
) -> list[tuple[int, int]]:
    """The (source, target) pairs that carry out a legal move, through cells and empty columns."""
    if count == 1:
        return [(source, target)]
    cells = [pile for pile in range(FIRST_CELL, HOME) if is_free(position, pile)]
    columns = [pile for pile in range(FIRST_CELL) if is_free(position, pile) and pile != target]
    if count > (len(cells) + 1) << len(columns):
        raise ValueError("the run is longer than the limit")
    moves = []
    # A stack of jobs stands in for recursion, for which the device has too little room.
    jobs = [(source, target, count, len(columns))]
    while jobs:
        source, target, count, spare = jobs.pop()
        if count <= len(cells) + 1:
            parked = cells[: count - 1]
            moves += [(source, cell) for cell in parked]
            moves.append((source, target))
            moves += [(cell, target) for cell in reversed(parked)]
            continue
        spare -= 1
        direct = min(count, (len(cells) + 1) << spare)
        detour = count - direct
        if detour:
            jobs.append((columns[spare], target, detour, spare))
        jobs.append((source, target, direct, spare))
        if detour:
            jobs.append((source, columns[spare], detour, spare))
    return moves
