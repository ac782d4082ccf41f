"""A tone is a paper and an ink, for text. host_sim.build.colours has their values."""

from engine import const

# On the felt.
WHITE = const(0)
GOLD = const(1)
PALE = const(2)
VERDICT = const(3)  # plus one of engine.history's four

# On the dark of bars and panels.
PANEL = const(7)
TITLE = const(8)
FOOTER = const(9)
GREYED = const(10)
GOOD = const(11)
BAD = const(12)

# On yellow.
FOCUS = const(13)
GREYED_FOCUS = const(14)

BLACK = const(15)  # of a screen that should look off
