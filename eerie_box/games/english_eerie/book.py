"""Playing from the player's own book, of which the box holds not a word."""

from eerie_box.games.english_eerie.scenario import LADIES, Scenario
from eerie_box.games.english_eerie.story_deck import Kind, kind
from eerie_box.games.english_eerie.tale import Tale

SCENARIO = Scenario(
    title="A Tale from the Book",
    synopsis="",
    characters=(),
    people=(),
    environment=(),
    clues=(),
    tension=("",) * LADIES,
)
"""Wherever this has no words, the player is told where to look."""

OPENING = "Open your book at a scenario. Read how it begins, and who is in it."
LISTS = {
    Kind.PERSON: "character obstacles",
    Kind.PLACE: "environmental obstacles",
    Kind.CLUE: "clues",
}
LOOK = (
    "Turn to your page, and choose from the {}.",
    "Look among the {} in your book.",
    "Take one of the {} from your page.",
    "Your book has a list of {}. Choose one.",
)
CHOOSE = (
    "There is no list for this. Choose a character.",
    "Choose a character, and what befalls them.",
    "Pick one of the characters. The harm is yours to invent.",
    "No list will tell you who. Choose a character.",
)
"""For hearts, which have no list in the book."""
EVENTS = (
    "Turn to your page, and read the first tension event.",
    "Read the second tension event in your book.",
    "Turn to your page for the third tension event, which is the last.",
)


def where_to_look(tale: Tale, place: int) -> str:
    """For the turn at this place."""
    turn = tale.turns[place]
    suit = kind(turn.card)
    alike = sum(kind(other.card) == suit for other in tale.turns[:place])
    if suit == Kind.LADY:
        return EVENTS[alike]
    if suit == Kind.HARM:
        return tale.vary(CHOOSE, alike)
    return tale.vary(LOOK, alike + list(LISTS).index(suit)).format(LISTS[suit])


def ending(tale: Tale) -> str:
    left = "with Spirit left" if tale.spirit else "with no Spirit"
    return f"Turn to your page, and read the conclusion for one who ends {left}."
