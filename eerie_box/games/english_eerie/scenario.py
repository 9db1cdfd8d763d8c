"""What a scenario holds."""

import msgspec

from eerie_box.games.view import Weather

LONGEST_PROMPT = 400
LONGEST_PASSAGE = 2_000
"""These two limit what a player types during a tale."""
LADIES = 3
MOST_SPIRIT = 7
LISTS = ("harms", "people", "environment", "clues", "tension")


class Character(msgspec.Struct, frozen=True):
    name: str
    about: str = ""
    until_lady: int = LADIES
    """Prompts may name this character only while fewer Ladies than this are on the table."""
    child: bool = False


class Entry(msgspec.Struct, frozen=True):
    """A prompt or a tension event, with all that a file may say about it."""

    text: str
    question: str = ""
    ours: bool = False
    """It is not from the game's book."""
    topics: tuple[str, ...] = ()


class EntryExtras(msgspec.Struct, frozen=True):
    """What a scenario adds to the text of one entry, which is `number` on the list `key`."""

    key: str
    number: int
    question: str = ""
    ours: bool = False
    topics: tuple[str, ...] = ()


class Conclusion(msgspec.Struct, frozen=True):
    """How a tale ends when its Spirit is from `least` to `most`."""

    text: str
    heading: str = ""
    least: int = 0
    most: int = MOST_SPIRIT


class Scenario(msgspec.Struct, frozen=True, kw_only=True):
    """Every tale stores a copy of its scenario, so a new field needs a default."""

    title: str
    setting: str = ""
    role: str = ""
    synopsis: str
    characters: tuple[Character, ...]
    harms: tuple[str, ...] = ()
    """Prompts for hearts. In all four lists, `{who}` stands for a character's name."""
    people: tuple[str, ...]
    """Prompts for clubs."""
    environment: tuple[str, ...]
    """Prompts for diamonds."""
    clues: tuple[str, ...]
    """Prompts for spades."""
    tension: tuple[str, ...]
    """One event for each Grey Lady."""
    survived: str = ""
    doomed: str = ""
    content_notes: tuple[str, ...] = ()
    credit: str = ""
    licence: str = ""
    barely_survived: str = ""
    """The conclusion at exactly 1 Spirit, if that has one of its own."""
    weather: Weather | None = None
    language: str = "en"
    glosses: tuple[EntryExtras, ...] = ()
    endings: tuple[Conclusion, ...] = ()
    """If there are any, they take the place of the three named conclusions."""
    topics: tuple[str, ...] = ()
    """Those of the synopsis, the characters and the conclusions."""
    hook: str = ""
    """A line that tempts a player to choose it."""
    gm_notes: str = ""
    """For whoever runs the tale. They may give away the plot."""
    details: tuple[str, ...] = ()
    """Whatever else its author says of it, such as how long it takes."""

    @property
    def warning(self) -> str:
        notes = "; ".join(note.rstrip(".") for note in self.content_notes)
        return f"Content notes: {notes}." if notes else ""

    def entry(self, key: str, number: int) -> Entry:
        """An entry of one of the five lists, counting from 1."""
        text = getattr(self, key)[number - 1]
        for gloss in self.glosses:
            if gloss.number == number and gloss.key == key:
                return Entry(text, gloss.question, gloss.ours, gloss.topics)
        return Entry(text)

    def conclusion(self, spirit: int) -> Conclusion:
        """The first that holds this much Spirit."""
        return next(end for end in self.conclusions if end.least <= spirit <= end.most)

    @property
    def conclusions(self) -> tuple[Conclusion, ...]:
        barely = (Conclusion(self.barely_survived, "", 1, 1),) if self.barely_survived else ()
        survived = Conclusion(self.survived, least=1 + len(barely))
        return self.endings or (survived, *barely, Conclusion(self.doomed, most=0))
