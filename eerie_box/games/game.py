"""What a package must offer to be a game on the box."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import msgspec

from eerie_box.games.commands import Command
from eerie_box.games.view import Beat, Question, View

Opening = TypeVar("Opening")
State = TypeVar("State")
Event = TypeVar("Event")

OwnFiles = Mapping[str, bytes]
"""The TOML files in the player's own scenario folder, by file name."""


class Fact(msgspec.Struct, frozen=True, tag=True):
    """The base of every opening and event.

    A fact holds outcomes (the card, the roll, the prompt), so a replay never rolls again. It is
    stored under its class name for good: give a new field a default, and a new meaning a new class.
    """


class Earlier(Protocol):
    def __call__(self, title: str | None = None) -> Iterable[Any]:
        """The states of a game's earlier tales, or of those with this title, the latest first."""


class Deck(NamedTuple):
    """Real cards that guided enrolment asks for, in order."""

    title: str
    cards: tuple[str, ...]
    spare: int = 0
    """How many of them a whole deck goes without."""


@dataclass(frozen=True, kw_only=True)
class Game(Generic[Opening, State, Event]):
    """A game is a handful of pure functions. Those that take a command may raise `Refusal`."""

    title: str
    blurb: str
    face: str
    """Its name in four seven-segment characters."""
    usage: Mapping[str, str]
    """Each command as it is typed, `begin` included, with a line of help."""
    asides: frozenset[str]
    """Verbs that `undo` does not stop at: they go with the move before them."""
    opening_type: type[Opening]
    event_type: Any
    """The union of its event classes."""

    setup: Callable[[OwnFiles], tuple[Question, ...]]
    """The questions that complete `begin GAME`."""
    begin: Callable[[Command, OwnFiles, Random], Opening]
    """Gets the `begin` command without the game's name."""
    start: Callable[[Opening], State]
    decide: Callable[[State, Command, Random], Sequence[Event]]
    """Gets only verbs that are in `usage`."""
    apply: Callable[[State, Event], State]
    tell: Callable[[State, Opening | Event], Beat]
    """Gets the state just after the fact. The box adds the view's `asks` to the last beat."""
    view: Callable[[State], View]
    summary: Callable[[State], dict[str, Any]]
    """The `state` of a JSON reply, to which the box adds `game`."""

    deck: Deck | None = None
    is_rehearsed: bool = True
    """Its lines are rendered for the voice ahead of time. Short, ever-changing ones need not be."""
    name_card: Callable[[str], tuple[str, str] | None] = lambda text: None
    """The code and spoken name of a card that is not a playing card, from any spelling of it."""
    recall: Callable[[Opening, Earlier], Opening] = lambda opening, earlier: opening
    """Adds to a new opening whatever it should know of earlier tales, before it is stored."""
    reopens: Mapping[str, Callable[[State, Command, OwnFiles, Earlier], Event]] = field(
        default_factory=dict
    )
    """Verbs that need what a beginning does, and so have a function in place of `decide`."""
    rewind: Callable[[State, State], State] = lambda before, undone: before
    """The state after an undo, from the one that it goes back to and the one that it leaves."""
    has_lost_words: Callable[[State, State], bool] = lambda before, now: False
    """Whether the player's own words have been replaced. `undo` stops at the aside that did it."""


AnyGame = Game[Any, Any, Any]
