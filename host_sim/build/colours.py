"""Every colour of the game. They reach the firmware in the pixel file."""

_FELT, _DARK, _YELLOW = 0x0B5D36, 0x06301C, 0xFFD400
_WHITE, _GOLD, _PALE, _GREEN, _CORAL = 0xFFFFFF, 0xFFDC50, 0x9CD4B0, 0x6CF07C, 0xFF7A6B

# A paper and an ink, in the order of firmware.draw.tones.
TONES = (
    *((_FELT, ink) for ink in (_WHITE, _GOLD, _PALE, 0xCFE8D6, _GREEN, _CORAL, _YELLOW)),
    *((_DARK, ink) for ink in (_WHITE, _GOLD, _PALE, 0x4A7A5E, _GREEN, _CORAL)),
    (_YELLOW, _DARK),
    (_YELLOW, 0x9C8418),
    (0x000000, _WHITE),
)

# For each tint: a card's paper, and an empty place's edge, felt and ink.
_TINTS = (
    (0xFFFBF0, (0x2E8557, 0x09502E, 0x4FA877)),
    (0xFFE45C, (0xFFE45C, 0xC8A410, _WHITE)),
    (0xFFC4F2, (0xFFC4F2, 0xB02C98, _WHITE)),
    (0x9CF59C, (0x9CF59C, 0x2C9C4C, _WHITE)),
)
_PAPER = _TINTS[0][0]

# The colours of the art's three indexes, in the order of firmware.draw.art's palettes.
PALETTES = (
    *(
        palette
        for paper, place in _TINTS
        for palette in ((0xB4B3B2, paper, 0x14161F), (0xF0B0AA, paper, 0xCC1122), place)
    ),
    # In four colours, warm suits stay warm and cool ones cool: colour-blind eyes keep that.
    (0xAABDE4, _PAPER, 0x1247C4),
    (0xF7C398, _PAPER, 0xE05A00),
    # For the cursor, held cards, a destination and a hint.
    *((0x10241A, _WHITE, frame) for frame in (_YELLOW, 0xFF7A1A, 0xFF38D8, 0x18B8FF)),
)
