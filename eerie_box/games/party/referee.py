"""The way from a command to its events, and from events to the state and its log."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from random import Random
from typing import Any, Generic, TypeVar

from eerie_box.games.commands import Command, Refusal, keyword
from eerie_box.games.game import Fact
from eerie_box.games.party.log import Heading, Told
from eerie_box.games.party.prose import Frame
from eerie_box.games.party.tale import Begun, Ended, Ending, PartyTale
from eerie_box.games.view import Beat, Cue

Tale = TypeVar("Tale", bound=PartyTale[Any])
Thing = TypeVar("Thing")

ENDINGS: tuple[Ending, ...] = ("survived", "doomed")
MOST_SCENES = 5_000
REMEMBERED_SCENES = 200


@dataclass
class Play(Generic[Tale]):
    """One command being worked out: the events so far, and the tale as they leave it."""

    tale: Tale
    dice: Random
    apply: Callable[[Tale, Fact], Tale]
    lot: Random
    """For what the box makes up. Unlike the dice, it falls the same way after an undo."""
    events: list[Fact] = field(default_factory=list)

    def add(self, event: Fact) -> None:
        self.events.append(event)
        self.tale = self.apply(self.tale, event)

    def heard(self) -> str:
        """The prose of the latest scenes, in order."""
        recent = list(islice(self.tale.log.latest_first(), REMEMBERED_SCENES))
        return " ".join(scene.prose for scene in reversed(recent))

    def fresh(self, things: Iterable[Thing], words: Callable[[Thing], str] = str) -> Thing:
        """One whose words have not been heard lately, or else the one heard longest ago."""
        heard = self.heard()
        return min(things, key=lambda thing: (heard.rfind(words(thing)), self.lot.random()))


Verb = Callable[[Play[Tale], Command], None]


@dataclass(frozen=True, kw_only=True)
class Referee(Generic[Tale]):
    """Runs one game's rules. It knows `end` itself."""

    frame: Frame
    verbs: Mapping[str, Verb[Tale]]
    make_way: Verb[Tale]
    """Runs before each command: refuses one that must wait, or settles a choice left open."""
    tidy: Callable[[Play[Tale]], None] = lambda play: None
    """Runs after each command."""
    change: Callable[[Tale, Any], Tale]
    words: Callable[[Tale, Any], Told]

    def decide(self, tale: Tale, command: Command, dice: Random) -> list[Fact]:
        if tale.ending:
            raise Refusal("The tale has ended.")
        play = Play(tale, dice, self.apply, Random(f"{tale.begun.seed} {tale.log.length}"))
        self.make_way(play, command)
        if command.verb == "end":
            self._end(play, command)
            return play.events
        self.verbs[command.verb](play, command)
        if play.tale.log.length > MOST_SCENES:
            raise Refusal(f"A tale holds {MOST_SCENES:,} scenes. End this one, and begin another.")
        self.tidy(play)
        return play.events

    def _end(self, play: Play[Tale], command: Command) -> None:
        command.expect("end, end survived, or end doomed", 0, 1)
        ending = likely_ending(play.tale)
        if command.words:
            ending = keyword(command.words[0], "The ending", ENDINGS)
        play.add(Ended(ending, getattr(self.frame, ending)))

    def apply(self, tale: Tale, event: Fact) -> Tale:
        if isinstance(event, Ended):
            tale = replace(tale, ending=event.ending)
        else:
            tale = self.change(tale, event)
        chapter = "The end" if tale.ending else tale.chapter
        return replace(tale, log=tale.log.record(self._told(tale, event), chapter))

    def tell(self, tale: Tale, event: Fact) -> Beat:
        return self._told(tale, event).beat

    def _told(self, tale: Tale, event: Fact) -> Told:
        match event:
            case Begun(title=title, prologue=prologue, gm=gm):
                chooser = "" if gm else "With no GM, the box makes the GM’s choices at random."
                return Told(f"{title.rstrip('.')}. {prologue}", chooser, Cue.CARD)
            case Ended(ending, prose):
                return Told("", prose, Cue(ending), opens=Heading(ending.title(), (ending,)))
        return self.words(tale, event)


def likely_ending(tale: PartyTale[Any]) -> Ending:
    return "doomed" if tale.party and not tale.standing else "survived"
