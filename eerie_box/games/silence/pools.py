"""Pools of d10s: how many to roll, which to keep, and the exact chances."""

from collections.abc import Sequence
from functools import cache

FACES = range(1, 11)


def size(pool: int) -> int:
    return pool or 2


def kept(pool: int, dice: Sequence[int]) -> int:
    return max(dice) if pool else min(dice)


def chance_above(pool: int, number: int) -> float:
    if not pool:
        return (10 - number) ** 2 / 100
    rolls: int = 10**pool
    return (rolls - int(number**pool)) / rolls


@cache
def chance_to_beat(pool: int, opposing: int) -> float:
    return sum(
        (chance_above(opposing, face - 1) - chance_above(opposing, face)) * chance_above(pool, face)
        for face in FACES
    )
