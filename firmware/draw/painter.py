"""The painter holds all that is needed to draw, and fits text to the board and its screen.

It cuts text up as bytes: for each new `str`, CircuitPython searches all its names, in 0.35 ms.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.device import Device
    from firmware.draw.art import Art
    from firmware.draw.canvas import Canvas, Parts
    from firmware.draw.font import Font
    from firmware.draw.layout import Layout


class Painter:
    is_tight = False  # whether start-up found the heap unusually small

    def __init__(
        self, device: "Device", layout: "Layout", font: "Font", art: "Art", canvas: "Canvas"
    ) -> None:
        self.layout = layout
        self.font = font
        self.art = art
        self.canvas = canvas
        self.device = device

    def spell(self, text: str) -> str:
        """Put the board's own words in place of [A], [B], [Start], [Select], [Restart], [Wake].

        Of {this|that}, a board with a Select button gets this, and one without gets that.
        """
        names = self.device.button_names
        while "{" in text:
            before, _, rest = text.partition("{")
            choices, _, after = rest.partition("}")
            text = before + choices.split("|")[len(names) < 4] + after
        if "[" in text:
            for mark, name in zip(("[A]", "[B]", "[Start]", "[Select]"), names):
                text = text.replace(mark, name)
            wake = "press any button" if self.device.wakes_by_button else self.device.restart
            text = text.replace("[Restart]", self.device.restart).replace("[Wake]", wake)
        return text

    def lay_out(self, text: str, left: int, right: int) -> "Parts":
        """Where each part of a line begins, and its letters.

        Tabs divide it: the first part goes left, the last right, and others are centred between.
        """
        margin = 2 * self.layout.scale
        if "\t" not in text:
            return ((left + margin, text.encode()),) if text else ()
        room = right - left - 2 * margin + 1  # a letter ends in a blank pixel
        parts = text.encode().split(b"\t")
        placed: Parts = ()
        for index, part in enumerate(parts):
            if part:
                x = index and (room - self.font.span(part)) * index // (len(parts) - 1)
                placed += ((left + margin + x, part),)
        return placed

    def wrap(self, text: str, width: int, count: int) -> list[str]:
        """Lines for a label, broken between sentences if that needs no more than `count`."""
        span, letters = self.font.span, text.encode()
        room = width - 4 * self.layout.scale + 1
        if span(letters) <= room:
            return [text]
        lines = [b""]
        used, space = 0, span(b" ")
        for sentence in letters.replace(b". ", b".\n").replace(b": ", b":\n").split(b"\n"):
            size = span(sentence)
            is_whole = count and size <= room
            for part in (sentence,) if is_whole else sentence.split():
                size = size if is_whole else span(part)
                if used and used + space + size > room:
                    lines.append(b"")
                    used = 0
                lines[-1] += b" " + part if used else part
                used += space + size if used else size
        if count and len(lines) > count:
            return self.wrap(text, width, 0)
        return [line.decode() for line in lines]
