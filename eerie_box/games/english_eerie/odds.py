"""Exact chances: of one roll, and of surviving a whole first-edition tale."""

from functools import cache

from eerie_box.games.english_eerie.story_deck import LADY_AFTER

POINTS = 10
FEWEST = 3
SPLITS = tuple((resolve, POINTS - resolve) for resolve in range(FEWEST, POINTS - FEWEST + 1))

_MOST = POINTS - FEWEST
_HANDS = [(r, s) for r in range(_MOST + 1) for s in range(_MOST + 1) if r + s <= POINTS]
"""Every Resolve and Spirit that a character can come to hold."""
_OBSTACLES = (4, 4, 5, 5, 6, 6, 7, 7)
_SAFE_CARDS = 8

Chances = list[float]
"""The chance of surviving from some point in the deck, for each of `_HANDS`."""
Gamble = tuple[float, int, int]
"""A chance of success, and the places in `_HANDS` that success and failure lead to."""
Options = list[list[Gamble]]
"""What the player may do about one card, for each of `_HANDS`."""


def roll_chance(target: int, bonus: int) -> float:
    return min(10, max(0, 11 - target + bonus)) / 10


@cache
def survival(shrewd: bool = False) -> dict[tuple[int, int], float]:
    """For each split of Resolve and Spirit, with piles of 5, 5 and 6.

    A `shrewd` player knows the piles and which cards are gone. Any other never stakes, and pays
    each Lady in Resolve.
    """
    chances = dict(zip(_HANDS, _solve(shrewd), strict=True))
    return {split: chances[split] for split in SPLITS}


def _solve(shrewd: bool) -> Chances:
    """Work back from the last Lady through every set of cards that could still be unseen."""
    choose = _best if shrewd else _first

    @cache
    def before(obstacles: tuple[int, ...], safe: int) -> Chances:
        unseen = len(obstacles) + safe
        seen = LADY_AFTER[-1] - unseen
        ladies = sum(seen >= pile for pile in LADY_AFTER)
        draws = [before(obstacles, safe - 1)] * safe if safe else []
        for number in set(obstacles):
            place = obstacles.index(number)
            after = before(obstacles[:place] + obstacles[place + 1 :], safe)
            draws += [choose(_stakes(number + ladies), after)] * obstacles.count(number)
        if unseen:
            chances = [sum(each_draw) / unseen for each_draw in zip(*draws, strict=True)]
        else:
            chances = [float(spirit > 0) for _, spirit in _HANDS]
        return choose(_prices(), chances) if seen in LADY_AFTER else chances

    return before(_OBSTACLES, _SAFE_CARDS)


def _first(options: Options, after: Chances) -> Chances:
    firsts = (gambles[0] for gambles in options)
    return [after[lost] + win * (after[won] - after[lost]) for win, won, lost in firsts]


def _best(options: Options, after: Chances) -> Chances:
    return [
        max(after[lost] + win * (after[won] - after[lost]) for win, won, lost in gambles)
        for gambles in options
    ]


@cache
def _stakes(target: int) -> Options:
    """From no stake up to the one that makes success certain."""
    return [
        [
            (roll_chance(target, stake), _place(r - stake, s), _place(r - stake, s - 1))
            for stake in range(min(r + 1, target))
        ]
        for r, s in _HANDS
    ]


@cache
def _prices() -> Options:
    """In Resolve if there is any, or else in Spirit."""
    ways = ([_place(r - 1, s)] * bool(r) + [_place(r, s - 1)] for r, s in _HANDS)
    return [[(1.0, place, place) for place in places] for places in ways]


def _place(resolve: int, spirit: int) -> int:
    return _HANDS.index((max(0, resolve), max(0, spirit)))
