"""The effort of a search. One that fails leaves its effort in the history, as the verdict."""

from engine import const

GLANCE = const(3)
BACKGROUND = const(4)
ASKED = const(5)

# Advisor.job: what the solver is working on. 0 is nothing that still matters.
POSITION = const(1)
PAR = const(2)
STUDY = const(3)
