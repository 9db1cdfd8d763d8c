"""A tale's scenes, which are written from the same words that are spoken."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from zlib import crc32

from msgspec.structs import replace

from eerie_box.games.view import Beat, Cue, Scene


class Heading(NamedTuple):
    title: str
    identity: tuple[str, ...]
    """What makes it this scene and no other. Writing is filed by it, so it holds only what is
    stored in the event, never wording that a later release might change."""


class Told(NamedTuple):
    """The words for one event."""

    line: str = ""
    """What happened by the rules."""
    prose: str = ""
    cue: Cue | None = None
    dice: tuple[int, ...] = ()
    cards: tuple[str, ...] = ()
    opens: Heading | None = None
    passing: bool = False
    """Its line is said, but is not worth a place in the log."""

    @property
    def beat(self) -> Beat:
        words = (self.prose, self.line) if self.opens else (self.line, self.prose)
        return Beat(sentences(*words), self.cue, self.dice)


@dataclass(frozen=True)
class Log:
    """The latest scene and all before it. Undo keeps every state, so they share their past."""

    scene: Scene
    length: int = 1
    before: "Log | None" = field(default=None, repr=False, compare=False)

    def record(self, told: Told, chapter: str) -> "Log":
        log = self._open(told.opens, chapter) if told.opens else self
        is_logged = told.line and not told.passing
        scene = replace(
            log.scene,
            prose=sentences(log.scene.prose, told.prose),
            cards=log.scene.cards + told.cards,
            mechanics=log.scene.mechanics + ((told.line,) if is_logged else ()),
        )
        return Log(scene, log.length, log.before)

    def _open(self, heading: Heading, chapter: str) -> "Log":
        key = f"{self.length}-{crc32(' '.join(heading.identity).encode()):08x}"
        return Log(Scene(key, chapter, heading.title), self.length + 1, self)

    def latest_first(self) -> Iterator[Scene]:
        log: Log | None = self
        while log:
            yield log.scene
            log = log.before


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def counted(count: int, thing: str, things: str = "") -> str:
    return f"{count} {thing if count == 1 else things or thing + 's'}"
