"""A tale's state at each of its moves, which is what makes undo possible."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from eerie_box.games.commands import Refusal
from eerie_box.games.game import AnyGame, Fact


@dataclass(frozen=True)
class History:
    """The latest move that still stands, and all those before it."""

    game: AnyGame
    state: Any
    move: int = 0
    verb: str = "begin"
    before: "History | None" = field(default=None, repr=False, compare=False)

    @classmethod
    def begin(cls, game: AnyGame, opening: Fact) -> "History":
        return cls(game, game.start(opening))

    def after(self, move: int, verb: str, events: Iterable[Fact]) -> "History":
        return History(self.game, reduce(self.game.apply, events, self.state), move, verb, self)

    def undoable(self) -> int:
        """The move that `undo` would revert."""
        latest = self
        while latest.before and latest.verb in self.game.asides:
            latest = latest.before
        if not latest.before:
            raise Refusal("There is nothing to undo.")
        return latest.move

    def without(self, move: int) -> "History":
        """As things stood before that move."""
        earlier = self
        while earlier.before and earlier.move >= move:
            earlier = earlier.before
        return earlier
