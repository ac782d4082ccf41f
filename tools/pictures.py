"""Draws every picture of the README and the manual from the firmware: `make pictures`."""

from pathlib import Path

from PIL import Image

from engine.history import decode
from engine.notation import read_position
from engine.position import HOME, top
from firmware import events
from host_sim.simulator.script import Script

ROOT = Path(__file__).parent.parent
PICTURES = ROOT / "docs" / "pictures"
_FRAME_MS = 40
_GAP = 8
_DEAL = 5
_PUZZLE = 44


def _enlarge(image: Image.Image, times: int) -> Image.Image:
    return image.resize((image.width * times, image.height * times), Image.Resampling.NEAREST)


def _save_row(name: str, images: list[Image.Image]) -> None:
    width = sum(image.width + _GAP for image in images) - _GAP
    row = Image.new("RGBA", (width, max(image.height for image in images)))
    left = 0
    for image in images:
        row.paste(image, (left, row.height - image.height))
        left += image.width + _GAP
    row.save(PICTURES / f"{name}.png", optimize=True)


def _after_hints(moves: int, board: str = "pybadge") -> Script:
    return Script(_DEAL, board).do("select settle a " * moves + "settle")


def _win(script: Script) -> Script:
    while script.app.screen.name == "table":
        script.do("select settle a")
    return script.do("wait:600")


def _traveller() -> Script:
    """A player some way into the journey, who has won by the book's lines with the pointer."""
    script = Script(_DEAL)
    for stage in range(1, 26):
        script.app.stage.start("saved_game", 0, None, stage, False)
        script.wait(0)
        if stage % 3 == 0:
            script.do("select settle b")
        script.do("settle")
        script.app.play.state.seconds = 100 + 3 * stage  # as if the player had stopped to think
        while script.app.screen.name == "table" and stage != 22:
            source, target, count = decode(script.app.play.advisor.line()[0])
            script.drag(top(script.game.position, source, count), min(target, HOME))
            script.do("settle")
            if "Finish" in script.table.text:
                script.do("a")
    return script


def _solved() -> Script:
    script = Script(puzzle=_PUZZLE)
    while script.app.screen.name == "table":
        script.do("select select a")
    return script


def draw_play() -> None:
    """The title, a few hints, the end of that game, and the win, all with their real animation."""
    length = _win(_after_hints(0)).game.moves
    frames = [_enlarge(Script().do("settle").image(), 3)] * (1400 // _FRAME_MS)

    def film(milliseconds: int, button: int | None = None) -> None:
        if button is not None:
            script.device.send(button)
            script.device.send(button | events.RELEASED)
        while milliseconds > 0 or script.app.animating:
            script.wait(_FRAME_MS)
            frames.append(_enlarge(script.image(), 3))
            milliseconds -= _FRAME_MS

    for first, count, pause in ((0, 4, 1500), (length - 4, length, 700)):
        script = _after_hints(first)
        film(500)
        while count and script.app.screen.name == "table":
            film(pause, events.SELECT)
            film(250, events.A)
            count -= 1
    film(2200)
    frames[0].save(
        PICTURES / "play.gif", save_all=True, append_images=frames[1:], duration=_FRAME_MS, loop=0
    )


def draw_screens() -> None:
    tallest = read_position((ROOT / "tests" / "cases" / "tallest-column.txt").read_bytes())
    lost = Script(1).do("settle drag:9C:a drag:8S:b drag:TD:c drag:TC:d settle")
    traveller = _traveller()
    won = traveller.do("wait:1000").image()
    rows = {
        "table": [
            Script(1).do("settle").image(),
            _after_hints(12).do("select").image(),
            Script(tallest).do("settle").image(),
        ],
        "coach": [
            _after_hints(3).do("start").image(),
            _after_hints(3).do("choose:find-a-card right right down down").image(),
            lost.do("choose:review settle").image(),
        ],
        "games": [
            Script(1).do("choose:new-game down right down left").image(),
            traveller.do("choose:journey").image(),
            won,
        ],
        "puzzles": [
            Script(puzzle=_PUZZLE).do("settle").image(),
            Script(puzzle=_PUZZLE).do("select select").image(),
            _solved().image(),
        ],
        "screens": [
            Script(1).do("choose:settings down").image(),
            traveller.do("start start choose:statistics").image(),
            Script(1).do("choose:help choose:the-rules a").image(),
        ],
    }
    for name, images in rows.items():
        _save_row(name, [_enlarge(image, 2) for image in images])
    boards = ("pybadge", "pimoroni_picosystem", "seeeduino_wio_terminal")
    _save_row("boards", [_after_hints(12, board).do("select").image() for board in boards])


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    draw_play()
    draw_screens()
    print("Drew", *sorted(path.name for path in PICTURES.iterdir()))
