"""Exact chances: of one roll, and of surviving a whole first-edition tale."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from eerie_box.games.english_eerie.story_deck import LADY_AFTER

POINTS = 10
FEWEST = 3
SPLITS = tuple((resolve, POINTS - resolve) for resolve in range(FEWEST, POINTS - FEWEST + 1))

Chances = list[list[float]]
"""The chance of surviving from some point in the deck, as `chances[resolve][spirit]`."""

_MOST = POINTS - FEWEST
_OBSTACLES = (4, 4, 5, 5, 6, 6, 7, 7)
_SAFE_CARDS = 8


class Survival(NamedTuple):
    never_staking: float
    """Never staking, and paying each Lady in Resolve."""
    best_play: float
    """Knowing the piles and which cards are gone."""


def roll_chance(target: int, bonus: int) -> float:
    return min(10, max(0, 11 - target + bonus)) / 10


@cache
def survival() -> dict[tuple[int, int], Survival]:
    """For each split of Resolve and Spirit, with piles of 5, 5 and 6."""
    timid, shrewd = _solve(shrewd=False), _solve(shrewd=True)
    return {(r, s): Survival(timid[r][s], shrewd[r][s]) for r, s in SPLITS}


def _solve(shrewd: bool) -> Chances:
    """Work back from the last Lady through every set of cards that could still be unseen."""

    @cache
    def before(obstacles: tuple[int, ...], safe: int) -> Chances:
        unseen = len(obstacles) + safe
        seen = LADY_AFTER[-1] - unseen
        ladies = sum(seen >= pile for pile in LADY_AFTER)
        draws = [(safe, before(obstacles, safe - 1))] if safe else []
        for number in set(obstacles):
            place = obstacles.index(number)
            after = before(obstacles[:place] + obstacles[place + 1 :], safe)
            draws.append((obstacles.count(number), _obstacle(after, number + ladies, shrewd)))
        chances = _blend(draws, unseen) if unseen else _table(lambda resolve, spirit: 1.0)
        return _lady(chances, shrewd) if seen in LADY_AFTER else chances

    return before(_OBSTACLES, _SAFE_CARDS)


def _table(chance: Callable[[int, int], float]) -> Chances:
    """Spirit never comes back, so with none the chance is nothing."""
    return [
        [0.0, *(chance(resolve, spirit) for spirit in range(1, min(_MOST, POINTS - resolve) + 1))]
        for resolve in range(_MOST + 1)
    ]


def _blend(draws: list[tuple[int, Chances]], unseen: int) -> Chances:
    return _table(lambda r, s: sum([cards * after[r][s] for cards, after in draws]) / unseen)


def _obstacle(after: Chances, target: int, shrewd: bool) -> Chances:
    wins = [roll_chance(target, stake) for stake in range(target if shrewd else 1)]

    def best_stake(resolve: int, spirit: int) -> float:
        left = after[resolve::-1]  # with a stake of 0, 1, 2 and so on
        pairs = zip(wins, left, strict=False)
        return max([win * row[spirit] + (1 - win) * row[spirit - 1] for win, row in pairs])

    return _table(best_stake)


def _lady(after: Chances, shrewd: bool) -> Chances:
    def price(resolve: int, spirit: int) -> float:
        in_spirit = after[resolve][spirit - 1]
        if not resolve:
            return in_spirit
        in_resolve = after[resolve - 1][spirit]
        return max(in_resolve, in_spirit) if shrewd else in_resolve

    return _table(price)
