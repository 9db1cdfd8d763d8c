"""What can happen at the cracks and beyond. These are stored, so they are for good."""

from typing import Literal

from eerie_box.games.game import Fact

Crack = Literal["crosspoint", "snap", "bleed", "ritual"]
Area = Literal["city", "wild"]


class CrackOpened(Fact, frozen=True, kw_only=True):
    crack: Crack
    area: Area
    far: bool
    """The party is in the Silence afterwards."""
    prose: str
    lasts: int = 0
    """For how many scenes a ritual break stays open."""
    noticed: bool = False
    spot: str = ""
    """Where a ritual break opens, if not at the mirror spot."""
    by_box: bool = False


class Returned(Fact, frozen=True):
    prose: str


class WayBlocked(Fact, frozen=True):
    prose: str
    by_box: bool


class BreakClosed(Fact, frozen=True):
    prose: str


class Explored(Fact, frozen=True):
    title: str
    prose: str
    creature: str
    break_holds: int = 0
    """For how many more scenes, if a ritual break is open."""


class Carried(Fact, frozen=True):
    """An adventure takes the party over, or brings it home."""

    far: bool
    prose: str


SettingEvent = CrackOpened | Returned | WayBlocked | BreakClosed | Explored | Carried
