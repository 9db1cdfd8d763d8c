"""A tale as something to read: its scenes, with the player's writing under each."""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

import msgspec

from eerie_box.games.view import Person, Scene, Sheet

DAMAGE = Scene("damage", "Set aside", "Damage to this tale")
"""Where the box writes down what a tale has lost."""
PHOTO_FILE = r"\A[0-9a-f]{64}\.jpg\Z"

_File = Annotated[str, msgspec.Meta(pattern=PHOTO_FILE)]


class Photo(msgspec.Struct, frozen=True):
    """A picture in an entry. It is stored as JSON, so a new field needs a default."""

    id: str
    """Its own within its entry, however it is turned."""
    file: _File
    """The JPEG that is shown, of this `width` and `height`."""
    width: int
    height: int
    source: _File
    """The JPEG before any turning or evening, from which `file` can be made again."""
    turns: int = 0
    evened: bool = False


class Entry(NamedTuple):
    """Writing as it is stored. It keeps its scene's title in case the scene is undone."""

    title: str
    text: str
    photos: tuple[Photo, ...] = ()


class Page(msgspec.Struct, frozen=True):
    scene: Scene
    writing: str = ""
    photos: tuple[Photo, ...] = ()


class Journal(msgspec.Struct, frozen=True, kw_only=True):
    """The JSON export is this, so its keys, and those of its scenes and sheets, are for good."""

    format: int = 1
    tale: int
    game: str
    game_title: str
    title: str
    subtitle: str
    credit: str
    begun: str
    """An ISO date, by a clock that may have been wrong."""
    progress: str
    ended: bool
    pages: tuple[Page, ...]
    set_aside: tuple[Page, ...]
    """Writing whose scenes were undone."""
    sheets: tuple[Sheet, ...]
    state: dict[str, Any]
    cast: tuple[Person, ...] = ()
    language: str = "en"
    damage: str = ""
    """What was found wrong as this was read, if anything."""
    author: str = ""
    original_title: str = ""
    """What its game or scenario calls it, if the player has given it another `title`."""


def build_pages(
    scenes: tuple[Scene, ...], entries: Mapping[str, Entry]
) -> tuple[tuple[Page, ...], tuple[Page, ...]]:
    """Put each entry under its scene. Gives the tale's pages, and the writing left over."""
    played = {scene.key for scene in scenes}
    pages = (Page(s, e.text, e.photos) if (e := entries.get(s.key)) else Page(s) for s in scenes)
    left_over = (
        Page(Scene(key, "Set aside", entry.title), entry.text, entry.photos)
        for key, entry in entries.items()
        if key not in played and (entry.text or entry.photos)
    )
    return tuple(pages), tuple(left_over)
