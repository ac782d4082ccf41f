"""How games count: the statistics, the journey's stars, and the list of the last ten games."""

from struct import pack

from engine import const
from engine.rules import is_won
from firmware.saves import state as saved

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.saves.state import State

# One of State.recent, newest first: the deal's lowest 32 bits; then its top bit, its cells << 1
# and its result << 4; then moves, par and stage.
RECENT = "<IBHBB"
RECENT_SIZE = const(9)

STAGES = const(100)  # of the journey

# Results. 0 is a game not yet played.
LEFT = const(1)
HELPED = const(2)
UNAIDED = const(3)


def earned(state: "State") -> int:
    """A won game's stars, a bit each: for the win, for no help, and for par."""
    at_par = state.game.moves <= state.par < saved.NO_PAR
    return 1 | (0 if state.helped else 2) | (4 if at_par else 0)


def stars(state: "State", index: int) -> int:
    """The stars that a stage of the journey has earned so far, as `earned` gives them."""
    return state.stars[index - 1 >> 1] >> 4 * (index - 1 & 1) & 7


def star_count(state: "State", index: int) -> int:
    return b"\0\1\1\2\1\2\2\3"[stars(state, index)]


def ended(state: "State") -> int:
    """How many games were won or left. One that is under way is not yet a loss."""
    return state.statistics[saved.PLAYED] - (state.play_counted and not state.win_counted)


def count(state: "State", grade: int) -> bool:
    """Bring the statistics up to date after a move. True if it won the game."""
    game, totals = state.game, state.statistics
    won = is_won(game.position)
    if won and state.stage:
        state.stars[state.stage - 1 >> 1] |= earned(state) << 4 * (state.stage - 1 & 1)
    if game.deal is None or state.win_counted:
        return won
    if not state.play_counted:
        state.play_counted = True
        totals[saved.PLAYED] += 1
    if won:
        state.win_counted = True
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
    return won


def reset(state: "State") -> None:
    """Forget the statistics. The journey keeps its stars."""
    for index in range(saved.STATISTICS):
        state.statistics[index] = 0
    state.recent[:] = bytes(len(state.recent))
    # An unfinished game counts afresh from its next move, so wins never exceed games.
    state.play_counted = state.win_counted


def end(state: "State", grade: int, value: int) -> None:
    """Note a counted game's result."""
    game, totals = state.game, state.statistics
    # The best of each streak is kept just after it.
    for index, goes_on in ((saved.STREAK, value != LEFT), (saved.UNAIDED_STREAK, value == UNAIDED)):
        totals[index] = totals[index] + 1 if goes_on else 0
        totals[index + 1] = max(totals[index + 1], totals[index])
    if 0 <= grade < 4:
        totals[saved.ENDED_BY_GRADE + grade] += 1
        totals[saved.WON_BY_GRADE + grade] += value != LEFT
    high, low = divmod(game.deal or 0, 1 << 32)
    flags = high | game.cells << 1 | value << 4
    entry = pack(RECENT, low, flags, min(game.moves, 9999), state.par, state.stage)
    state.recent[:] = entry + bytes(state.recent[:-RECENT_SIZE])
