"""Input events, as small integers that need no allocation.

 27 .. 18  17 ... 8      5     4 .. 0
[    y    ][    x    ][released][ code ]      x and y: pointer events only
"""

from engine import const

NONE = const(-1)

# Buttons. A device reports the press, and later the same code with RELEASED.
UP = const(0)
DOWN = const(1)
LEFT = const(2)
RIGHT = const(3)
A = const(4)
B = const(5)
START = const(6)
SELECT = const(7)
RELEASED = const(32)

# Intents that a toolbar or a keyboard can give directly. They have no release.
UNDO = const(8)
REDO = const(9)
HINT = const(10)
MENU = const(11)
NEW_GAME = const(12)
CANCEL = const(13)
NEXT = const(14)
PREVIOUS = const(15)

POINTER_DOWN = const(16)
POINTER_MOVE = const(17)
POINTER_UP = const(18)

# From a desktop's keyboard and wheel.
ERASE = const(19)
DIGIT = const(20)  # plus the digit
SCROLL_UP = const(30)
SCROLL_DOWN = const(31)

# A device's clock wraps: the time between two readings is their difference and this mask.
TICKS_MASK = const(0x1FFFFFFF)
