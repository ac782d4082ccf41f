"""The effort of a search. One that fails leaves its effort in the history, as the verdict."""

from engine import const

GLANCE = const(3)
BACKGROUND = const(4)
ASKED = const(5)
