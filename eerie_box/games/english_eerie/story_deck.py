"""The Story Deck: sixteen number cards in three piles, with a Grey Lady under each."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache

from eerie_box.games.playing_cards import SUITS, rank, suit

NUMBER_CARDS = tuple(f"{number}{letter}" for letter in SUITS for number in range(4, 8))
LADIES = tuple(f"Q{letter}" for letter in SUITS)
LADY_AFTER = (5, 10, 16)
"""How many number cards come before each Lady, in piles of 5, 5 and 6."""


class Kind(StrEnum):
    HARM = "H"
    PERSON = "C"
    PLACE = "D"
    CLUE = "S"
    LADY = "Q"


@cache
def kind(card: str) -> Kind:
    return Kind.LADY if card in LADIES else Kind(suit(card))


def is_obstacle(card: str) -> bool:
    return kind(card) in (Kind.PERSON, Kind.PLACE)


def target(card: str, ladies: int) -> int:
    return int(rank(card)) + ladies


def next_card(shuffled: Sequence[str], seen: Sequence[str]) -> str:
    """The top of the box's deck, which allows for any real cards laid in between."""
    ladies = sum(card in LADIES for card in seen)
    lady_is_due = len(seen) - ladies >= LADY_AFTER[ladies]
    return next(card for card in shuffled if card not in seen and (card in LADIES) == lady_is_due)
