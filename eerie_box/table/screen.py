"""What the box shows and offers at one moment, in a tale or out of one."""

from typing import Literal, Protocol, Self

from msgspec import Struct

from eerie_box.games.commands import Command
from eerie_box.games.view import Beat, Move

Mode = Literal["lamp", "tale", "menu", "enrolling", "checking"]


class Screen(Struct, frozen=True, kw_only=True):
    mode: Mode
    moment: str
    asks: str
    moves: tuple[Move, ...]
    digits: tuple[str, str] | None = None
    """Up to four characters for each counter, in place of a tale's tokens."""
    progress: str = ""
    """How far an errand has got."""


class Errand(Protocol):
    """Something that borrows the buttons for a while: a menu, enrolment or the wiring check.

    An errand is never saved. Its moves are commands with the verb `verb`.
    """

    @property
    def verb(self) -> str: ...

    def screen(self) -> Screen: ...

    def step(self, command: Command) -> tuple[Self | str | None, list[Beat]]:
        """Gives the errand as it now is, the command that it ends in, or None if it is over."""
