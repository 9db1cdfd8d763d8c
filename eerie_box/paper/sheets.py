"""What the loose sheets share: a heading, and a grid of things to cut out."""

from collections.abc import Iterator
from itertools import product

from eerie_box.paper.press import GREY, RED, Press, Style

MARGIN = 16
SHEET_TITLE = Style(24)
SHEET_NOTE = Style(11, italic=True, lining=True, ink=GREY)
GRID_TOP = 28


def head_sheet(press: Press, title: str, note: str) -> float:
    """Start a page. Gives the `y` at which its matter may begin."""
    press.pdf.add_page()
    width = press.width - 2 * MARGIN
    press.put(title, press.width / 2, 13, press.fitted(title, width, SHEET_TITLE), "centre")
    y = press.block(note, MARGIN, 24.5, width, SHEET_NOTE, "centre")
    press.rule(press.width / 2 - 10, y + 2.5, 20, RED)
    return y + 7


def cut_outs(
    press: Press, title: str, note: str, width: float, height: float
) -> Iterator[tuple[float, float]]:
    """The corner of each ruled cell in turn. Neighbours share an edge, so one cut serves both."""
    across = int((press.width - 20) // width)
    down = int((press.height - GRID_TOP - 10) // height)
    left = (press.width - across * width) / 2
    while True:
        press.pdf.add_page()
        press.put(title, left, 11, Style(16))
        press.put(note, left, 19, press.fitted(note, across * width, SHEET_NOTE))
        for row, column in product(range(down), range(across)):
            x, y = left + column * width, GRID_TOP + row * height
            press.frame(x, y, width, height)
            yield x, y
