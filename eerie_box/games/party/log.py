"""A tale's scenes, which are written from the same words that are spoken."""

from collections.abc import Iterator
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
    settles: str = ""
    """A point, such as the stress, on which only the scene's last word stays in the log."""
    gist: str = ""
    """The line with no numbers, for a journal that leaves those out."""
    won: bool | None = None
    """Whether a test went the players' way."""

    @property
    def beat(self) -> Beat:
        words = (self.prose, self.line) if self.opens else (self.line, self.prose)
        return Beat(sentences(*words), self.cue, self.dice)


class Log:
    """The latest scene and all before it.

    Undo keeps every state, so a log holds only the latest words, and shares the rest with the log
    that it grew from.
    """

    __slots__ = ("_earlier", "_opening", "_told", "before", "length")

    def __init__(self, scene: Scene, length: int = 1, before: "Log | None" = None) -> None:
        self.length = length
        self.before = before
        self._opening = scene
        self._told = Told()
        self._earlier: Log | None = None

    def record(self, told: Told, chapter: str) -> "Log":
        log = self._open(told.opens, chapter) if told.opens else self
        grown = Log(log._opening, log.length, log.before)
        grown._told, grown._earlier = told, log
        return grown

    def retitled(self, title: str, chapter: str) -> "Log":
        log = Log(replace(self._opening, title=title, chapter=chapter), self.length, self.before)
        log._told, log._earlier = self._told, self._earlier
        return log

    def _open(self, heading: Heading, chapter: str) -> "Log":
        key = f"{self.length}-{crc32(' '.join(heading.identity).encode()):08x}"
        closed = Log(self.scene, self.length, self.before)
        return Log(Scene(key, chapter, heading.title), self.length + 1, closed)

    @property
    def scene(self) -> Scene:
        if not self._earlier:
            return self._opening
        told = [log._told for log in self._steps()][::-1]
        latest = {words.settles: words for words in told}
        stands = (t for t in told if not t.settles or latest[t.settles] is t)
        return replace(
            self._opening,
            prose=sentences(self._opening.prose, *(t.prose for t in told)),
            cards=tuple(card for t in told for card in t.cards),
            mechanics=tuple(t.line for t in stands if t.line and not t.passing),
            gist=sentences(*(t.gist for t in told)),
        )

    def _steps(self) -> Iterator["Log"]:
        log: Log | None = self
        while log:
            yield log
            log = log._earlier

    def latest_first(self) -> Iterator[Scene]:
        log: Log | None = self
        while log:
            yield log.scene
            log = log.before


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def counted(count: int, thing: str, things: str = "") -> str:
    return f"{count} {thing if count == 1 else things or thing + 's'}"
