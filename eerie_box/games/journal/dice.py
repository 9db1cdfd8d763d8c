"""Dice as games write them: d6, 2d6+1, d100."""

import re
from collections.abc import Sequence
from random import Random

from msgspec import Struct

from eerie_box.errors import Refusal
from eerie_box.games.commands import number

MOST_DICE, MOST_SIDES, MOST_BONUS = 20, 100, 99
NOTATION = re.compile(r"(?:(\d+) ?)?d ?(\d+|%)(?: ?([+-]) ?(\d+))?(?: |$)", re.IGNORECASE)


class Dice(Struct, frozen=True):
    count: int = 1
    sides: int = 6
    bonus: int = 0

    @property
    def name(self) -> str:
        """Without the bonus."""
        return f"{self.count if self.count > 1 else ''}d{self.sides}"

    def __str__(self) -> str:
        return f"{self.name}{self.bonus:+}" if self.bonus else self.name

    def roll(self, chance: Random) -> tuple[int, ...]:
        return tuple(chance.randint(1, self.sides) for _ in range(self.count))

    def read_faces(self, words: Sequence[str]) -> tuple[int, ...]:
        """What real dice show. A d10's 0 is 10, and a d100's 00 is 100."""
        if len(words) != self.count:
            example = " ".join(map(str, self.roll(Random(0))))
            raise Refusal(f"Give one face for each die, as in: roll {self} {example}")
        highest = {10: "0", 100: "00"}.get(self.sides)
        what = f"The face of a d{self.sides}"
        return tuple(self.sides if w == highest else number(w, what, 1, self.sides) for w in words)


def read_dice(text: str) -> tuple[Dice | None, list[str]]:
    """The dice that the text starts with, if it does, and the words that follow."""
    if not (found := NOTATION.match(text)):
        if re.search(r"[^\d ]", text):
            raise Refusal(f"“{text}” is no roll. Give dice such as d6, 2d6+1 or d100.")
        return None, text.split()
    count, sides, sign, bonus = found.groups("")
    if sides == "66":
        raise Refusal("A d66 is two dice, for tens and units. Roll 2d6, and read them in order.")
    dice = Dice(
        number(count or "1", "The number of dice", 1, MOST_DICE),
        number(sides.replace("%", "100"), "The number of sides", 2, MOST_SIDES),
        number(sign + bonus or "0", "A bonus", -MOST_BONUS, MOST_BONUS),
    )
    return dice, text[found.end() :].split()
