"""What can happen in a tale. These are stored, so their names and fields are for good."""

from typing import Literal

from msgspec import field

from eerie_box.games.game import Fact
from eerie_box.games.party.tale import PartyEvent

Stat = Literal["imagination", "intellect", "practicality", "rigor"]
World = Literal["waking", "dreamlands"]
Outcome = Literal["full", "partial", "miss"]
MoveName = Literal["shape", "leap", "spell", "pieces", "travel", "acquire", "push", "endure"]


class Joined(Fact, frozen=True):
    name: str
    about: str
    playbook: str
    stats: dict[Stat, int]


class Mastered(Fact, frozen=True):
    who: str
    spell: str


class Troubled(Fact, frozen=True):
    title: str
    prose: str
    answers: dict[str, str] = field(default_factory=dict)
    """The truth of it: a `glimpse`, and the answer to each question of the pieces move."""


class Called(Fact, frozen=True):
    """A move is called."""

    who: str
    move: MoveName
    spell: str = ""


class Rolled(Fact, frozen=True):
    dice: tuple[int, int]
    bonus: int
    outcome: Outcome
    prose: str = ""
    """What the box makes of it, when there is no GM."""


class Chosen(Fact, frozen=True):
    options: tuple[str, ...]
    by_box: bool = False
    prose: str = ""


class Shaken(Fact, frozen=True):
    """-1 on the next roll."""

    who: str


class Worn(Fact, frozen=True):
    """-1 to enduring, until the next change of world."""

    who: str


class Strained(Fact, frozen=True):
    who: str


class Crossed(Fact, frozen=True):
    who: tuple[str, ...]
    world: World
    prose: str
    thrown: bool = False
    """By too much strain."""


class Alienated(Fact, frozen=True):
    who: str


class Retired(Fact, frozen=True):
    who: str
    prose: str


DreamEvent = (
    Joined
    | Mastered
    | Troubled
    | Called
    | Rolled
    | Chosen
    | Shaken
    | Worn
    | Strained
    | Crossed
    | Alienated
    | Retired
)
Event = DreamEvent | PartyEvent
