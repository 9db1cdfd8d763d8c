"""The 52 playing cards, known by codes such as "5H" and "QS", and the two jokers."""

import re

from eerie_box.errors import Refusal

SUITS = {"H": "hearts", "C": "clubs", "D": "diamonds", "S": "spades"}
RANKS = {
    "A": "ace", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven",
    "8": "eight", "9": "nine", "10": "ten", "J": "jack", "Q": "queen", "K": "king",
}  # fmt: skip
FIFTY_TWO = tuple(rank + suit for suit in SUITS for rank in RANKS)
JOKERS = {"XR": "red joker", "XB": "black joker"}
"""They have no rank or suit."""
_PIPS = {"H": "♥♡❤", "C": "♣♧", "D": "♦♢", "S": "♠♤"}

_RANK_OF = {spelt: rank for rank, name in RANKS.items() for spelt in (rank.lower(), name)}
_SUIT_OF = {
    spelt: suit
    for suit, name in SUITS.items()
    for spelt in (suit.lower(), name, name[:-1], *_PIPS[suit])
}
_JOKER_OF = {
    **dict.fromkeys(("xr", "redjoker", "jokerred", "joker1", "joker", "🃏"), "XR"),
    **dict.fromkeys(("xb", "blackjoker", "jokerblack", "joker2"), "XB"),
}
_RANK, _SUIT = f"(?P<rank>{'|'.join(_RANK_OF)})", f"(?P<suit>{'|'.join(_SUIT_OF)})"


def read_card(text: str) -> str | None:
    """The code of a card spelt as people do ("5h", "5♥", "♥5", "the five of hearts"), or None."""
    squeezed = re.sub("[\\s_.\ufe0e\ufe0f-]", "", text.lower()).removeprefix("the")
    found = re.fullmatch(f"{_RANK}(?:of)?{_SUIT}", squeezed) or re.fullmatch(
        _SUIT + _RANK, squeezed
    )
    return _RANK_OF[found["rank"]] + _SUIT_OF[found["suit"]] if found else _JOKER_OF.get(squeezed)


def playing_card(spelt: str) -> str:
    """The same, or else a refusal."""
    if not (card := read_card(spelt)):
        raise Refusal(f"“{spelt}” is not a playing card. Give a rank and a suit, such as 5H or QS.")
    return card


def rank(card: str) -> str:
    return card[:-1]


def suit(card: str) -> str:
    return card[-1]


def card_name(card: str) -> str:
    """As it is said aloud: "five of hearts"."""
    return JOKERS.get(card) or f"{RANKS[rank(card)]} of {SUITS[suit(card)]}"
