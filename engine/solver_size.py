"""Apart from the solver, so that its table can be set aside before its code is loaded."""

from engine import const

PROOF_SLOTS = const(3203)
