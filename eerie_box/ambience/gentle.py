"""Gentle mode: light that does not flash.

WCAG calls it a flash when light moves by a tenth of its full scale and then as far back. Here a
resting flame stands for the full scale, which is twice as strict as taking the LED's maximum.
"""

from math import tanh

from eerie_box.ambience.flame import FRAME_RATE, REST, easing

FLICKER = 0.045
SWELL = 0.09
SMALL_CHANGE = 0.095 * REST
LARGEST_STEP = 0.025 * REST

_SMOOTHS = easing(0.2)


class Softener:
    """Shrinks a flame's movements but keeps their shape."""

    def __init__(self) -> None:
        self._flicker = 0.0

    def soften(self, flicker: float, swell: float) -> float:
        # Limited without smoothing, a gust's ringing would become a square wave.
        self._flicker += _SMOOTHS * (0.5 * flicker - self._flicker)
        return FLICKER * tanh(self._flicker / FLICKER) + SWELL * tanh(swell / 0.35)


class FlashGuard:
    """Whatever moods and cues add up to, allows no large change back within a second of one."""

    def __init__(self, level: float, small: float = SMALL_CHANGE, frames: int = FRAME_RATE) -> None:
        """A stricter guard has less for what is a `small` change, or more `frames` to wait."""
        self._small = small
        self._frames = frames
        self._level = self._furthest = level
        self._heading = 1
        self._wait = 0

    def follow(self, wanted: float) -> float:
        level = self._level + max(-LARGEST_STEP, min(LARGEST_STEP, wanted - self._level))
        retreat = (self._furthest - level) * self._heading
        if retreat < 0:
            self._furthest, self._wait = level, self._frames
        elif self._wait:
            self._wait -= 1
            if retreat > self._small:
                level = self._furthest - self._small * self._heading
        elif retreat > self._small:
            self._heading = -self._heading
            self._furthest, self._wait = level, self._frames
        self._level = level
        return level
