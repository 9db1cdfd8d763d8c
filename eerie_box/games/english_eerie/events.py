"""What can happen in a tale. These are stored, so their names and fields are for good."""

from typing import Literal

import msgspec

from eerie_box.games.english_eerie.scenario import Scenario
from eerie_box.games.game import Fact

Token = Literal["resolve", "spirit"]
Ending = Literal["survived", "doomed"]


class Prompt(msgspec.Struct, frozen=True):
    """An entry on the list for a card's suit, and the character it names. Both count from 1."""

    number: int
    who: int
    own: str | None = None
    """The player's own words in its place. If they are empty, the scene has no prompt."""


class Begun(Fact, frozen=True, kw_only=True):
    scenario: Scenario
    """The tale's own copy, safe from later edits to the file."""
    resolve: int
    spirit: int
    name: str = ""
    backstory: str = ""
    fears: str = ""
    features: str = ""
    edition: int = 1
    deck: str = "real"
    players: tuple[str, ...] = ()
    shuffled: tuple[str, ...]
    """The box's deck, fixed at the start so that an undone draw comes again."""
    date: str = ""
    """The ISO date of day 1, if the story keeps dates."""
    lot: int = 0
    """The scenario's place in the list, from 1, if the box chose it."""
    heard: tuple[str, ...] = ()
    """A code such as "H3" for each time that an earlier tale used one of these prompts."""
    first_tale: bool = False
    from_book: bool = False
    """The player has the scenario, and the box an empty one."""
    language: str = "en"
    """Of the box's own words in the journal: the scenario's, with no region."""


class Rerolled(Fact, frozen=True):
    """The die chose another scenario, and the tale opens afresh."""

    begun: Begun


class CardLaid(Fact, frozen=True):
    card: str
    prompt: Prompt | None = None
    scene: str = ""
    """Its scene's key, which by default is the card. A Lady's goes with her event."""


class LadyLoomed(Fact, frozen=True):
    """A third Lady came early, and waits to be confirmed."""

    card: str
    scene: str = ""


class PromptChosen(Fact, frozen=True):
    prompt: Prompt
    lasting: bool = False
    """It outlasts an undo of the roll before it."""
    card: str = ""
    """Whose prompt it is, unless it is the latest card's."""
    refuses: bool = False
    """The entry that it replaces stays away for the rest of the tale."""


class Staked(Fact, frozen=True):
    resolve: int


class Rolled(Fact, frozen=True):
    face: int


class Boosted(Fact, frozen=True):
    resolve: int


class Settled(Fact, frozen=True):
    overcome: bool


class Paid(Fact, frozen=True):
    token: Token


class DayEnded(Fact, frozen=True):
    pass


class Ended(Fact, frozen=True):
    ending: Ending
    scene: str = "ending"
    """The last scene's key. Each conclusion has its own, so writing never changes sides."""


Event = (
    Rerolled
    | CardLaid
    | LadyLoomed
    | PromptChosen
    | Staked
    | Rolled
    | Boosted
    | Settled
    | Paid
    | DayEnded
    | Ended
)
