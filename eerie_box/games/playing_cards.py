"""The 52 playing cards, known by codes such as "5H" and "QS"."""

import re

SUITS = {"H": "hearts", "C": "clubs", "D": "diamonds", "S": "spades"}
RANKS = {
    "A": "ace", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven",
    "8": "eight", "9": "nine", "10": "ten", "J": "jack", "Q": "queen", "K": "king",
}  # fmt: skip
_PIPS = {"H": "♥♡❤", "C": "♣♧", "D": "♦♢", "S": "♠♤"}

_RANK_OF = {spelt: rank for rank, name in RANKS.items() for spelt in (rank.lower(), name)}
_SUIT_OF = {
    spelt: suit
    for suit, name in SUITS.items()
    for spelt in (suit.lower(), name, name[:-1], *_PIPS[suit])
}
_RANK, _SUIT = f"(?P<rank>{'|'.join(_RANK_OF)})", f"(?P<suit>{'|'.join(_SUIT_OF)})"


def read_card(text: str) -> str | None:
    """The code of a card spelt as people do ("5h", "5♥", "♥5", "the five of hearts"), or None."""
    squeezed = re.sub("[\\s_.\ufe0e\ufe0f-]", "", text.lower())
    found = re.fullmatch(f"(?:the)?{_RANK}(?:of)?{_SUIT}", squeezed) or re.fullmatch(
        _SUIT + _RANK, squeezed
    )
    return _RANK_OF[found["rank"]] + _SUIT_OF[found["suit"]] if found else None


def rank(card: str) -> str:
    return card[:-1]


def suit(card: str) -> str:
    return card[-1]


def card_name(card: str) -> str:
    """As it is said aloud: "five of hearts"."""
    return f"{RANKS[rank(card)]} of {SUITS[suit(card)]}"
