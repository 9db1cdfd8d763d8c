"""Four candles on one table, which follow the mood of the tale and answer its cues."""

from collections import deque
from collections.abc import Sequence
from math import tanh
from random import Random

from eerie_box.ambience.flame import DRAUGHT_PUSH, STILL_PUSH, Flame, easing, gusts
from eerie_box.ambience.flash_guard import FlashGuard
from eerie_box.ambience.flourishes import FLOURISHES
from eerie_box.games.view import Cue, Mood

CANDLES = 4
REST = 0.45
"""The light of a full flame in still air, which leaves room for a flare."""
GENTLE_FLICKER = 0.045
GENTLE_SWELL = 0.25
LOW_FLAME = 0.08
"""A flame below this height is too small to show a cue, so the wick glows instead."""
EMBER = 0.03

_GROWS = easing(0.6)
_DIES = easing(0.14)
_COOLS = easing(0.7)
_STEADIES = easing(0.06)


class _Candle:
    def __init__(self, rng: Random, height: float) -> None:
        self.height = height
        self._wanted = height
        self._flame = Flame(rng)
        self._gust = 0.0
        self._gust_in = 0

    def blow(self, push: float, frames_away: int) -> None:
        self._gust = max(self._gust, push)
        self._gust_in = frames_away

    def burn(self, wanted: float) -> float:
        """Move a frame nearer to the wanted height, and give the flame's flicker."""
        if self._wanted and not wanted:
            self._flame.blow(2 * DRAUGHT_PUSH)  # The breath that puts it out.
        self._wanted = wanted
        if self._gust:
            self._gust_in -= 1
            if self._gust_in < 0:
                self._flame.blow(self._gust)
                self._gust = 0.0
        if wanted:
            self.height += _GROWS * (wanted - self.height)
        elif self.height > EMBER / 20:
            self.height -= (_DIES if self.height > EMBER else _COOLS) * self.height
        else:
            self.height = 0.0
        return self._flame.flicker()


class Candlelight:
    """One thread draws the frames, and any other may call the rest. There is no clock inside."""

    def __init__(self, rng: Random, gentle: bool = False) -> None:
        self._rng = rng
        self._gentle = gentle
        self._gusts = gusts(rng)
        self._candles: list[_Candle] = []
        self._guards: list[FlashGuard] = []
        self._arrivals: deque[Cue] = deque(maxlen=4 * len(Cue))
        self._ages: dict[Cue, int] = {}
        self._liveliness = 1.0
        self._held: tuple[float, ...] | None = None
        self.set_mood(Mood())

    def set_mood(self, mood: Mood) -> None:
        """A mood set before the first frame is there from the start. Later ones ease in."""
        self._heights = _one_each(mood.flames)
        self._push = STILL_PUSH + (DRAUGHT_PUSH - STILL_PUSH) * _clamped(mood.draught)

    def cue(self, cue: Cue) -> None:
        self._arrivals.append(cue)

    def hold(self, levels: Sequence[float] | None) -> None:
        """Show exactly these levels, for a check of the wiring, until given None."""
        self._held = None if levels is None else _one_each(levels)

    def frame(self) -> tuple[float, ...]:
        """Move on by a sixtieth of a second, and give each candle's linear light, from 0 to 1."""
        heights = self._heights
        if not self._candles:
            self._candles = [_Candle(self._rng, height) for height in heights]
            self._guards = [FlashGuard(REST * height) for height in heights]
        if strength := next(self._gusts):
            self._blow(strength * self._push)
        own_swell, shared_swell, snuffed = self._play_cues()
        if snuffed:
            heights = (0.0, *heights[1:])

        levels = []
        swell = own_swell
        for candle, height in zip(self._candles, heights, strict=True):
            flicker = candle.burn(height) * self._liveliness
            if self._gentle:
                flicker = GENTLE_FLICKER * tanh(flicker / GENTLE_FLICKER)
            levels.append(min(1.0, REST * candle.height * (1 + flicker) * (1 + swell)))
            swell = shared_swell
        if own_swell:
            levels[0] += abs(own_swell) * max(0.0, LOW_FLAME - self._candles[0].height)
        if self._gentle:
            levels = [guard.follow(x) for guard, x in zip(self._guards, levels, strict=True)]
        return self._held or tuple(levels)

    def _blow(self, push: float) -> None:
        """A gust meets the player's flame first, and the others each in their own time."""
        player, *others = self._candles
        player.blow(push, 0)
        for candle in others:
            candle.blow(push * self._rng.uniform(0.65, 1.1), self._rng.randint(2, 14))

    def _play_cues(self) -> tuple[float, float, bool]:
        """The swell of the player's flame, that of the others, and whether the first is snuffed."""
        while self._arrivals:
            cue = self._arrivals.popleft()
            self._ages[cue] = 0
            flourish = FLOURISHES[cue]
            if flourish.push and flourish.shared:
                self._blow(flourish.push)
            elif flourish.push:
                self._candles[0].blow(flourish.push, 0)
        if not self._ages:
            self._liveliness += _GROWS * (1 - self._liveliness)
            return 0.0, 0.0, False

        own = shared = 1.0
        steadied = stirred = snuffed = False
        for cue, age in tuple(self._ages.items()):
            flourish = FLOURISHES[cue]
            gain = 1 + flourish.swell[age] * (GENTLE_SWELL if self._gentle else 1)
            own *= gain
            shared *= gain if flourish.shared else 1
            steadied |= flourish.steadies
            stirred |= bool(flourish.push)
            snuffed |= flourish.snuffs
            self._ages[cue] += 1
            if self._ages[cue] == len(flourish.swell):
                del self._ages[cue]
        liveliness = 0.1 if steadied and not stirred else 1.0
        self._liveliness += _STEADIES * (liveliness - self._liveliness)
        return own - 1, shared - 1, snuffed


def _clamped(share: float) -> float:
    return min(1.0, max(0.0, share))


def _one_each(shares: Sequence[float]) -> tuple[float, ...]:
    """Candles that are not mentioned are out."""
    return tuple(_clamped(shares[n]) if n < len(shares) else 0.0 for n in range(CANDLES))
