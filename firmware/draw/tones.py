"""The colours of text and of what lies behind it."""

from engine import const

# Tones. The first three are on felt, and the next three on the dark of bars and panels.
WHITE = const(0)
GOLD = const(1)
PALE = const(2)
PANEL = const(3)
TITLE = const(4)
FOOTER = const(5)
FOCUS = const(6)

FELT = const(0x0B5D36)
DARK = const(0x06301C)
