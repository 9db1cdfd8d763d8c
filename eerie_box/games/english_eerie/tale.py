"""The state of a tale, and what follows from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, Self
from zlib import crc32

from eerie_box.games.english_eerie.events import Begun, Ending, Prompt, Token
from eerie_box.games.english_eerie.scenario import Conclusion, Scenario
from eerie_box.games.english_eerie.story_deck import LADIES
from eerie_box.games.phrasebook import translated
from eerie_box.games.scene_keys import SceneKeys

Awaiting = Literal["card", "roll", "boost", "price", "confirm"]


@dataclass(frozen=True)
class Turn:
    """A card on the table, and what came of it."""

    card: str
    key: str
    """Its scene's."""
    day: int
    ladies: int
    """Ladies on the table once this card was down."""
    prompt: Prompt | None = None
    target: int | None = None
    stake: int = 0
    face: int | None = None
    boost: int = 0
    overcome: bool | None = None
    paid: Token | None = None
    spent_late: bool = False
    """A late spend was offered, and taken or declined."""
    spiritless: bool = False
    """There was no Spirit to lose."""
    changes: int = 0
    """How often the player has changed its prompt."""

    @property
    def has_own_words(self) -> bool:
        return bool(self.prompt and self.prompt.own)


@dataclass(frozen=True)
class Tale:
    begun: Begun
    resolve: int
    spirit: int
    turns: tuple[Turn, ...] = ()
    looming: str | None = None
    """An early third Lady, not yet on the table."""
    ending: Ending | None = None
    withdrawn: tuple[tuple[str, Prompt], ...] = ()
    """Cards that have been undone, each with the prompt that it had."""
    own_words: tuple[tuple[str, str], ...] = ()
    """Cards, each with the last prompt that the player wrote for it, whatever has come since."""
    refused: frozenset[str] = frozenset()
    """A code such as "H3" for each entry that the player has replaced. No undo takes one out."""
    last_key: str = ""
    """The key of the scene that follows the turns: the looming Lady's, or the ending's."""
    keys: SceneKeys = field(default_factory=SceneKeys)
    """Those of the Ladies, by their number, and of the conclusions, even if they were undone."""

    @classmethod
    def start(cls, begun: Begun) -> Self:
        return cls(begun, begun.resolve, begun.spirit)

    @property
    def scenario(self) -> Scenario:
        return self.begun.scenario

    @property
    def turn(self) -> Turn:
        """The latest card's turn. There must be one."""
        return self.turns[-1]

    def turn_of(self, card: str) -> Turn:
        """The card must be on the table."""
        return self.turns[self.cards.index(card)]

    @property
    def cards(self) -> list[str]:
        return [turn.card for turn in self.turns]

    @property
    def ladies(self) -> int:
        return self.turn.ladies if self.turns else 0

    @property
    def day(self) -> int:
        return self.turn.day if self.turns else 1

    @property
    def awaiting(self) -> Awaiting | None:
        if self.ending:
            return None
        if self.looming:
            return "confirm"
        if self.turns and self.turn.card in LADIES and not self.turn.paid:
            return "price"
        if self.turns and self.turn.target and self.turn.overcome is None:
            return "boost" if self.turn.face else "roll"
        return "card"

    @property
    def may_reroll(self) -> bool:
        """The die chose the scenario, and it has not got under way."""
        return bool(self.begun.lot) and not self.turns

    @property
    def obstacle(self) -> Turn | None:
        """The obstacle in hand, until it is settled."""
        return self.turn if self.awaiting in ("roll", "boost") else None

    @property
    def teller(self) -> str | None:
        """At a campfire, whose turn it is."""
        if not (players := self.begun.players) or self.ending:
            return None
        holds_the_last_card = self.awaiting not in ("card", "confirm")
        return players[(len(self.turns) - holds_the_last_card) % len(players)]

    @property
    def obstacles(self) -> int:
        """How many there have been, counting the one in hand."""
        return sum(turn.target is not None for turn in self.turns)

    @property
    def conclusion(self) -> Conclusion:
        """The one that the Spirit in hand leads to."""
        return self.scenario.conclusion(self.spirit)

    @property
    def fate(self) -> Ending | None:
        """The ending, unless the scenario has its own, in which Spirit may not mean life."""
        return None if self.scenario.endings else self.ending

    def phrase(self, english: str, *blanks: object) -> str:
        """A heading or a record, in the tale's language if the box knows it."""
        return (translated(english, self.begun.language) or english).format(*blanks)

    def vary(self, lines: Sequence[str], count: int, start: int | None = None) -> str:
        """The wording for the `count`th use of a stock line. Each tale starts somewhere else."""
        if start is None:
            start = crc32("".join((*self.begun.shuffled, lines[0])).encode())
        return lines[(start + count) % len(lines)]

    def bonus(self, stake: int) -> int:
        """What a stake adds to the roll."""
        return 2 * stake if self.begun.edition == 2 else stake

    def total(self, turn: Turn) -> int:
        return (turn.face or 0) + self.bonus(turn.stake) + turn.boost

    @property
    def shortfall(self) -> int:
        """How far the latest roll is from its target."""
        return max(0, (self.turn.target or 0) - self.total(self.turn))
