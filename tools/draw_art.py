"""Draw firmware/art/cards240.txt and cards320.txt: `python tools/draw_art.py`.

Shapes are paths in a 100 x 100 box. M moves, L draws a line, Q and C draw Bezier curves, as in
SVG; `O x y rx ry` is an ellipse. Only exactly rounded arithmetic is used, so that every machine
writes the same bytes. The tile map is in firmware/art/README.md.
"""

import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

Point = tuple[float, float]
Box = tuple[int, int, int, int]  # x, y, width, height
Samples = set[tuple[int, int]]
Picture = list[list[str]]

ART = Path(__file__).resolve().parent.parent / "firmware" / "art"
CLEAR, MID, PAPER, INK = "0-.#"
TILE_HEIGHT = 17
FINE = 8  # samples along one side of a pixel
INK_COVER, MID_COVER = 0.58, 0.24
CURVE_STEPS = 16

# Centre lines, followed by a pen.
GLYPHS = {
    "0": "M50 0 Q100 0 100 35 L100 65 Q100 100 50 100 Q0 100 0 65 L0 35 Q0 0 50 0",
    "1": "M0 15 L100 0 L100 100",
    "2": "M0 20 Q10 0 50 0 Q100 0 100 28 Q100 48 55 62 Q0 80 0 100 L100 100",
    "3": "M0 12 Q15 0 50 0 Q100 0 100 22 Q100 48 40 48 Q100 48 100 72 Q100 100 50 100 Q15 100 0 88",
    "4": "M82 100 L82 0 L70 0 L0 62 L0 72 L100 72",
    "5": "M90 0 L12 0 L0 42 L50 42 Q100 42 100 70 Q100 100 50 100 Q15 100 0 88",
    "6": "M85 0 L60 0 Q0 0 0 52 L0 70 Q0 100 50 100 Q100 100 100 70 Q100 42 50 42 Q20 42 0 58",
    "7": "M0 0 L100 0 Q42 48 32 100",
    "8": "M50 48 Q0 48 0 22 Q0 0 50 0 Q100 0 100 22 Q100 48 50 48 "
    "Q0 48 0 72 Q0 100 50 100 Q100 100 100 72 Q100 48 50 48",
    "9": "M15 100 L40 100 Q100 100 100 48 L100 30 Q100 0 50 0 Q0 0 0 30 Q0 58 50 58 Q80 58 100 42",
    "A": "M0 100 L44 0 L56 0 L100 100 M16 72 L84 72",
    "J": "M45 0 L88 0 L88 70 Q88 100 45 100 Q0 100 0 72",
    "Q": "M50 0 Q100 0 100 38 L100 50 Q100 90 50 90 Q0 90 0 50 L0 38 Q0 0 50 0 "
    "M58 68 L92 100 L112 100",
    "K": "M0 0 L0 100 M95 0 L0 60 M35 42 L100 100",
}
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")

# Left halves, filled and mirrored.
SUITS = (
    "O50 21 21 21 O20 60 20 20 M50 30 L44 30 L44 54 L30 54 L30 64 L45 64 Q45 90 30 100 L50 100",
    "M50 -4 Q32 28 3 50 Q32 72 50 104",
    "M50 28 C40 -12 0 -6 0 32 C0 58 34 76 50 104",
    "M50 -3 C36 22 0 38 0 62 C0 86 34 88 45 70 Q44 92 30 100 L50 100",
)
# The jack's feathered cap, which is drawn whole.
CAP = "M16 79 Q20 44 38 30 Q48 26 52 40 Q66 58 76 79 M0 86 L86 86 Q84 100 72 100 L22 100 Q8 98 0 86"
FEATHER = "M62 52 Q56 6 100 0 Q98 42 68 50 L66 60"
# Left halves of the queen's tiara and the king's crown: the ink, then the jewels set into it.
CROWNS = (
    (
        "M50 14 Q46 52 38 58 Q32 50 28 28 Q28 56 22 62 Q14 58 7 46 L22 79 L50 79 "
        "O50 10 7 10 O27 22 6 8 O6 40 6 8 M50 86 L24 86 Q20 93 24 100 L50 100",
        "",
    ),
    (
        "M50 0 L45 0 L45 8 L37 8 L37 21 L45 21 L45 30 Q40 52 29 54 Q18 44 2 20 L0 24 L11 79 L50 79 "
        "M50 86 L12 86 L12 100 L50 100",
        "O50 61 8 11",
    ),
)

# The left end of each row of a corner, from the card's edge inwards; the last pixel repeats.
TOP_CORNER = ("00-", "0-.", "-.")
BOTTOM_CORNER = ("00-.", "0.", "-.")
OUTLINE_CORNER = ("00-", "0--.", "--.")


class Size(NamedTuple):
    """Where things lie on a card of one screen; a span is (x, width)."""

    tile_width: int
    pen: Point
    rank: tuple[int, int]
    one: tuple[int, int]
    zero: tuple[int, int]
    suit: tuple[int, int]


# By screen width: the normal size, then the compact one.
SIZES = {
    240: (
        Size(13, pen=(2, 2), rank=(2, 9), one=(2, 3), zero=(6, 6), suit=(13, 11)),
        Size(13, pen=(2, 1.2), rank=(2, 8), one=(2, 3), zero=(6, 6), suit=(14, 9)),
    ),
    320: (
        Size(18, pen=(3, 2), rank=(3, 11), one=(2, 4), zero=(8, 9), suit=(19, 13)),
        Size(18, pen=(3, 1.2), rank=(3, 10), one=(2, 4), zero=(8, 9), suit=(20, 11)),
    ),
}


def bezier(points: list[Point], t: float) -> Point:
    while len(points) > 1:
        points = [(x + (u - x) * t, y + (v - y) * t) for (x, y), (u, v) in pairwise(points)]
    return points[0]


def flatten(path: str, place: Callable[[float, float], Point]) -> list[list[Point]]:
    """The path's figures as chains of points, in samples; `place` maps the box to pixels."""
    figures: list[list[Point]] = []
    for command, arguments in re.findall(r"([MLQCO])([^MLQCO]*)", path):
        numbers = [float(number) for number in arguments.split()]
        if command == "O":
            x, y, rx, ry = numbers
            top, bottom, bulge = y - ry, y + ry, rx * 4 / 3
            right = f"C{x + bulge} {top} {x + bulge} {bottom} {x} {bottom}"
            left = f"C{x - bulge} {bottom} {x - bulge} {top} {x} {top}"
            figures += flatten(f"M{x} {top} {right} {left}", place)
            continue
        placed = map(place, numbers[::2], numbers[1::2])
        points = [(x * FINE, y * FINE) for x, y in placed]
        if command == "M":
            figures.append(points)
        else:
            curve = [figures[-1][-1], *points]
            figures[-1] += [bezier(curve, (i + 1) / CURVE_STEPS) for i in range(CURVE_STEPS)]
    return figures


def filled(path: str, box: Box) -> Samples:
    left, top, width, height = box
    samples: Samples = set()
    for figure in flatten(path, lambda x, y: (left + x * width / 100, top + y * height / 100)):
        for row in range(top * FINE, (top + height) * FINE):
            level = row + 0.5
            crossings = sorted(
                round(x + (u - x) * (level - y) / (v - y))
                for (x, y), (u, v) in pairwise([*figure, figure[0]])
                if (y < level) != (v < level)
            )
            for start, end in zip(crossings[::2], crossings[1::2], strict=True):
                samples.update((column, row) for column in range(start, end))
    return samples


def mirrored(path: str, box: Box) -> Samples:
    """Fill each figure of the path, and its mirror image."""
    left, _, width, _ = box
    samples = filled(path, box)
    return samples | {((2 * left + width) * FINE - 1 - x, y) for x, y in samples}


def stroked(name: str, box: Box, pen: Point) -> Samples:
    """Follow a glyph with a pen, its points moved onto the pixel grid to keep stems sharp."""
    left, top, width, height = box

    def snap(percent: float, length: int, thickness: float) -> float:
        room = length - thickness
        return (room if percent == 100 else round(percent * room / 100)) + thickness / 2

    def place(x: float, y: float) -> Point:
        return left + snap(x, width, pen[0]), top + snap(y, height, pen[1])

    def reach(offset: int, thickness: float) -> float:
        share = abs(offset + 0.5) * 2 / (thickness * FINE)
        return share * share * share  # between a round and a square nib

    near = range(-2 * FINE, 2 * FINE)
    nib = [(x, y) for x in near for y in near if reach(x, pen[0]) + reach(y, pen[1]) <= 1]
    centres = {
        (round(x), round(y))
        for figure in flatten(GLYPHS[name], place)
        for start, end in pairwise(figure)
        for x, y in (bezier([start, end], step / 4) for step in range(5))
    }
    return {(x + dx, y + dy) for x, y in centres for dx, dy in nib}


def paint(picture: Picture, samples: Samples, tone: str = INK, fringe: str = MID) -> Picture:
    for (x, y), count in Counter((x // FINE, y // FINE) for x, y in samples).items():
        if count >= INK_COVER * FINE * FINE:
            picture[y][x] = tone
        elif count >= MID_COVER * FINE * FINE:
            picture[y][x] = fringe
    return picture


def blank(size: Size) -> Picture:
    return [[CLEAR] * 2 * size.tile_width for _ in range(TILE_HEIGHT)]


def half_card(size: Size, corner: tuple[str, ...], side: str = PAPER) -> Picture:
    """A top half; reversed, it is a bottom half."""
    ends = [*corner, *[side + PAPER] * (TILE_HEIGHT - len(corner))]
    lefts = [end.ljust(size.tile_width, end[-1]) for end in ends]
    return [list(left + left[-2::-1] + CLEAR) for left in lefts]


def stub(size: Size, bottom: Picture) -> Picture:
    return bottom[-3:] + blank(size)[3:]


def halves(picture: Picture) -> list[Picture]:
    middle = len(picture[0]) // 2
    return [[row[:middle] for row in picture], [row[middle:] for row in picture]]


def index_tiles(size: Size, height: int) -> list[Picture]:
    """Thirteen ranks and four suits."""
    tiles = []
    for rank in RANKS:
        parts = [("1", size.one), ("0", size.zero)] if rank == "10" else [(rank, size.rank)]
        top = half_card(size, TOP_CORNER)
        for glyph, (x, width) in parts:
            paint(top, stroked(glyph, (x, 2, width, height), size.pen))
        tiles.append(halves(top)[0])
    x, width = size.suit
    for suit in SUITS:
        top = paint(half_card(size, TOP_CORNER), mirrored(suit, (x, 2, width, height)))
        tiles.append(halves(top)[1])
    return tiles


def bottom_tiles(size: Size) -> list[Picture]:
    def centred(width: int, height: int) -> Box:
        return size.tile_width - 1 - width // 2, 0, width, height

    def bottom() -> Picture:
        return half_card(size, BOTTOM_CORNER)[::-1]

    tiles = []
    for suit in SUITS:
        tiles += halves(paint(bottom(), mirrored(suit, centred(15, 15))))
    box = centred(size.suit[1] * 2 - 3, 14)
    tiles += halves(paint(bottom(), filled(CAP, box) | filled(FEATHER, box)))
    for ink, jewels in CROWNS:
        picture = paint(bottom(), mirrored(jewels, box), MID)
        tiles += halves(paint(picture, mirrored(ink, box) - mirrored(jewels, box)))
    return [*tiles, *halves(stub(size, bottom()))]


def empty_place_tiles(size: Size) -> list[Picture]:
    def outline() -> Picture:
        return half_card(size, OUTLINE_CORNER, MID)

    bottom = outline()[::-1]
    tiles = halves(outline()) + halves(bottom) + halves(stub(size, bottom))
    x, width = size.suit
    box = (x, 5, width - 2, 11)
    tiles += [halves(paint(outline(), mirrored(suit, box)))[1] for suit in SUITS]
    ace = stroked("A", (size.rank[0] + 1, 5, size.rank[1], 11), size.pen)
    return [*tiles, halves(paint(outline(), ace))[0]]


def closed_cell(size: Size) -> list[Picture]:
    """The top and bottom pairs of an empty place, hatched."""
    top = half_card(size, OUTLINE_CORNER, MID)
    picture = top + half_card(size, OUTLINE_CORNER, MID)[::-1]
    for y, row in enumerate(picture):
        for x, tone in enumerate(row):
            if tone == PAPER and (x + y) % 7 < 2:
                row[x] = INK
    return halves(picture[:TILE_HEIGHT]) + halves(picture[TILE_HEIGHT:])


def sheet(size: Size, compact: Size) -> str:
    tiles = index_tiles(size, 12) + index_tiles(compact, 8)
    closed = closed_cell(size)
    tiles += bottom_tiles(size) + closed[:1] + empty_place_tiles(size) + closed[1:]
    return "".join("".join("".join(tile[y]) for tile in tiles) + "\n" for y in range(TILE_HEIGHT))


if __name__ == "__main__":
    for screen_width, sizes in SIZES.items():
        (ART / f"cards{screen_width}.txt").write_bytes(sheet(*sizes).encode("ascii"))
