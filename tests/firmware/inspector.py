"""Checks on what is drawn, made from the displayio tree and from pixels."""

import copy
import itertools
import re
from collections import namedtuple

import displayio
from PIL import Image, ImageChops

from engine.position import cards
from firmware.saves import state
from firmware.table.screen import Table
from firmware.table.view import View
from host_sim.simulator.display import Display
from tests.firmware.lettering import font, letters, spell

Placed = namedtuple("Placed", "sprite x y scale")
Box = namedtuple("Box", "left top right bottom")

_STUBS = 48, 55  # tiles of the card sheet
_MOST_PAGES = 30
_COUNTERS = re.compile(r"(#\d+ )?([A-Z][a-z]+ )?\d+ (moves?|/ par \d+|/ \d+)( \d+:\d\d)?")


def visible(layer, x=0, y=0, scale=1):
    """Each visible TileGrid, lowest first, in the screen's pixels."""
    if layer.hidden:
        return
    x, y = x + layer.x * scale, y + layer.y * scale
    if isinstance(layer, displayio.TileGrid):
        yield Placed(layer, x, y, scale)
        return
    for child in layer._layers:
        yield from visible(child, x, y, scale * layer.scale)


def scene(layers):
    """All that decides the picture, but for the order of the layers."""
    described, palettes = [], {}
    for sprite, x, y, scale in layers:
        shader, bitmap = sprite.pixel_shader, sprite.bitmap
        if id(shader) not in palettes:
            palettes[id(shader)] = list(shader)
        content = bytes(bitmap._data) if len(shader) == 2 else b"%d" % id(bitmap)
        described.append((x, y, scale, list(sprite._tiles[:4]), palettes[id(shader)], content))
    return sorted(described)


def _fresh_table(app):
    """A second table, with strips of its own, drawn once from the app's state."""
    stage, table = copy.copy(app.stage), app.stage.table
    stage.painter = painter = copy.copy(stage.painter)
    painter.strips = [displayio.Bitmap(old.width, old.height, 2) for old in painter.strips]
    fresh = Table(stage, View(painter))
    fresh.cursor, fresh.mode = table.cursor, copy.copy(table.mode)
    fresh.mode.table = fresh
    fresh.open()
    fresh.say(table.text, True)
    return fresh


def assert_fresh(app, pixels=True):
    """The table looks as if it had just been drawn from nothing."""
    table, play, fresh = app.stage.table, app.play, _fresh_table(app)
    layers = list(visible(app.device.display.root_group))
    shown = scene(layers)
    timed = play.settings[state.CLOCK] and not play.practice
    for page in range(_MOST_PAGES):
        fresh.band.update(page and 60_000, play.state.seconds if timed else -1)
        expected = scene(visible(fresh.group))
        if shown == expected:
            break
    assert shown == expected, (
        read(layers),
        read(list(visible(fresh.group))),
        [item[:4] for item in shown + expected if (item in shown) != (item in expected)],
    )
    order = {id(placed.sprite): rank for rank, placed in enumerate(layers)}
    for pile in range(16):
        ranks = [order[id(table.view.sprites[card])] for card in cards(play.game.position, pile)]
        assert ranks == sorted(ranks)
    if pixels:
        display = Display(app.device.display.width, app.device.display.height)
        display.root_group = fresh.group
        assert app.device.display.image().tobytes() == display.whole_image().tobytes()


def _lines(layers):
    """Each layer with letters, and those of its letters that no opaque strip above it hides."""
    strips = [
        (rank, _box(placed))
        for rank, placed in enumerate(layers)
        if len(shader := placed.sprite.pixel_shader) == 2 and not shader.is_transparent(0)
    ]
    for rank, placed in enumerate(layers):
        above = [box for other, box in strips if other > rank]
        shown = {
            (x, y): glyph
            for (x, y), glyph in letters(placed.sprite.bitmap).items()
            if not _hidden(_ink(placed, x, y, glyph), above)
        }
        if shown:
            yield placed, shown


def _hidden(ink, boxes):
    across = [box for box in boxes if box.left <= ink.left and ink.right <= box.right]
    rows = range(ink.top, ink.bottom)
    return all(any(box.top <= row < box.bottom for box in across) for row in rows)


def read(layers):
    """The lines of text, from the top down."""
    lines = sorted(_lines(layers), key=lambda line: (line[0].y, line[0].x))
    return [spell(shown) for _, shown in lines]


def assert_text_is_clear(app):
    """Every word is on the screen, whole, and off the cards and the other words."""
    display, screen, table = app.device.display, app.screen, app.stage.table
    layers, picture = list(visible(display.root_group)), display.image()
    where = f"{screen.name}: {read(layers)}"
    on_table = {id(placed.sprite) for placed in visible(table.group)}
    card_boxes = [_card_box(app, placed) for placed in layers if placed.sprite.width == 2]
    cascaded = app.play.game.status == "won" and screen.name != "review"
    spans = []
    for placed, shown in _lines(layers):
        if cascaded and id(placed.sprite) in on_table:
            continue  # the cascade lies over the table
        inks = [_ink(placed, x, y, glyph) for (x, y), glyph in shown.items()]
        lefts, tops, rights, bottoms = zip(*inks, strict=True)
        span = Box(min(lefts), min(tops), max(rights), max(bottoms))
        assert 0 <= span.left and span.right <= display.width, where
        assert 0 <= span.top and span.bottom <= display.height, where
        if not screen.overlay or id(placed.sprite) in on_table:
            near = [card for card in card_boxes if _overlap(span, card)]
            assert not any(_overlap(ink, card) for ink in inks for card in near), where
        assert _is_uncovered(picture, placed, shown), f"{spell(shown)!r} is covered on {where}"
        spans.append((span, inks))
    for (one, inks), (other, others) in itertools.combinations(spans, 2):
        if _overlap(one, other):
            assert not any(_overlap(*pair) for pair in itertools.product(inks, others)), where
    _assert_words_are_shown(app, read(layers), where)


def _assert_words_are_shown(app, lines, where):
    screen = app.screen
    labels = [item[0] for item in screen.items if isinstance(item, tuple)]
    words = " ".join([screen.text, *labels]).split()
    assert set("".join(words)) <= {glyph.character for glyph in font(8).values()}, where
    if screen is app.stage.table:
        # Its message turns pages. Its counters must not run into one another.
        assert not lines[-1].startswith("#") or _COUNTERS.fullmatch(lines[-1]), where
    elif screen.name != "review":
        shown = set(" ".join(lines).split())
        # The digits of a dial stand apart.
        missing = [word for word in words if word not in shown]
        assert all(screen.takes_digits and word.isdigit() for word in missing), (missing, where)


def _is_uncovered(picture, placed, shown):
    """Whether the screen has the text's colour, as far as 5 bits show it, at all of its ink."""
    bitmap, colour = placed.sprite.bitmap, placed.sprite.pixel_shader[1]
    mask = Image.new("L", (bitmap.width, bitmap.height))
    for place, glyph in shown.items():
        mask.paste(255, place, glyph.mask)
    mask = mask.resize((mask.width * placed.scale, mask.height * placed.scale), Image.NEAREST)
    part = picture.crop(_box(placed))
    inked = part.copy()
    inked.paste(tuple(colour.to_bytes(3, "big")), mask=mask)
    return all(most < 8 for _, most in ImageChops.difference(part, inked).getextrema())


def _ink(placed, x, y, glyph):
    left, top, right, bottom = glyph.mask.getbbox()
    _, origin_x, origin_y, scale = placed
    return Box(
        origin_x + (x + left) * scale,
        origin_y + (y + top) * scale,
        origin_x + (x + right) * scale,
        origin_y + (y + bottom) * scale,
    )


def _box(placed):
    sprite, x, y, scale = placed
    width, height = sprite.width * sprite.tile_width, sprite.height * sprite.tile_height
    return Box(x, y, x + width * scale, y + height * scale)


def _card_box(app, placed):
    layout, box = app.stage.painter.layout, _box(placed)
    stub = placed.y + layout.tile_height + layout.scale + 1
    return box._replace(
        right=box.right - 1, bottom=stub if placed.sprite[2] in _STUBS else box.bottom
    )


def _overlap(one, other):
    across = one.left < other.right and other.left < one.right
    return across and one.top < other.bottom and other.top < one.bottom
