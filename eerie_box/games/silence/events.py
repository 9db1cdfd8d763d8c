"""What can happen in a tale. These are stored, so their names and fields are for good."""

from typing import Literal

from eerie_box.games.game import Fact
from eerie_box.games.party import tale
from eerie_box.games.silence_setting.events import SettingEvent

Trait = Literal["move", "fight", "think", "hide"]
Surprise = Literal["none", "die", "strike"]
Outcome = Literal["success", "failure"]


class Begun(tale.Begun, frozen=True, kw_only=True):
    limit: int


class Joined(Fact, frozen=True, kw_only=True):
    name: str
    about: str
    traits: dict[Trait, int]
    weapon: int
    limit: int
    is_foe: bool = False
    by_box: bool = False


class Dismissed(Fact, frozen=True):
    who: str


class Armed(Fact, frozen=True):
    who: str
    weapon: int


class Called(Fact, frozen=True, kw_only=True):
    """A test is called, against either a difficulty or an opponent."""

    who: str
    trait: Trait
    difficulty: int | None = None
    opponent: str | None = None
    by_box: bool = False


class Surprised(Fact, frozen=True):
    surprise: Surprise
    difficulty: int | None = None
    """The fixed number that a strike is rolled against."""
    by_box: bool = False


class Rolled(Fact, frozen=True):
    dice: tuple[int, ...]
    opposing: tuple[int, ...]


class Settled(Fact, frozen=True):
    outcome: Outcome
    prose: str = ""


class Harmed(Fact, frozen=True):
    who: str
    damage: int


class Healed(Fact, frozen=True):
    who: str
    damage: int


class Fell(Fact, frozen=True):
    who: str
    prose: str


SilenceEvent = (
    Joined | Dismissed | Armed | Called | Surprised | Rolled | Settled | Harmed | Healed | Fell
)
Event = SilenceEvent | SettingEvent | tale.PartyEvent
