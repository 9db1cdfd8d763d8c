"""The scenario's characters, and the scene in which the tale first names each."""

import re
from functools import lru_cache

from eerie_box.games.english_eerie import prompts
from eerie_box.games.english_eerie.scenario import Character
from eerie_box.games.english_eerie.tale import Tale
from eerie_box.games.view import Person

TITLES = {
    "A", "An", "The", "Your", "Old", "Young", "Little", "Mr", "Mrs", "Ms", "Miss", "Dr", "Doctor",
    "Sir", "Dame", "Lord", "Lady", "Master", "Mistress", "Father", "Mother", "Brother", "Sister",
    "Aunt", "Uncle", "Widow", "Reverend", "Captain", "Sergeant", "Corporal", "Professor",
    "El", "La", "Los", "Las", "Un", "Una", "Tu", "Don", "Doña", "Señor", "Señora", "Padre", "Madre",
    "Hermano", "Hermana", "Tío", "Tía", "Abuelo", "Abuela", "Fray", "Sor", "Doctora",
}  # fmt: skip
"""Words that begin a name, and do not by themselves mean its owner."""


@lru_cache(maxsize=1)  # one view asks four times
def first_named(tale: Tale) -> dict[Character, int]:
    """Each character so far, in order of appearance, with their scene. The prologue is scene 0."""
    scenario = tale.scenario
    scenes = (
        f"{prompts.prose(scenario, turn)} {prompts.question(scenario, turn)}" for turn in tale.turns
    )
    met: dict[Character, int] = {}
    for place, words in enumerate((scenario.synopsis, *scenes)):
        for who in _named_in(words, scenario.characters):
            met.setdefault(who, place)
    return met


def people(tale: Tale) -> tuple[Person, ...]:
    met = first_named(tale)
    chapters = (tale.phrase("Prologue"), *(tale.phrase("Day {}", turn.day) for turn in tale.turns))
    return tuple(
        Person(who.name, who.about, chapters[met[who]] if who in met else "")
        for who in tale.scenario.characters
    )


def introductions(tale: Tale) -> list[tuple[Person, ...]]:
    """Whom each scene introduces. Of someone with no description there is nothing to say."""
    met = first_named(tale)
    return [
        tuple(Person(who.name, who.about) for who in met if met[who] == place and who.about)
        for place in range(len(tale.turns) + 1)
    ]


@lru_cache(maxsize=64)  # every view asks again about every scene
def _named_in(words: str, cast: tuple[Character, ...]) -> tuple[Character, ...]:
    return tuple(who for who in cast if _names(cast, who).search(words))


def _names(cast: tuple[Character, ...], who: Character) -> re.Pattern[str]:
    """Finds the whole name, or a first name or surname that nobody else has."""
    words = who.name.split()
    others = {word for other in cast if other != who for word in other.name.split()}
    short = ({words[0], words[-1]} - others) - TITLES
    names = (who.name, *sorted(word for word in short if word.istitle() and word.isalpha()))
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")
