"""The two ways in which a run ends early. Each carries a sentence for whoever ran it."""

from PIL import Image


class Refusal(Exception):
    """The run cannot begin: a file or a program is missing, or is the wrong one."""


class Failure(Exception):
    """The emulated handheld did something wrong, which the picture may show."""

    def __init__(self, sentence: str, picture: Image.Image | None = None) -> None:
        super().__init__(sentence)
        self.picture = picture
