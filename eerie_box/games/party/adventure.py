"""A ready adventure for one evening. A tale stores all of it, so its fields are for good."""

from dataclasses import dataclass, replace
from typing import Self

from msgspec import Struct


class Ready(Struct, frozen=True):
    """A character to pick up."""

    name: str
    about: str
    sheet: dict[str, str]
    """The options of the game's `join`."""
    haunting: str = ""
    """How their secret comes back."""


class Part(Struct, frozen=True):
    title: str
    prose: str
    task: str
    """What there is to do here, and what tests it."""
    well: str
    badly: str
    far: bool = False
    """It is set in the game's other world."""
    way: str = ""
    """How anyone who is in the wrong world gets there."""
    first: tuple[str, ...] = ()
    """Commands that clear the stage for it."""
    then: tuple[str, ...] = ()
    """Commands that bring on what is met there."""
    difficulty: int | None = None
    """In Silence, what the box chooses when it is left to."""


class Adventure(Struct, frozen=True):
    key: str
    title: str
    blurb: str
    warning: str
    prologue: str
    survived: str
    doomed: str
    characters: tuple[Ready, ...]
    parts: tuple[Part, ...]
    answers: dict[str, str] = {}
    """In Dreamlands, the truth of its trouble."""


@dataclass(frozen=True)
class Progress:
    """How far the party has come through an adventure, and how it is faring."""

    part: int = 0
    """The number of the part in hand, or 0 before the first."""
    tests: tuple[bool, ...] = ()
    """Whether the players won each test in it."""
    earlier: tuple[bool, ...] = ()
    """Whether each part before it went well."""
    picked: tuple[str, ...] = ()
    """The ready characters in play, by the names that they came with."""
    is_moving_on: bool = False
    """From the end of one part until the next is set, all that is told makes one scene."""

    def tested(self, won: bool) -> Self:
        return replace(self, tests=(*self.tests, won))

    def counting(self, adventure: Adventure) -> tuple[bool, ...]:
        """What decides the part in hand. In the last, each earlier part counts as a test."""
        return self.tests + (self.earlier if self.part == len(adventure.parts) else ())

    def goes_well(self, adventure: Adventure) -> bool:
        results = self.counting(adventure)
        return any(self.tests) and 2 * sum(results) >= len(results)
