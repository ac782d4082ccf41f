"""All that outlives a power cut: the game, how it counts, settings and statistics."""

from array import array

from engine import const
from engine.game import Game
from engine.rules import is_won

# Indexes into State.settings.
AUTOPLAY = const(0)
GUIDE = const(1)
WINNABLE_MARK = const(2)
WINNABLE_DEALS = const(3)
FOUR_COLOURS = const(4)
SPEED = const(5)  # 0 no animation, 1 slow, 2 normal, 3 fast
CLOCK = const(6)
BRIGHTNESS = const(7)  # 0 to 4
SOUND = const(8)
DIM = const(9)  # 0 to 3: after 1, 2, 5 or 10 minutes
GRADE = const(10)  # of new games: 0 easy to 3 expert
CELLS = const(11)  # of new games

DEFAULT_SETTINGS = b"\1\0\1\1\0\2\1\3\0\0\0\4"
SETTING_CHOICES = b"\2\2\2\2\2\4\2\5\2\4\4\5"

# Indexes into State.statistics. The best time and fewest moves are 0 until there is one.
PLAYED = const(0)
WON = const(1)
WON_WITHOUT_HELP = const(2)
STREAK = const(3)
BEST_STREAK = const(4)
BEST_SECONDS = const(5)
FEWEST_MOVES = const(6)
UNAIDED_STREAK = const(7)
BEST_UNAIDED_STREAK = const(8)
ENDED_BY_GRADE = const(9)  # four counts of games won or left
WON_BY_GRADE = const(13)  # four counts
STATISTICS = const(17)

NO_PAR = const(255)  # The solver found no line from the start.


class State:
    def __init__(self) -> None:
        self.game = Game()
        self.settings = bytearray(DEFAULT_SETTINGS)
        self.statistics = array("I", bytearray(4 * STATISTICS))
        self.stars = bytearray(50)  # four bits for each deal of the journey
        self.recent = bytearray(90)  # the last ten games, as firmware.play.tally writes them
        self.seconds = 0
        self.par = 0  # 0 until it is known
        self.stage = 0  # the game's place in the journey, from 1; or 0
        self.numbered = False  # whether the player asked for this deal by its number
        self.helped = False
        self.play_counted = False
        self.win_counted = False

    @property
    def under_way(self) -> bool:
        """Whether leaving this game would lose moves, or count as a loss."""
        if is_won(self.game.position):
            return False
        return self.game.history.size > 0 or (self.play_counted and not self.win_counted)

    def begin(self, start: int | bytearray) -> None:
        """Leave this game for a deal, or for a position, which does not count."""
        self.game.begin(start)
        if self.play_counted and not self.win_counted:
            self.statistics[STREAK] = 0
        self.seconds = 0
        self.helped = self.play_counted = self.win_counted = False

    def count(self) -> None:
        """Bring the statistics up to date after a move."""
        game, totals = self.game, self.statistics
        if game.deal is None or self.win_counted:
            return
        if not self.play_counted:
            self.play_counted = True
            totals[PLAYED] += 1
        if is_won(game.position):
            self.win_counted = True
            totals[WON] += 1
            totals[STREAK] += 1
            totals[BEST_STREAK] = max(totals[BEST_STREAK], totals[STREAK])
            # Records are the player's own: Show me would set ones that nobody could beat.
            if not self.helped:
                totals[WON_WITHOUT_HELP] += 1
                totals[BEST_SECONDS] = min(totals[BEST_SECONDS] or self.seconds, self.seconds) or 1
                totals[FEWEST_MOVES] = min(totals[FEWEST_MOVES] or game.moves, game.moves)

    def reset_statistics(self) -> None:
        self.statistics = array("I", bytearray(4 * STATISTICS))
        # An unfinished game counts afresh from its next move, so wins never exceed games.
        self.play_counted = self.win_counted
