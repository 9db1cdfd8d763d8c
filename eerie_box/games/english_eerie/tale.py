"""The state of a tale, and what follows from it."""

from dataclasses import dataclass
from typing import Literal, Self

from eerie_box.games.english_eerie.events import Begun, Ending, Prompt, Token
from eerie_box.games.english_eerie.scenario import Scenario
from eerie_box.games.english_eerie.story_deck import LADIES

Awaiting = Literal["card", "roll", "boost", "price", "confirm"]


@dataclass(frozen=True)
class Turn:
    """A card on the table, and what came of it."""

    card: str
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


@dataclass(frozen=True)
class Tale:
    begun: Begun
    resolve: int
    spirit: int
    turns: tuple[Turn, ...] = ()
    looming: str | None = None
    """An early third Lady, not yet on the table."""
    ending: Ending | None = None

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

    def bonus(self, stake: int) -> int:
        """What a stake adds to the roll."""
        return 2 * stake if self.begun.edition == 2 else stake

    def total(self, turn: Turn) -> int:
        return (turn.face or 0) + self.bonus(turn.stake) + turn.boost

    @property
    def shortfall(self) -> int:
        """How far the latest roll is from its target."""
        return max(0, (self.turn.target or 0) - self.total(self.turn))
