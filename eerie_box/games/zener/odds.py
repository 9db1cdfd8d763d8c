"""What a pull comes to, and the exact chance of each outcome."""

from functools import cache
from math import comb
from typing import NamedTuple, get_args

from eerie_box.games.zener.deck import COPIES
from eerie_box.games.zener.events import Outcome

OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
SUCCESSES: tuple[Outcome, ...] = ("critical", "success")


class Tally(NamedTuple):
    """The cards so far."""

    matches: int = 0
    stresses: int = 0
    others: int = 0


def outcome(matches: int, stresses: int, stressed: bool) -> Outcome:
    if stresses > matches:
        return "cataclysmic"
    if matches:
        return "critical" if matches > 1 else "success"
    return "major-failure" if stressed else "failure"


@cache
def chances(
    cards: int, marks: int, stressed: bool, symbols: int, tally: Tally
) -> dict[Outcome, float]:
    marked = marks * COPIES - tally.matches
    stress = stressed * COPIES - tally.stresses
    other = (symbols - marks - stressed) * COPIES - tally.others
    left = cards - sum(tally)
    ways = dict.fromkeys(OUTCOMES, 0)
    for m in range(left + 1):
        for s in range(left - m + 1):
            hands = comb(marked, m) * comb(stress, s) * comb(other, left - m - s)
            ways[outcome(tally.matches + m, tally.stresses + s, stressed)] += hands
    return {result: hands / comb(marked + stress + other, left) for result, hands in ways.items()}


def success(odds: dict[Outcome, float]) -> float:
    return sum(odds[result] for result in SUCCESSES)
