"""What 2d6 and a bonus come to, and the exact chance of each outcome."""

from functools import cache
from itertools import product
from typing import get_args

from eerie_box.games.dreamlands.events import Outcome


def outcome(total: int) -> Outcome:
    if total >= 10:
        return "full"
    return "partial" if total >= 7 else "miss"


@cache
def chances(bonus: int) -> dict[Outcome, float]:
    rolls = [outcome(sum(dice) + bonus) for dice in product(range(1, 7), repeat=2)]
    return {result: rolls.count(result) / len(rolls) for result in get_args(Outcome)}
