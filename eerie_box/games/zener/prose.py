"""The secrets, horrors and consequences that the box draws on."""

from msgspec import Struct

from eerie_box.games.party.adventure import Adventure
from eerie_box.games.party.prose import Frame, read_prose, read_toml
from eerie_box.games.zener.events import Outcome, Stat


class Horror(Struct, frozen=True):
    name: str
    prose: str
    weakness: str = ""
    great: bool = False


class Prose(Struct, frozen=True):
    frame: Frame
    content_notes: str
    secrets: dict[str, str]
    """Each with the way that it comes back."""
    omens: tuple[str, ...]
    """Ways for a secret of the player's own to come back."""
    horrors: tuple[Horror, ...]
    results: dict[Stat, dict[Outcome, tuple[str, ...]]]
    falls: tuple[str, ...]


PROSE = read_prose(__package__, Prose)
ADVENTURE = read_toml(__package__, "adventure.toml", Adventure)
