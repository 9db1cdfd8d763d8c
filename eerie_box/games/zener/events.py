"""What can happen in a tale. These are stored, so their names and fields are for good."""

from typing import Literal

from eerie_box.games.game import Fact
from eerie_box.games.party import tale
from eerie_box.games.silence_setting.events import SettingEvent

Stat = Literal["fight", "flee", "think"]
Bonus = Literal["card", "mark"]
Weapon = Literal["none", "card", "mark", "both"]
Outcome = Literal["critical", "success", "failure", "major-failure", "cataclysmic"]


class Begun(tale.Begun, frozen=True, kw_only=True):
    symbols: tuple[str, ...]
    seats: int = 3


class Seated(Fact, frozen=True):
    seats: int


class Joined(Fact, frozen=True):
    name: str
    about: str
    stats: dict[Stat, int]
    secrets: tuple[str, ...]
    weapon: Weapon


class SecretTold(Fact, frozen=True):
    who: str
    secret: str
    by_box: bool


class Armed(Fact, frozen=True):
    who: str
    weapon: Weapon


class Encountered(Fact, frozen=True, kw_only=True):
    who: str
    """Whose secret it comes from."""
    horror: str
    great: bool
    weakness: str
    prose: str


class Called(Fact, frozen=True, kw_only=True):
    """A test is called."""

    who: str
    stat: Stat
    cards: int
    marks: tuple[str, ...]
    great: bool
    shuffled: tuple[str, ...]
    """The box's deck for this test, so that an undone draw comes again."""
    weak: Bonus | None = None
    """What the foe's weakness added."""


class Stressed(Fact, frozen=True):
    symbol: str | None
    by_box: bool = False


class FoeJudged(Fact, frozen=True):
    great: bool


class Pulled(Fact, frozen=True):
    symbol: str
    code: str
    tag: str | None = None


class Drawn(Fact, frozen=True):
    symbols: tuple[str, ...]


class Settled(Fact, frozen=True):
    outcome: Outcome
    prose: str = ""


class Harmed(Fact, frozen=True):
    who: str
    damage: int
    by_box: bool = False


class Covered(Fact, frozen=True):
    who: str
    symbols: tuple[str, ...]
    by_box: bool = False


class Fell(Fact, frozen=True):
    who: str
    prose: str


class Healed(Fact, frozen=True):
    who: str
    symbol: str


ZenerEvent = (
    Joined
    | Seated
    | SecretTold
    | Armed
    | Encountered
    | Called
    | Stressed
    | FoeJudged
    | Pulled
    | Drawn
    | Settled
    | Harmed
    | Covered
    | Fell
    | Healed
)
Event = ZenerEvent | SettingEvent | tale.PartyEvent
