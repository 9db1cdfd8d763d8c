"""What is stored of an open journal, and what each event makes of it."""

from dataclasses import dataclass, replace
from itertools import chain, count
from typing import Literal

from msgspec import Struct, structs

from eerie_box.games.commands import listed
from eerie_box.games.game import Fact
from eerie_box.games.journal.dice import Dice
from eerie_box.games.playing_cards import card_name
from eerie_box.games.view import Scene

PROLOGUE = Scene("prologue", "Prologue", "Prologue")
ENDING = Scene("ending", "The end", "The end")

Side = Literal["left", "right"]
SIDES: tuple[Side, ...] = ("left", "right")
LOWEST, HIGHEST = -99, 999
"""What a counter holds."""


class Tally(Struct, frozen=True):
    """One of the two counters."""

    name: str
    count: int


class Opened(Fact, frozen=True):
    tallies: dict[Side, Tally]
    deck: Literal["box", "real"]
    """Which the d10 button expects. Either may be played at any time."""
    shuffled: tuple[str, ...]
    """The whole deck, from the top. So a draw that is undone comes again."""


class Laid(Fact, frozen=True):
    card: str


class Shuffled(Fact, frozen=True):
    deck: tuple[str, ...]
    returned: tuple[str, ...] = ()
    """The cards that went back, unless all of them did."""


class Rolled(Fact, frozen=True):
    dice: Dice
    faces: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.faces) + self.dice.bonus


class Counted(Fact, frozen=True):
    side: Side
    by: int


class DayBegun(Fact, frozen=True):
    pass


class Ended(Fact, frozen=True):
    pass


Event = Laid | Shuffled | Rolled | Counted | DayBegun | Ended


@dataclass(frozen=True)
class Tale:
    opened: Opened
    deck: tuple[str, ...]
    """The cards that are still to come, from the top."""
    tallies: dict[Side, Tally]
    scenes: tuple[Scene, ...] = (PROLOGUE,)
    day: int = 0
    """The first card begins day 1, if `day` has not."""
    card: str | None = None
    """The latest, until it is shuffled back."""
    roll: Rolled | None = None

    @property
    def dice(self) -> Dice:
        """Those that were last rolled."""
        return self.roll.dice if self.roll else Dice()

    @property
    def ended(self) -> bool:
        return self.scenes[-1].key == ENDING.key


def start(opened: Opened) -> Tale:
    return Tale(opened, opened.shuffled, opened.tallies)


def apply(tale: Tale, event: Event) -> Tale:
    match event:
        case Laid(card):
            deck = tuple(other for other in tale.deck if other != card)
            tale = replace(tale, deck=deck, card=card, day=tale.day or 1)
            title = card_name(card).capitalize()
            return _turn_to(tale, Scene(_key(tale), f"Day {tale.day}", title, cards=(card,)))
        case Shuffled(deck, returned):
            cards = listed([f"the {card_name(card)}" for card in returned]) or "every card"
            return _note(replace(tale, deck=deck, card=None), f"You shuffle {cards} back in.")
        case Rolled(dice, faces):
            line = f"You roll {dice.name}: {listed([str(face) for face in faces])}"
            if dice.bonus:
                line += f", {'plus' if dice.bonus > 0 else 'minus'} {abs(dice.bonus)}"
            total = "" if faces == (event.total,) else f", for {event.total}"
            return _note(replace(tale, roll=event), f"{line}{total}.")
        case Counted(side, by):
            now = Tally(tale.tallies[side].name, tale.tallies[side].count + by)
            line = f"{now.name}: {'up' if by > 0 else 'down'} {abs(by)}, to {now.count}."
            return _note(replace(tale, tallies=tale.tallies | {side: now}), line)
        case DayBegun():
            day = tale.day + 1
            return _turn_to(replace(tale, day=day), Scene(f"day-{day}", f"Day {day}", f"Day {day}"))
        case Ended():
            return _turn_to(tale, ENDING)


def _key(tale: Tale) -> str:
    """A card's scene is known by its day, and by how often the card has come that day.

    So after an undo, the same card on the same day finds its writing, and no other scene can.
    """
    first, taken = f"day-{tale.day}-{tale.card}", {scene.key for scene in tale.scenes}
    keys = chain([first], (f"{first}-{n}" for n in count(2)))
    return next(key for key in keys if key not in taken)


def _turn_to(tale: Tale, scene: Scene) -> Tale:
    return replace(tale, scenes=(*tale.scenes, scene))


def _note(tale: Tale, line: str) -> Tale:
    *earlier, latest = tale.scenes
    noted = structs.replace(latest, mechanics=(*latest.mechanics, line))
    return replace(tale, scenes=(*earlier, noted))
