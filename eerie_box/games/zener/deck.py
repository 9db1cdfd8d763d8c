"""The Zener symbols, and the real cards that stand for them."""

import re

from eerie_box.errors import Refusal
from eerie_box.games.commands import listed
from eerie_box.games.playing_cards import JOKERS, read_card, suit

SYMBOLS = ("circle", "cross", "waves", "square", "star")
COPIES = 5
ENROLLED = tuple(symbol.upper() for symbol in SYMBOLS for _ in range(COPIES))
SYMBOL_OF_SUIT = {"H": "circle", "C": "cross", "S": "waves", "D": "square"}

_SPELLINGS = {
    spelt: symbol
    for symbol, others in zip(
        SYMBOLS,
        ("circles ○", "crosses plus +", "wave ≋", "squares □", "stars ☆"),
        strict=True,
    )
    for spelt in (symbol, *others.split())
}


def name_card(text: str) -> tuple[str, str] | None:
    """A printed label's number stays in its code, because that tells it from its fellows."""
    found = re.fullmatch(rf"(.+?)(?:[ _-]?([1-{COPIES}]))?", text.strip().lower())
    if not (found and (symbol := _SPELLINGS.get(found[1]))):
        return None
    return symbol.upper() + (f"-{found[2]}" if found[2] else ""), symbol


def read_symbol(text: str, symbols: tuple[str, ...]) -> str:
    if (symbol := _SPELLINGS.get(text.strip().lower(), "")) not in symbols:
        raise Refusal(f"A symbol must be {listed(symbols, 'or')}, not “{text}”.")
    return symbol


def read_symbols(text: str, symbols: tuple[str, ...]) -> tuple[str, ...]:
    """A list such as "circle,cross", in which none may come twice."""
    chosen = tuple(read_symbol(word, symbols) for word in text.replace(",", " ").split())
    if len(set(chosen)) < len(chosen):
        raise Refusal("Name each symbol only once.")
    return chosen


def read_pulled(text: str, symbols: tuple[str, ...]) -> tuple[str, str]:
    """The code and the symbol of a Zener card, or of a playing card that stands in for one."""
    if code := read_card(text):
        if code in JOKERS:
            raise Refusal("A joker stands for no symbol. Set it aside, and pull another card.")
        if len(symbols) > len(SYMBOL_OF_SUIT):
            raise Refusal("Four suits cannot stand for five symbols. Use Zener cards, or draw.")
        return code, SYMBOL_OF_SUIT[suit(code)]
    if not (named := name_card(text)):
        raise Refusal(f"“{text}” is not a card. Give {listed(symbols, 'or')}, or a playing card.")
    if named[1] not in symbols:
        raise Refusal("This tale’s deck has no stars. Set them aside, and pull another card.")
    return named
