"""Lends the box's parts to `eerie-box doctor`. Meanwhile cards and buttons play nothing."""

from dataclasses import dataclass, replace
from typing import ClassVar

from eerie_box.games.commands import Command, keyword, number
from eerie_box.games.view import Beat
from eerie_box.table.screen import Screen

USAGE = "check candles 50 0 0 0, check counters 8888 8888, check tokens 3 0, or check say WORDS"


@dataclass(frozen=True)
class WiringCheck:
    verb: ClassVar[str] = "check"

    levels: tuple[float, ...] = (0.0,) * 4
    digits: tuple[str, str] = ("", "")
    tokens: tuple[int, int] = (0, 0)
    """For counters that are rows of LEDs."""

    def screen(self) -> Screen:
        asks = "The wiring is being checked."
        return Screen(mode="checking", moment="checking", asks=asks, moves=(), digits=self.digits)

    def step(self, command: Command) -> tuple["WiringCheck", list[Beat]]:
        command.expect(USAGE, 2, 50)
        part, *values = command.words
        match keyword(part, "The part", ("candles", "counters", "tokens", "say")):
            case "candles":
                command.expect(USAGE, 5, 5)
                levels = tuple(number(value, "A level", 0, 100) / 100 for value in values)
                return replace(self, levels=levels), []
            case "counters":
                command.expect(USAGE, 3, 3)
                return replace(self, digits=(values[0], values[1])), []
            case "tokens":
                command.expect(USAGE, 3, 3)
                left, right = (number(value, "A count", 0, 99) for value in values)
                return replace(self, tokens=(left, right)), []
        return self, [Beat(" ".join(values))]
