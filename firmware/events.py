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
# From the Tab key and the wheel.
NEXT = const(14)
PREVIOUS = const(15)

POINTER_DOWN = const(16)
POINTER_MOVE = const(17)
POINTER_UP = const(18)

# From a desktop's keyboard.
ERASE = const(19)
DIGIT = const(20)  # plus the digit

HELD_BRIEFLY = const(30)  # Select: too long for a hint, and too short for a redo

# A device's clock wraps: the time between two readings is their difference and this mask.
TICKS_MASK = const(0x1FFFFFFF)


def code(event: int) -> int:
    return event & RELEASED - 1


def point(event: int) -> tuple[int, int]:
    """Where a pointer event happened."""
    return event >> 8 & 1023, event >> 18


def is_arrow(intent: int) -> bool:
    return intent <= RIGHT


def is_sideways(intent: int) -> bool:
    return intent == LEFT or intent == RIGHT


def is_button(intent: int) -> bool:
    return intent <= SELECT


def is_back(intent: int) -> bool:
    return intent == B or intent == CANCEL


def is_tool(intent: int) -> bool:
    """Whether the simulator's toolbar has it."""
    return UNDO <= intent <= NEW_GAME


def is_pointer(event: int) -> bool:
    return POINTER_DOWN <= code(event) <= POINTER_UP


def step(intent: int) -> int:
    """1 for Right or Down, and -1 for Left or Up."""
    return 1 if intent == RIGHT or intent == DOWN else -1
