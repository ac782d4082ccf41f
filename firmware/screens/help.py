"""The list of help topics, which is the first section of help.txt."""

from firmware.loader import load, section
from firmware.screens.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.stage import Stage

LEADS_TO = ("adafruit_display_text",)


def create(stage: "Stage") -> Page:
    # Its longest function needs a long gap of heap, which building the page would split.
    load(*LEADS_TO)
    title, *topics = section("screens/help.txt", 1)
    page = Page(stage, "help", title)
    items = [(topic, stage.open, "reader", index + 2) for index, topic in enumerate(topics)]
    page.offer([("Learn by playing", stage.start, "lesson")] + items, 2)  # type: ignore[operator]
    return page
