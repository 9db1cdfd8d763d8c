"""The foes and consequences that the box draws on."""

from msgspec import Struct

from eerie_box.games.party.adventure import Adventure
from eerie_box.games.party.prose import Frame, read_prose, read_toml
from eerie_box.games.silence.events import Outcome, Trait


class Prose(Struct, frozen=True):
    frame: Frame
    content_notes: str
    foes: dict[str, str]
    results: dict[Trait, dict[Outcome, tuple[str, ...]]]
    falls: tuple[str, ...]
    defeats: tuple[str, ...]


PROSE = read_prose(__package__, Prose)
ADVENTURE = read_toml(__package__, "adventure.toml", Adventure)
