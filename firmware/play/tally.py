"""How games count: the statistics, the journey's stars, and the list of the last ten games."""

from struct import pack

from engine import const
from engine.rules import can_finish, is_won
from firmware.saves import state as saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.saves.state import State

# One of State.recent, newest first: the deal's lowest 32 bits; then its top bit, its cells << 1
# and its result << 4; then counted moves, par and step.
RECENT = "<IBHBB"
RECENT_SIZE = const(9)

STEPS = const(100)  # of the journey

# Results. 0 is a game not yet played.
LEFT = const(1)
HELPED = const(2)
UNAIDED = const(3)


def under_way(state: "State") -> bool:
    """Whether leaving the saved game would lose moves, count as a loss, or wipe out help."""
    position = state.game.position
    if state.win_counted and (state.one_try or is_won(position)):
        return False
    begun = state.one_try or state.game.history.size or state.play_counted or state.helped
    return bool(begun) and not is_won(position) and not can_finish(position)


def earned(state: "State") -> int:
    """A won game's stars, a bit each: for the win, for no help, and for par without help."""
    at_par = state.final_moves <= state.par < saved.NO_PAR
    return 1 if state.helped else 7 if at_par else 3


def stars(state: "State", index: int) -> int:
    """The stars that a step of the journey has earned so far, as `earned` gives them."""
    return state.stars[index - 1 >> 1] >> 4 * (index - 1 & 1) & 7


def star_counts(state: "State") -> bytes:
    """For each step."""
    return bytes([b"\0\1\1\2\1\2\2\3"[pair >> at & 7] for pair in state.stars for at in (0, 4)])


def all_stars(state: "State") -> int:
    return sum(star_counts(state))


def ended(state: "State") -> int:
    """How many games were won or left. One that is under way is not yet a loss."""
    return state.statistics[saved.PLAYED] - (state.play_counted and not state.win_counted)


def win(state: "State", grade: int) -> None:
    """Score the game, once and for all."""
    game, totals = state.game, state.statistics
    state.win_counted = True
    state.final_moves = game.moves - state.free_moves
    if state.stage:
        state.stars[state.stage - 1 >> 1] |= earned(state) << 4 * (state.stage - 1 & 1)
    if not state.play_counted:
        return  # A position from a file stays out of the statistics.
    totals[saved.WON] += 1
    end(state, grade, HELPED if state.helped else UNAIDED)
    if not state.helped:
        totals[saved.WON_WITHOUT_HELP] += 1
        if game.cells == 4:
            for index, value in (
                (saved.BEST_SECONDS, state.seconds or 1),
                (saved.FEWEST_MOVES, game.moves),
            ):
                totals[index] = min(totals[index] or value, value)


def lose(state: "State", grade: int) -> None:
    """One try is lost even if it was left before its first move."""
    state.statistics[saved.PLAYED] += not state.play_counted
    state.play_counted = state.win_counted = True
    end(state, grade, LEFT)


def reset(state: "State") -> None:
    """Forget the statistics. The journey keeps its stars, and the puzzles their level."""
    for index in range(saved.TRIES_DEALT):
        state.statistics[index] = 0
    state.recent[:] = bytes(len(state.recent))
    # An unfinished game counts afresh from its next move, so wins never exceed games.
    state.play_counted = state.play_counted and state.win_counted


def end(state: "State", grade: int, value: int) -> None:
    """Note a counted game's result."""
    game, totals = state.game, state.statistics
    # The best of each streak is kept just after it.
    streaks = [(saved.STREAK, value != LEFT), (saved.UNAIDED_STREAK, value == UNAIDED)]
    if state.one_try:
        streaks.append((saved.TRY_STREAK, value != LEFT))
    for index, goes_on in streaks:
        totals[index] = totals[index] + 1 if goes_on else 0
        totals[index + 1] = max(totals[index + 1], totals[index])
    if 0 <= grade < 4:
        totals[saved.ENDED_BY_GRADE + grade] += 1
        totals[saved.WON_BY_GRADE + grade] += value != LEFT
    high, low = divmod(game.deal or 0, 1 << 32)
    flags = high | game.cells << 1 | value << 4
    entry = pack(
        RECENT, low, flags, min(game.moves - state.free_moves, 9999), state.par, state.stage
    )
    state.recent[:] = entry + bytes(state.recent[:-RECENT_SIZE])
