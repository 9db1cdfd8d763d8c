"""The light of all four candles together, as it falls on a room."""

from collections import deque
from collections.abc import Sequence
from math import tanh

from eerie_box.ambience.candle_loop import CandleLoop
from eerie_box.ambience.flame import FRAME_RATE, REST, easing
from eerie_box.ambience.gentle import FlashGuard
from hardware.device import Device
from hardware.ports import Lights

CROSSING = 24
"""The frames that a change takes to pass from one end of a strip to the other."""
FLICKER = 0.03
BRIGHTEST = 1.1 * REST
SMALL_CHANGE = 0.065 * REST
"""Less than a candle is allowed, since a pixel is rounded, and grows yellower as it brightens."""

_SINKS = easing(0.3)
_RISES = easing(1.2)
_AVERAGES = easing(0.25)
_SMOOTHS = easing(0.05)


class Roomlight:
    """Every pixel shows the same light, each a little later than the last.

    So if that one light does not flash, then no pixel does, and nor does their sum.
    """

    def __init__(self, gentle: bool = True) -> None:
        self._gentle = gentle
        self._latest: deque[float] = deque(maxlen=CROSSING)
        self._guard: FlashGuard | None = None
        self._glow = self._average = self._flicker = 0.0

    def follow(self, candles: Sequence[float]) -> tuple[float, ...]:
        """Take each frame of the candles, and give the levels along a strip."""
        level = sum(candles) / len(candles)
        if self._gentle:
            level = self._soften(level)
        self._latest.extendleft([level] * (1 if self._latest else CROSSING))
        return tuple(self._latest)

    def _soften(self, level: float) -> float:
        """Quick to darken and slow to recover, so a Lady is felt and a button's nod hardly is."""
        if not self._guard:
            self._glow = self._average = min(level, BRIGHTEST)
            self._guard = FlashGuard(self._glow, SMALL_CHANGE, FRAME_RATE + CROSSING)
        self._average += _AVERAGES * (level - self._average)
        gap = self._average - self._glow
        self._glow += (_RISES if gap > 0 else _SINKS) * gap
        self._flicker += _SMOOTHS * ((level - self._average) / REST - self._flicker)
        flickering = self._glow * (1 + FLICKER * tanh(2 * self._flicker / FLICKER))
        return self._guard.follow(min(flickering, BRIGHTEST))


class LightLoop(CandleLoop):
    """The thread that carries the room's light to one strip or lamp."""

    def __init__(self, lights: Device[Lights], gentle: bool) -> None:
        super().__init__(lights)
        self._roomlight = Roomlight(gentle)

    def offer(self, levels: Sequence[float]) -> None:
        super().offer(self._roomlight.follow(levels))
