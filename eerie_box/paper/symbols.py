"""Pips, jokers and Zener symbols, as SVG paths in a square of 100 that use only M, L, C and Z."""

from typing import NamedTuple

from eerie_box.games.playing_cards import rank, read_card, suit


class Symbol(NamedTuple):
    path: str
    character: str
    """What stands for it in plain text."""
    solid: bool = True
    red: bool = False


SUIT_PIPS = {
    "H": Symbol(
        "M50 96 C38 72 6 54 6 29 C6 2 44 -2 50 27 C56 -2 94 2 94 29 C94 54 62 72 50 96 Z",
        "♥",
        red=True,
    ),
    "C": Symbol(
        "M34 97 C43 88 47 78 48 64 C38 86 4 82 4 58 C4 40 24 33 39 44 C22 28 31 3 50 3 "
        "C69 3 78 28 61 44 C76 33 96 40 96 58 C96 82 62 86 52 64 C53 78 57 88 66 97 Z",
        "♣",
    ),
    "D": Symbol(
        "M50 1 C60 19 73 36 88 50 C73 64 60 81 50 99 C40 81 27 64 12 50 C27 36 40 19 50 1 Z",
        "♦",
        red=True,
    ),
    "S": Symbol(
        "M50 2 C62 24 92 40 92 62 C92 84 60 88 52 68 C53 80 57 89 66 97 L34 97 "
        "C43 89 47 80 48 68 C40 88 8 84 8 62 C8 40 38 24 50 2 Z",
        "♠",
    ),
}
_FOOLS_CAP = (
    "M24 78 C24 60 20 48 9 54 C8 30 32 30 40 52 C38 36 42 24 50 16 C58 24 62 36 60 52 "
    "C68 30 92 30 91 54 C80 48 76 60 76 78 Z M23 83 L77 83 L77 93 L23 93 Z "
    "M1 63 C1 53 16 53 16 63 C16 73 1 73 1 63 Z M84 63 C84 53 99 53 99 63 C99 73 84 73 84 63 Z "
    "M42.5 9 C42.5 -1 57.5 -1 57.5 9 C57.5 19 42.5 19 42.5 9 Z"
)
JOKER_CAPS = {"XR": Symbol(_FOOLS_CAP, "🃏", red=True), "XB": Symbol(_FOOLS_CAP, "🃏")}
ZENER_SYMBOLS = {
    "circle": Symbol(
        "M50 6 C74.3 6 94 25.7 94 50 C94 74.3 74.3 94 50 94 C25.7 94 6 74.3 6 50 "
        "C6 25.7 25.7 6 50 6 Z",
        "○",
        solid=False,
    ),
    "cross": Symbol("M50 4 L50 96 M4 50 L96 50", "+", solid=False),
    "waves": Symbol(
        " ".join(
            f"M{x} 5 C{x + 17} 18 {x - 13} 34 {x} 50 C{x + 13} 66 {x - 17} 82 {x} 95"
            for x in (24, 50, 76)
        ),
        "≋",
        solid=False,
    ),
    "square": Symbol("M10 10 L90 10 L90 90 L10 90 Z", "□", solid=False),
    "star": Symbol(
        "M50 8 L61 39 L94 40 L68 60 L77 92 L50 73 L23 92 L32 60 L6 40 L39 39 Z", "☆", solid=False
    ),
}
STROKE = 7
"""The width of the line that draws a symbol that is not solid."""


class Face(NamedTuple):
    """A card in miniature."""

    legend: str
    symbol: Symbol | None

    def __str__(self) -> str:
        return self.legend + (self.symbol.character if self.symbol else "")


def face(card: str) -> Face:
    """How to show a card of any game. One that has no picture is shown by its code."""
    if (code := read_card(card)) in JOKER_CAPS:
        return Face("", JOKER_CAPS[code])
    if code:
        return Face(rank(code), SUIT_PIPS[suit(code)])
    if symbol := ZENER_SYMBOLS.get(card.lower().partition("-")[0]):
        return Face("", symbol)
    return Face(card, None)
