"""Checks on what is drawn, made from the displayio tree and from pixels."""

import copy
import functools
import itertools
from collections import namedtuple

import displayio

from engine.position import cards
from engine.rules import capacity
from firmware.saves import state
from firmware.table.art import Art
from firmware.table.captions import Captions
from firmware.table.marks import Marks
from firmware.table.view import View
from host_sim.display import Display

Placed = namedtuple("Placed", "sprite x y scale")
Box = namedtuple("Box", "left top right bottom")


def visible(layer, x=0, y=0, scale=1):
    """Each visible TileGrid, lowest first, in the screen's pixels."""
    if layer.hidden:
        return
    x, y = x + layer.x * scale, y + layer.y * scale
    if isinstance(layer, displayio.TileGrid):
        yield Placed(layer, x, y, scale)
        return
    # A label's own `scale` is that of the group inside it.
    own_scale = displayio.Group.scale.fget(layer)
    for child in layer:
        yield from visible(child, x, y, scale * own_scale)


def scene(layers):
    """All that decides the picture, but for the order of the layers."""
    described, palettes = [], {}
    for sprite, x, y, scale in layers:
        tiles, shader = list(sprite._tiles[:4]), sprite.pixel_shader
        if id(shader) not in palettes:
            palettes[id(shader)] = [shader[index] for index in range(len(shader))]
        # The last colour of a verdict that is not shown does not matter.
        colours = palettes[id(shader)][: 3 if tiles[:2] == [50, 50] else 4]
        glyph = id(sprite.bitmap) if _is_text(sprite) else sprite.bitmap.width
        described.append((x, y, scale, tiles, colours, glyph))
    return sorted(described)


@functools.lru_cache(maxsize=1)
def _cards_drawn_once(width, height, four_colours, position):
    art = Art(width, height)
    art.colour_suits(four_colours)
    return Display(width, height), View(art, bytearray(position))


def fresh_drawing(app):
    """A display on which the settled table has been drawn once from the app's state."""
    size = app.device.display.width, app.device.display.height
    four_colours = app.state.settings[state.FOUR_COLOURS] == 1
    display, view = _cards_drawn_once(*size, four_colours, bytes(app.game.position))
    for layer in (view.under, view.over):
        while len(layer):
            layer.pop()
    view.captions, view.marks = Captions(view), Marks(view)
    table = copy.copy(app.table)
    table.view = view
    view.marks.panel.show_limit(capacity(app.game.position))
    table.draw_marks()
    view.marks.panel.show_verdict(app.table.view.marks.panel._verdict)
    view.captions.say(app.message, True)
    table.draw_captions(0)
    while view.captions._page != app.table.view.captions._page:
        table.draw_captions(60_000)
    display.root_group = view.group
    return display


def assert_fresh(app, pixels=True):
    """The table looks as if it had just been drawn from nothing."""
    fresh = fresh_drawing(app)
    layers = list(visible(app.table.view.group))
    shown, expected = scene(layers), scene(visible(fresh.root_group))
    assert shown == expected, [
        item for item in shown + expected if (item in shown) != (item in expected)
    ]
    order = {id(placed.sprite): rank for rank, placed in enumerate(layers)}
    for pile in range(16):
        ranks = [order[id(app.table.view.sprites[card])] for card in cards(app.game.position, pile)]
        assert ranks == sorted(ranks)
    if pixels:
        assert app.device.display.image().tobytes() == fresh.whole_image().tobytes()


def assert_text_is_clear(app):
    """No ink of any text lies off the screen, on a card, on other text or across the footer."""
    display = app.device.display
    placed = list(visible(display.root_group))
    texts = [box for item in placed if _is_text(item.sprite) and (box := _ink(item))]
    suits = app.art._suits
    card_boxes = [_card_box(app, item) for item in placed if item.sprite.pixel_shader in suits]
    where = f"{app.screen.name}: {app.message!r}"
    for box in texts:
        assert 0 <= box.left and box.right <= display.width, where
        assert 0 <= box.top and box.bottom <= display.height, where
        assert not any(_overlap(box, card) for card in card_boxes), where
        if app.screen is not app.table:
            assert not box.top < app.screen.bottom * app.screen.scale < box.bottom, where
    assert not any(_overlap(*pair) for pair in itertools.combinations(texts, 2)), where


def _is_text(sprite):
    return sprite.tile_height == 12 and len(sprite.pixel_shader) == 2


def _ink(placed):
    bitmap = placed.sprite.bitmap
    dots = [(x, y) for x in range(bitmap.width) for y in range(bitmap.height) if bitmap[x, y]]
    if not dots:
        return None
    across, down = zip(*dots, strict=True)
    return Box(
        placed.x + min(across) * placed.scale,
        placed.y + min(down) * placed.scale,
        placed.x + (max(across) + 1) * placed.scale,
        placed.y + (max(down) + 1) * placed.scale,
    )


def _card_box(app, placed):
    layout = app.art.layout
    height = layout.stub_height if placed.sprite[2] == 48 else 2 * layout.tile_height
    return Box(placed.x, placed.y, placed.x + 2 * layout.tile_width - 1, placed.y + height)


def _overlap(one, other):
    across = one.left < other.right and other.left < one.right
    return across and one.top < other.bottom and other.top < one.bottom
